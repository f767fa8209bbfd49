package assist

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"sahayak/internal/nlu/faq"
	"sahayak/internal/run"
)

// Cosines differ from model to model, so these ask for a clear case. They are
// not fitted to any.
const (
	defaultMinSimilarity = 0.5
	// agreedLead is the nearest FAQ's lead when the local match also has it first.
	agreedLead = 0.05
	// Without that, it must be both this near and this far ahead.
	aloneSimilarity, aloneLead = 0.85, 0.1

	maxCandidates = 3
)

// Widen implements dialogue.Advisor.
func (t *Turn) Widen(ctx context.Context, masked string, local faq.Match) faq.Match {
	if t.settings.Embeddings == "" || len(t.agent.FAQs) == 0 {
		return local
	}
	match := local
	t.step(ctx, "similarity", func(ctx context.Context, step *run.ModelStep) error {
		index, err := t.index(ctx)
		if err != nil {
			return err
		}
		query, err := t.embed(ctx, step, index.model, []string{masked})
		if err != nil {
			return err
		}
		nearest := make([]faq.Candidate, len(index.vectors))
		for i, v := range index.vectors {
			if len(v) != len(query[0]) {
				return errors.New("the model's vectors have changed in length")
			}
			nearest[i] = faq.Candidate{Entry: i, Score: cosine(v, query[0])}
		}
		slices.SortFunc(nearest, func(a, b faq.Candidate) int { return cmp.Compare(b.Score, a.Score) })
		step.Note = fmt.Sprintf("FAQ %s at %.2f", t.agent.FAQs[nearest[0].Entry].ID, nearest[0].Score)
		if least := cmp.Or(t.settings.MinSimilarity, defaultMinSimilarity); nearest[0].Score < least {
			step.Outcome = run.NoneFits
		} else {
			match = join(local, nearest, least, strings.ContainsAny(masked, "0123456789"))
		}
		return nil
	})
	return match
}

// join answers with the nearest FAQ in a clear case, and otherwise offers the
// candidates of both sides in turn. Similarity is blind to numbers, so it never
// answers a message that has one.
func join(local faq.Match, nearest []faq.Candidate, least float64, hasNumber bool) faq.Match {
	best, lead := nearest[0], nearest[0].Score
	if len(nearest) > 1 {
		lead -= nearest[1].Score
	}
	agreed := len(local.Candidates) > 0 && local.Candidates[0].Entry == best.Entry
	if !hasNumber && (agreed && lead >= agreedLead || best.Score >= aloneSimilarity && lead >= aloneLead) {
		return faq.Match{Verdict: faq.Answer, Candidates: nearest[:1]}
	}
	joined := faq.Match{Verdict: faq.Suggest}
	offer := func(c faq.Candidate) {
		if len(joined.Candidates) < maxCandidates && !slices.ContainsFunc(joined.Candidates, func(o faq.Candidate) bool { return o.Entry == c.Entry }) {
			joined.Candidates = append(joined.Candidates, c)
		}
	}
	for i := range maxCandidates {
		if i < len(local.Candidates) {
			offer(local.Candidates[i])
		}
		if i < len(nearest) && nearest[i].Score >= least {
			offer(nearest[i])
		}
	}
	return joined
}
