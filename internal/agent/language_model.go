package agent

import "sahayak/internal/fault"

const maxModelWaitMS = 60_000

// LanguageModel says which models help an agent, and on what terms.
type LanguageModel struct {
	Chat          string   `json:"chat,omitempty" maxLength:"200" doc:"The model that settles doubts: an id, an alias, or auto."`
	WordsReplies  bool     `json:"wordsReplies,omitempty" doc:"The chat model also words answers from FAQs and tools."`
	Embeddings    string   `json:"embeddings,omitempty" maxLength:"200" doc:"The model whose similarity joins FAQ matching."`
	MinSimilarity float64  `json:"minSimilarity,omitempty" doc:"The cosine from which an FAQ is a candidate. The default is 0.5."`
	Residency     []string `json:"residency,omitempty" maxItems:"100" doc:"The only regions that may be used."`
	MonthlyBudget float64  `json:"monthlyBudget,omitempty" doc:"US dollars in a UTC calendar month. Past it, the agent does without."`
	TimeoutMS     int      `json:"timeoutMs,omitempty" doc:"The longest that one message waits for models, in all. The default is 5000."`
}

func (m *LanguageModel) validate() error {
	switch {
	case m == nil:
		return nil
	case m.WordsReplies && m.Chat == "":
		return fault.Invalid("languageModel.wordsReplies", "needs a chat model")
	case m.MinSimilarity < 0 || m.MinSimilarity > 1:
		return fault.Invalid("languageModel.minSimilarity", "must be between 0 and 1")
	case m.MonthlyBudget < 0:
		return fault.Invalid("languageModel.monthlyBudget", "must not be negative")
	case m.TimeoutMS < 0 || m.TimeoutMS > maxModelWaitMS:
		return fault.Invalid("languageModel.timeoutMs", "must be between 0 and %d", maxModelWaitMS)
	}
	return nil
}
