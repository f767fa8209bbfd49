package table

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/xuri/excelize/v2"
)

// The number formats that replace a workbook's own.
const (
	asStored    = "@" // "General" would round to ten digits
	isoDate     = "yyyy-mm-dd"
	isoDateTime = "yyyy-mm-dd hh:mm:ss"
)

// usePlainFormats rewrites the number formats of a workbook in memory, so that
// its cells read the same whatever the author's locale and taste.
func usePlainFormats(book *excelize.File) error {
	styles := book.Styles
	if styles == nil || styles.CellXfs == nil {
		return nil
	}
	plain := map[int]string{} // by format id
	if styles.NumFmts != nil {
		for _, custom := range styles.NumFmts.NumFmt {
			plain[custom.NumFmtID] = plainFormat(custom.FormatCode)
		}
	}
	ids := map[string]*int{asStored: new(49)}
	for i := range len(styles.CellXfs.Xf) {
		id := cmp.Or(styles.CellXfs.Xf[i].NumFmtID, new(0))
		code, custom := plain[*id]
		if !custom {
			code = plainBuiltIn(*id)
		}
		if code == "" {
			continue
		}
		if ids[code] == nil {
			style, err := book.NewStyle(&excelize.Style{CustomNumFmt: &code})
			if err != nil {
				return err
			}
			ids[code] = styles.CellXfs.Xf[style].NumFmtID
		}
		styles.CellXfs.Xf[i].NumFmtID = ids[code]
	}
	return nil
}

// plainBuiltIn is plainFormat for the ids of ECMA-376 part 1, 18.8.30.
func plainBuiltIn(id int) string {
	switch {
	case id >= 14 && id <= 17, id >= 27 && id <= 31, id == 36, id >= 50 && id <= 58:
		return isoDate
	case id == 22:
		return isoDateTime
	case id == 9, id == 10, id >= 18 && id <= 21, id >= 45 && id <= 47:
		return ""
	}
	return asStored
}

var (
	// decoration is the literal text, colour and locale in a format code.
	decoration = regexp.MustCompile(`"[^"]*"|[\\_*].|\[[^\]]*\]`)
	// meaningful matches formats that add to the value: a currency, a unit, a
	// percentage or leading zeros.
	meaningful = regexp.MustCompile(`[%"₹€£]|\[\$[^-]|(^|[^\[])\$|^00`)
)

// plainFormat returns the format to use in place of code, or "" to keep it.
func plainFormat(code string) string {
	bare := strings.ToLower(decoration.ReplaceAllString(code, ""))
	hasDate := strings.ContainsAny(bare, "dy") || strings.Contains(bare, "mmm")
	hasTime := strings.ContainsAny(bare, "hs:")
	switch {
	case hasDate && hasTime:
		return isoDateTime
	case hasDate:
		return isoDate
	case hasTime, meaningful.MatchString(code):
		return ""
	}
	return asStored
}
