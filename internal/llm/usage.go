package llm

import "time"

// UsageRow is the sum of the calls that share some dimensions.
type UsageRow struct {
	Dimensions
	Totals
}

// Dimensions are what usage is attributed to. Those not grouped by are empty.
type Dimensions struct {
	Time      time.Time `json:"time,omitzero" doc:"The start of the hour or the UTC day."`
	Principal string    `json:"key,omitempty" doc:"The id of a key, or agent:ID for an agent's own calls."`
	UseCase   string    `json:"useCase,omitempty"`
	Provider  string    `json:"provider,omitempty"`
	Region    string    `json:"region,omitempty"`
	Model     string    `json:"model,omitempty"`
}

// Totals are sums over calls.
type Totals struct {
	Calls        int64   `json:"calls"`
	Failures     int64   `json:"failures"`
	CacheHits    int64   `json:"cacheHits"`
	InputTokens  int64   `json:"inputTokens"`
	OutputTokens int64   `json:"outputTokens"`
	Cost         float64 `json:"cost" doc:"US dollars."`
	LatencyMS    float64 `json:"totalLatencyMs" doc:"Divide by calls for the mean."`
}

// Add adds other to t.
func (t *Totals) Add(other Totals) {
	t.Calls += other.Calls
	t.Failures += other.Failures
	t.CacheHits += other.CacheHits
	t.InputTokens += other.InputTokens
	t.OutputTokens += other.OutputTokens
	t.Cost += other.Cost
	t.LatencyMS += other.LatencyMS
}

// UsageQuery selects and groups usage. Zero fields select everything.
type UsageQuery struct {
	// From is inclusive and Before exclusive. Usage is kept by the hour.
	From, Before                                time.Time
	Principal, UseCase, Provider, Region, Model string
	// GroupBy holds some of hour, day, key, useCase, provider, region and model.
	GroupBy []string
	Limit   int
}
