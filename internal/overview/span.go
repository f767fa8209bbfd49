package overview

import (
	"time"

	"sahayak/internal/fault"
)

const (
	// Every time zone's midnight falls on a quarter hour of UTC.
	quarter = 15 * time.Minute
	day     = 24 * time.Hour

	defaultDays = 7
	maxDays     = 400
	// A period up to this long is charted by the hour.
	maxHourly = 2*day + time.Hour
)

// spans are the lengths of time that counts are kept by, longest first.
var spans = []time.Duration{day, time.Hour, quarter}

// Period is the time from From up to, but not including, To. From's location
// says where days begin.
type Period struct {
	From time.Time `json:"from"`
	To   time.Time `json:"to"`
}

// Stretch is a Period made of whole Spans.
type Stretch struct {
	Period
	Span time.Duration
}

// ParsePeriod reads two RFC 3339 times or dates, of which the last date is
// included. It defaults to the last seven days, and widens to whole quarter hours.
func ParsePeriod(from, to, timeZone string, now time.Time) (p Period, err error) {
	zone, err := time.LoadLocation(timeZone)
	if err != nil {
		return p, fault.Invalid("timeZone", "must be a name such as Asia/Kolkata")
	}
	if p.To, err = parseEdge("to", to, zone, 1, midnight(now.In(zone), 1)); err != nil {
		return p, err
	}
	if p.From, err = parseEdge("from", from, zone, 0, midnight(p.To, -defaultDays)); err != nil {
		return p, err
	}
	if length := p.To.Sub(p.From); length <= 0 || length > maxDays*day {
		return p, fault.Invalid("from", "must be before to, by at most %d days", maxDays)
	}
	return Period{p.From.Truncate(quarter), roundUp(p.To, quarter)}, nil
}

func parseEdge(field, value string, zone *time.Location, daysLater int, unset time.Time) (time.Time, error) {
	if value == "" {
		return unset, nil
	}
	if t, err := time.Parse(time.RFC3339, value); err == nil {
		return t.In(zone), nil
	}
	date, err := time.Parse(time.DateOnly, value)
	if err != nil {
		return date, fault.Invalid(field, "must be a time such as 2027-01-31T09:00:00Z (in a URL, + is %%2B), or a date such as 2027-01-31")
	}
	return time.Date(date.Year(), date.Month(), date.Day()+daysLater, 0, 0, 0, 0, zone), nil
}

func midnight(t time.Time, daysLater int) time.Time {
	return time.Date(t.Year(), t.Month(), t.Day()+daysLater, 0, 0, 0, 0, t.Location())
}

func roundUp(t time.Time, span time.Duration) time.Time { return t.Add(span - 1).Truncate(span) }

func (p Period) holds(t time.Time) bool { return !t.Before(p.From) && t.Before(p.To) }

// cover splits p into as few spans as it can, of the given lengths.
func (p Period) cover(lengths []time.Duration) []Stretch {
	if len(lengths) == 0 || !p.From.Before(p.To) {
		return nil
	}
	span, shorter := lengths[0], lengths[1:]
	whole := Period{roundUp(p.From, span), p.To.Truncate(span)}
	if !whole.From.Before(whole.To) {
		return p.cover(shorter)
	}
	stretches := append(Period{p.From, whole.From}.cover(shorter), Stretch{whole, span})
	return append(stretches, Period{whole.To, p.To}.cover(shorter)...)
}

// steps splits p into its local hours or days, of which the first and last may be cut.
func (p Period) steps() (interval string, steps []Period) {
	interval = "day"
	end := func(step int) time.Time { return midnight(p.From, step).Truncate(quarter) }
	if p.To.Sub(p.From) <= maxHourly {
		interval = "hour"
		end = func(step int) time.Time {
			return p.From.Add(time.Duration(60*step-p.From.Minute()) * time.Minute).Truncate(quarter)
		}
	}
	for from := p.From; from.Before(p.To); from = steps[len(steps)-1].To {
		to := end(len(steps) + 1)
		if to.After(p.To) {
			to = p.To
		}
		steps = append(steps, Period{from, to})
	}
	return interval, steps
}
