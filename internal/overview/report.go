package overview

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"
	"strconv"
	"time"

	"sahayak/internal/run"
)

// patience is how long a customer may take to reply before they count as gone.
const patience = 30 * time.Minute

// Report is the figures of a period. Test runs are not in it.
type Report struct {
	Period
	Volume
	Interval  string      `json:"interval" enum:"hour,day"`
	Series    []Point     `json:"series"`
	Intents   []Count     `json:"intents" doc:"Messages, the most frequent first."`
	Languages []Count     `json:"languages"`
	Tools     []ToolCount `json:"tools"`
	Latency   Latency     `json:"latency"`
	Ratings   Ratings     `json:"ratings"`
}

// Volume is how much was said.
type Volume struct {
	Messages      int64         `json:"messages"`
	Conversations Conversations `json:"conversations"`
}

// Conversations counts each conversation once, at its last message.
type Conversations struct {
	Total      int64 `json:"total"`
	Answered   int64 `json:"answered" doc:"The bot's last reply was an answer."`
	HandedOver int64 `json:"handedOver" doc:"It went to a person."`
	Abandoned  int64 `json:"abandoned" doc:"The customer left after a question, a refusal or no answer."`
	InProgress int64 `json:"inProgress" doc:"Like abandoned, but too recent to tell."`
}

// Point is one hour or day of a chart.
type Point struct {
	Start time.Time `json:"start"`
	Volume
}

// Count is how often a name came up.
type Count struct {
	Name  string `json:"name"`
	Count int64  `json:"count"`
}

// ToolCount is how a tool fared.
type ToolCount struct {
	Name      string `json:"name"`
	Calls     int64  `json:"calls"`
	Succeeded int64  `json:"succeeded" doc:"It answered, if only that there is no such order."`
	Failed    int64  `json:"failed" doc:"It was unavailable, or the gate refused the call."`
}

// Latency is the time to answer, in milliseconds, to within 10%.
type Latency struct {
	Median float64 `json:"median"`
	P95    float64 `json:"p95"`
}

// Ratings counts customers' verdicts on the period's replies.
type Ratings struct {
	Helpful   int64 `json:"helpful"`
	Unhelpful int64 `json:"unhelpful"`
}

// Read returns the figures of some agents, or of all if agents is nil.
func Read(ctx context.Context, store Store, agents []string, period Period, now time.Time) (Report, error) {
	report := Report{Period: period}
	interval, steps := period.steps()
	recent := now.Add(-patience).Truncate(quarter)

	var sheet worksheet
	total := sheet.ask(period, intents, languages, toolCalls, toolFailures, latencies, ratings)
	whole, lately := make([]int, len(steps)), make([]int, len(steps))
	for i, step := range steps {
		whole[i] = sheet.ask(step, messages, conversations)
		if step.From.Before(recent) {
			step.From = recent
		}
		lately[i] = sheet.ask(step, conversations)
	}
	sums, err := sheet.work(ctx, store, agents)
	if err != nil {
		return report, err
	}

	report.Interval = interval
	for i, step := range steps {
		point := Point{Start: step.From}
		point.add(sums[whole[i]], sums[lately[i]])
		report.add(sums[whole[i]], sums[lately[i]])
		report.Series = append(report.Series, point)
	}
	report.addBreakdowns(sums[total])
	return report, nil
}

func (v *Volume) add(whole, lately Sums) {
	const answered, handedOver, abandoned = string(run.Answered), string(run.HandedOver), string(run.Abandoned)
	endings, undecided := whole[conversations], lately[conversations][abandoned]
	v.Messages += whole[messages][""]
	v.Conversations.Total += endings[answered] + endings[handedOver] + endings[abandoned]
	v.Conversations.Answered += endings[answered]
	v.Conversations.HandedOver += endings[handedOver]
	v.Conversations.Abandoned += endings[abandoned] - undecided
	v.Conversations.InProgress += undecided
}

func (r *Report) addBreakdowns(sums Sums) {
	r.Intents, r.Languages, r.Tools = ranked(sums[intents]), ranked(sums[languages]), []ToolCount{}
	for _, calls := range ranked(sums[toolCalls]) {
		failed := sums[toolFailures][calls.Name]
		r.Tools = append(r.Tools, ToolCount{calls.Name, calls.Count, calls.Count - failed, failed})
	}
	r.Latency = Latency{quantile(sums[latencies], 0.5), quantile(sums[latencies], 0.95)}
	r.Ratings = Ratings{sums[ratings]["true"], sums[ratings]["false"]}
}

func ranked(totals map[string]int64) []Count {
	counts := []Count{}
	for name, count := range totals {
		counts = append(counts, Count{name, count})
	}
	slices.SortFunc(counts, func(a, b Count) int { return cmp.Or(cmp.Compare(b.Count, a.Count), cmp.Compare(a.Name, b.Name)) })
	return counts
}

// quantile returns the middle of the bin in which a share of the histogram is reached.
func quantile(histogram map[string]int64, share float64) float64 {
	bins, total := map[int]int64{}, int64(0)
	for name, count := range histogram {
		bin, _ := strconv.Atoi(name) // AddTurn wrote it
		bins[bin], total = count, total+count
	}
	var seen int64
	for _, bin := range slices.Sorted(maps.Keys(bins)) {
		if seen += bins[bin]; float64(seen) >= share*float64(total) {
			return math.Exp2((float64(bin) + 0.5) / binsPerDoubling)
		}
	}
	return 0
}
