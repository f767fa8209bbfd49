package evaluation

import (
	"encoding/xml"
	"fmt"
	"io"
)

type junitCounts struct {
	Name     string `xml:"name,attr,omitempty"`
	Tests    int    `xml:"tests,attr"`
	Failures int    `xml:"failures,attr"`
	Skipped  int    `xml:"skipped,attr"`
}

type junitFile struct {
	XMLName xml.Name `xml:"testsuites"`
	junitCounts
	Suites []junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	junitCounts
	Cases []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string     `xml:"name,attr"`
	Class   string     `xml:"classname,attr"`
	Failure *junitNote `xml:"failure"`
	Skipped *junitNote `xml:"skipped"`
	Output  string     `xml:"system-out,omitempty"`
}

type junitNote struct {
	Message string `xml:"message,attr"`
}

// WriteJUnit writes a test suite for each evaluator: its threshold, and then its
// cases. A failed case is a failure only under a threshold that is missed, so
// the file has failures exactly when the report does not pass.
func (r *Report) WriteJUnit(w io.Writer) error {
	file := junitFile{junitCounts: junitCounts{Name: r.Name}}
	for i, s := range r.Evaluators {
		suite := junitSuite{junitCounts: junitCounts{Name: s.Evaluator}}
		add := func(c junitCase) {
			c.Class = s.Evaluator
			suite.Cases = append(suite.Cases, c)
			suite.count(c)
			file.count(c)
		}
		switch s.Gate {
		case Pass:
			add(junitCase{Name: "threshold"})
		case Fail:
			add(junitCase{Name: "threshold", Failure: &junitNote{s.shortfall()}})
		}
		for _, result := range r.Cases {
			c := junitCase{Name: result.ID}
			switch score := result.Scores[i]; {
			case score.Outcome == Skipped:
				c.Skipped = &junitNote{score.Reason}
			case score.Outcome == Failed && s.Gate == Fail:
				c.Failure = &junitNote{score.Reason}
			case score.Outcome == Failed:
				c.Output = "Failed, but no threshold is missed: " + score.Reason
			}
			add(c)
		}
		file.Suites = append(file.Suites, suite)
	}
	content, err := xml.MarshalIndent(file, "", "  ")
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(w, "%s%s\n", xml.Header, content)
	return err
}

func (n *junitCounts) count(c junitCase) {
	n.Tests++
	if c.Failure != nil {
		n.Failures++
	}
	if c.Skipped != nil {
		n.Skipped++
	}
}
