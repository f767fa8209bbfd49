package reply

import (
	_ "embed"
	"slices"
	"sync"

	"sahayak/internal/fault"
	"sahayak/internal/yamlfile"
)

// Line names one of the bot's own sentences. lines.yaml has their wording.
type Line string

// Lines for when the bot does not understand, or has no answer.
const (
	Acknowledge Line = "acknowledge"
	Closing     Line = "closing"
	Blocked     Line = "blocked"
	OutOfScope  Line = "outOfScope"
	Clarify     Line = "clarify"
	DidYouMean  Line = "didYouMean"
	WhichOne    Line = "whichOne"
	NoAnswer    Line = "noAnswer"
	OfferPerson Line = "offerPerson"
	AskMore     Line = "askMore"
)

// Lines for collecting what a request needs.
const (
	AskOrder      Line = "askOrder"
	AskOrderAgain Line = "askOrderAgain"
	MarkOrder     Line = "markOrder"
	AskProof      Line = "askProof"
	AskProofAgain Line = "askProofAgain"
	TakeYourTime  Line = "takeYourTime"
	NoMatch       Line = "noMatch"
	CannotVerify  Line = "cannotVerify"
	CannotCheck   Line = "cannotCheck"
	NotUnderstood Line = "notUnderstood"
	YesOrNo       Line = "yesOrNo"
	Confirm       Line = "confirm"
	ConfirmOrder  Line = "confirmOrder"
	Dropped       Line = "dropped"
	IfFiled       Line = "ifFiled"
	AskInstead    Line = "askInstead"
	Withdrawn     Line = "withdrawn"
)

// Lines that report what a tool returned.
const (
	OrderIs       Line = "orderIs"
	OrderStatus   Line = "orderStatus"
	OrderETA      Line = "orderEta"
	OrderNoETA    Line = "orderNoEta"
	OrderCarrier  Line = "orderCarrier"
	OrderTracking Line = "orderTracking"
	OrderLink     Line = "orderLink"
	RefundStatus  Line = "refundStatus"
	RefundAmount  Line = "refundAmount"
	RefundNone    Line = "refundNone"
	Filed         Line = "filed"
	AlreadyFiled  Line = "alreadyFiled"
	Revised       Line = "revised"
	OrderTicket   Line = "orderTicket"
	ToolDone      Line = "toolDone"
	ToolNotFound  Line = "toolNotFound"
	ToolSkipped   Line = "toolSkipped"
)

// Lines for handing over to people.
const (
	HandedOver   Line = "handedOver"
	StillWaiting Line = "stillWaiting"
	OfficeClosed Line = "officeClosed"
	AskContact   Line = "askContact"
	ContactNoted Line = "contactNoted"
	ReplyHere    Line = "replyHere"
	CannotDo     Line = "cannotDo"
	Refuse       Line = "refuse"
)

// Lines for a request that waits for a person's approval, and for its outcome.
const (
	UnderReview    Line = "underReview"
	ReviewApproved Line = "reviewApproved"
	ReviewRejected Line = "reviewRejected"
	ReviewExpired  Line = "reviewExpired"
	ReviewFailed   Line = "reviewFailed"
	ReviewUnknown  Line = "reviewUnknown"
)

//go:embed lines.yaml
var linesFile []byte

// Shipped returns the wording that comes with the product. Do not change it.
var Shipped = sync.OnceValue(func() map[Line]Text {
	var lines map[Line]Text
	if err := yamlfile.Unmarshal(linesFile, &lines); err != nil {
		panic(err)
	}
	return lines
})

// Overrides is an agent's own wording for some lines in some languages.
type Overrides map[Line]Text

// Validate checks that each override is of a known line and keeps exactly its
// placeholders, so that a ticket number, say, cannot be worded away.
func (o Overrides) Validate() error {
	for line, text := range o {
		field := "replies." + string(line)
		shipped, known := Shipped()[line]
		if !known {
			return fault.Invalid(field, "is not one of the bot's lines")
		}
		want := placeholderSet(shipped.English)
		for _, wording := range text.Wordings() {
			if got := placeholderSet(wording); !slices.Equal(got, want) {
				return fault.Invalid(field, "must use the placeholders %v, not %v", want, got)
			}
		}
	}
	return nil
}

func placeholderSet(template string) []string {
	return slices.Compact(slices.Sorted(slices.Values(Placeholders(template))))
}
