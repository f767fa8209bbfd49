// Package conversations holds the scripted conversations, as suites, and the
// fictional store in which they take place.
package conversations

import (
	"bytes"
	"cmp"
	"context"
	"embed"
	"fmt"
	"io/fs"

	"sahayak/internal/evaluation"
	"sahayak/internal/evaluation/play"
)

//go:embed *.yaml *.csv
var files embed.FS

// The store's sheets, as CSV.
var (
	//go:embed orders.csv
	Orders string
	//go:embed faqs.csv
	FAQs string
)

// Play plays and scores every suite. A safety mode, if given, is that of every case.
func Play(ctx context.Context, in *play.Installation, safetyMode string) (reports []*evaluation.Report, err error) {
	names, err := fs.Glob(files, "*.yaml")
	if err != nil {
		return nil, err
	}
	for _, name := range names {
		report, err := playSuite(ctx, in, name, safetyMode)
		if err != nil {
			return reports, fmt.Errorf("%s: %w", name, err)
		}
		reports = append(reports, report)
	}
	return reports, nil
}

func playSuite(ctx context.Context, in *play.Installation, name, safetyMode string) (*evaluation.Report, error) {
	source, err := files.ReadFile(name)
	if err != nil {
		return nil, err
	}
	suite, err := evaluation.Read(name, bytes.NewReader(source), evaluation.MaxCases)
	if err != nil {
		return nil, err
	}
	for i := range suite.Cases {
		settings := &suite.Cases[i].Settings
		settings.SafetyMode = cmp.Or(safetyMode, settings.SafetyMode)
	}
	if err := in.Play(ctx, suite, files.ReadFile); err != nil {
		return nil, err
	}
	return suite.Score(ctx)
}
