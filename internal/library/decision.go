package library

import (
	"sahayak/internal/ident"
	"sahayak/internal/policy"
)

// maxWithheld is how many withheld documents a Decision names.
const maxWithheld = 200

// Answer is all that the agent is told. It is the same whether a document is
// withheld or does not exist.
type Answer struct {
	DecisionID ident.ID  `json:"contextDecisionId"`
	Sources    []Excerpt `json:"sources"`
}

// Excerpt is the part of a document that bears on a task.
type Excerpt struct {
	policy.Document
	Title   string `json:"title"`
	Content string `json:"content"`
}

// Decision is the record of one Answer.
type Decision struct {
	AgentID   string   `json:"-"`
	Principal string   `json:"-"`
	RunID     ident.ID `json:"-"`
	Given
	Kept
}

// Given is the part of a Decision that its agent may know.
type Given struct {
	ID ident.ID `json:"contextDecisionId"`
	// Permissions changes whenever the key's scopes or purpose do.
	Permissions string     `json:"permissionSnapshotId"`
	Task        string     `json:"task"`
	Purpose     string     `json:"purpose,omitempty"`
	Selected    []Selected `json:"selected"`
}

// Kept is the part of a Decision that is for operators alone.
type Kept struct {
	Withheld []Withheld `json:"withheld"`
	// MoreWithheld counts those past maxWithheld.
	MoreWithheld int `json:"moreWithheld,omitempty"`
}

// Selected is a document that the agent was given. Its content is not kept.
type Selected struct {
	policy.Document
	Title string `json:"title"`
	Bytes int    `json:"bytes"`
}

// Withheld is a document that was kept from the agent.
type Withheld struct {
	policy.Document
	Title string `json:"title"`
	Refusal
}

// Refusal names the rule that withholds a document, and says it in words.
type Refusal struct {
	Rule   string `json:"rule"`
	Reason string `json:"reason"`
}

// What is withheld from every key.
var (
	dotfile    = Refusal{"dotfile", "its name starts with a dot"}
	database   = Refusal{"database", "it is a database"}
	binary     = Refusal{"binary", "it is not UTF-8 text"}
	oversized  = Refusal{"size", "it is larger than 256 KiB"}
	link       = Refusal{"link", "links are never followed"}
	ownData    = Refusal{"data", "it is the server's data folder"}
	unreadable = Refusal{"unreadable", "it could not be read as a plain file"}
	notAllowed = Refusal{"folder", "the server no longer allows its folder"}
	tooMany    = Refusal{"limit", "the folder is too large to search to its end"}
	injection  = Refusal{"injection", "it holds instructions aimed at the model"}
)

func (d *Decision) withhold(document policy.Document, title string, why Refusal) {
	if len(d.Withheld) == maxWithheld {
		d.MoreWithheld++
		return
	}
	d.Withheld = append(d.Withheld, Withheld{document, title, why})
}
