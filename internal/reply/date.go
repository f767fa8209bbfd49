package reply

import (
	"fmt"
	"time"

	"sahayak/internal/nlu/language"
)

var (
	hindiWeekdays = [...]string{"रविवार", "सोमवार", "मंगलवार", "बुधवार", "गुरुवार", "शुक्रवार", "शनिवार"}
	hindiMonths   = [...]string{"जनवरी", "फ़रवरी", "मार्च", "अप्रैल", "मई", "जून", "जुलाई", "अगस्त", "सितंबर", "अक्टूबर", "नवंबर", "दिसंबर"}
)

// Date writes a day so that nobody can take its month for its day.
func Date(t time.Time, lang language.Language) string {
	if lang == language.Hindi {
		return fmt.Sprintf("%s, %d %s %d", hindiWeekdays[t.Weekday()], t.Day(), hindiMonths[t.Month()-1], t.Year())
	}
	return t.Format("Monday, 2 January 2006")
}

// Moment writes a day and a time, with its zone.
func Moment(t time.Time, lang language.Language) string {
	return Date(t, lang) + t.Format(", 15:04 MST")
}
