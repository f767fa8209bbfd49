package agent

import (
	"slices"
	"strings"
	"time"
	_ "time/tzdata" // a server may have no zone database

	"sahayak/internal/fault"
)

// Hours says when staff are at work.
type Hours struct {
	TimeZone string   `json:"timeZone" doc:"An IANA name, such as Asia/Kolkata."`
	Shifts   []Shift  `json:"shifts" maxItems:"50"`
	Holidays []string `json:"holidays,omitempty" maxItems:"1000" doc:"Dates as YYYY-MM-DD, on which no shift starts."`
}

// Shift is a weekly stretch of work. One that closes at or before its opening
// time runs into the next day.
type Shift struct {
	Days  []string `json:"days" doc:"mon, tue, wed, thu, fri, sat or sun."`
	Open  string   `json:"open" doc:"HH:MM"`
	Close string   `json:"close" doc:"HH:MM"`
}

var weekdays = []string{"sun", "mon", "tue", "wed", "thu", "fri", "sat"}

// Schedule is Hours made ready to consult. A nil Schedule is always open.
type Schedule struct {
	zone     *time.Location
	shifts   [7][]stretch
	holidays []string
}

// stretch is a shift in minutes from the start of its day.
type stretch struct{ open, close int }

// NextOpening returns when staff are next at work, in their own time zone. It
// reports false if they are at work now.
func (s *Schedule) NextOpening(now time.Time) (opening time.Time, closed bool) {
	if s == nil {
		return time.Time{}, false
	}
	year, month, today := now.In(s.zone).Date()
	// Yesterday's shift may still be running. The loop ends because there is a
	// shift in every week and only so many holidays.
	for day := today - 1; opening.IsZero(); day++ {
		at := func(minute int) time.Time { return time.Date(year, month, day, 0, minute, 0, 0, s.zone) }
		noon := at(12 * 60)
		if slices.Contains(s.holidays, noon.Format(time.DateOnly)) {
			continue
		}
		for _, shift := range s.shifts[noon.Weekday()] {
			switch start := at(shift.open); {
			case !now.Before(start) && now.Before(at(shift.close)):
				return time.Time{}, false
			case now.Before(start) && (opening.IsZero() || start.Before(opening)):
				opening = start
			}
		}
	}
	return opening, true
}

func (h *Hours) compile() (*Schedule, error) {
	if h == nil {
		return nil, nil
	}
	zone, err := time.LoadLocation(h.TimeZone)
	if err != nil || h.TimeZone == "" || h.TimeZone == "Local" {
		return nil, fault.Invalid("hours.timeZone", "%.60q is not a time zone: use a name such as Asia/Kolkata", h.TimeZone)
	}
	for _, holiday := range h.Holidays {
		if _, err := time.Parse(time.DateOnly, holiday); err != nil {
			return nil, fault.Invalid("hours.holidays", "%.40q is not a date as YYYY-MM-DD", holiday)
		}
	}
	if len(h.Shifts) == 0 {
		return nil, fault.Invalid("hours.shifts", "needs at least one shift")
	}
	schedule := &Schedule{zone: zone, holidays: h.Holidays}
	for _, shift := range h.Shifts {
		if err := schedule.add(shift); err != nil {
			return nil, err
		}
	}
	return schedule, nil
}

func (s *Schedule) add(shift Shift) error {
	open, openOK := minuteOfDay(shift.Open)
	closing, closeOK := minuteOfDay(shift.Close)
	if !openOK || !closeOK || len(shift.Days) == 0 {
		return fault.Invalid("hours.shifts", "each needs days, and open and close as HH:MM")
	}
	if shift.Open == "24:00" {
		return fault.Invalid("hours.shifts", "cannot open at 24:00: write 00:00 of the next day")
	}
	if closing <= open {
		closing += 24 * 60
	}
	for _, name := range shift.Days {
		day := slices.Index(weekdays, strings.ToLower(name))
		if day < 0 {
			return fault.Invalid("hours.shifts", "%.20q is not one of %v", name, weekdays)
		}
		s.shifts[day] = append(s.shifts[day], stretch{open, closing})
	}
	return nil
}

func minuteOfDay(clock string) (int, bool) {
	if clock == "24:00" {
		return 0, true
	}
	t, err := time.Parse("15:04", clock)
	return t.Hour()*60 + t.Minute(), err == nil
}
