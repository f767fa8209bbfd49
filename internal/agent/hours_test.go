package agent

import (
	"strings"
	"testing"
	"time"
)

func TestNextOpening(t *testing.T) {
	office := &Hours{TimeZone: "Asia/Kolkata", Holidays: []string{"2027-01-26"}, Shifts: []Shift{
		{weekdays[1:6], "14:00", "18:00"}, {weekdays[1:6], "10:00", "13:00"},
	}}
	nights := &Hours{TimeZone: "Asia/Kolkata", Holidays: []string{"2027-01-26"}, Shifts: []Shift{{weekdays, "22:00", "06:00"}}}
	always := &Hours{TimeZone: "UTC", Shifts: []Shift{{weekdays, "00:00", "24:00"}}}
	london := &Hours{TimeZone: "Europe/London", Shifts: []Shift{{[]string{"Sun"}, "09:00", "17:00"}}}
	for name, c := range map[string]struct {
		hours        *Hours
		now, opening string
	}{
		"no hours":               {nil, "2027-01-24T03:00:00Z", ""},
		"at opening":             {office, "2027-01-25T10:00:00+05:30", ""},
		"at lunch":               {office, "2027-01-25T13:00:00+05:30", "2027-01-25T14:00:00+05:30"},
		"before a holiday":       {office, "2027-01-25T12:30:00Z", "2027-01-27T10:00:00+05:30"},
		"over the year's end":    {office, "2027-12-31T19:00:00+05:30", "2028-01-03T10:00:00+05:30"},
		"night into a holiday":   {nights, "2027-01-26T02:00:00+05:30", ""},
		"night out of a holiday": {nights, "2027-01-27T02:00:00+05:30", "2027-01-27T22:00:00+05:30"},
		"midnight, always open":  {always, "2027-01-25T00:00:00Z", ""},
		"clocks go forward":      {london, "2027-03-27T12:00:00Z", "2027-03-28T09:00:00+01:00"},
	} {
		schedule, err := c.hours.compile()
		now, badTime := time.Parse(time.RFC3339, c.now)
		if err != nil || badTime != nil {
			t.Fatal(name, err, badTime)
		}
		if opening, closed := schedule.NextOpening(now); closed != (c.opening != "") || closed && opening.Format(time.RFC3339) != c.opening {
			t.Errorf("%s: got %v, %v, want %q", name, opening, closed, c.opening)
		}
	}
}

func TestBadHoursNameTheirCause(t *testing.T) {
	daily := []Shift{{weekdays, "10:00", "18:00"}}
	for cause, hours := range map[string]Hours{
		"time zone":  {TimeZone: "Local", Shifts: daily},
		"YYYY-MM-DD": {TimeZone: "UTC", Shifts: daily, Holidays: []string{"26/01/2027"}},
		"one shift":  {TimeZone: "UTC"},
		"HH:MM":      {TimeZone: "UTC", Shifts: []Shift{{weekdays, "10am", "18:00"}}},
		"24:00":      {TimeZone: "UTC", Shifts: []Shift{{weekdays, "24:00", "06:00"}}},
		"monday":     {TimeZone: "UTC", Shifts: []Shift{{[]string{"monday"}, "10:00", "18:00"}}},
	} {
		if _, err := hours.compile(); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want an error about %s", err, cause)
		}
	}
}
