// Package conversations holds the scripted conversations, as suites, and the
// fictional store in which they take place.
package conversations

import (
	"bytes"
	"context"
	"embed"
	"fmt"
	"io/fs"

	"sahayak/internal/evaluation"
	"sahayak/internal/evaluation/play"
)

//go:embed *.yaml *.csv
var files embed.FS

// Play plays and scores every suite.
func Play(ctx context.Context, in *play.Installation) (reports []*evaluation.Report, err error) {
	names, err := fs.Glob(files, "*.yaml")
	if err != nil {
		return nil, err
	}
	for _, name := range names {
		report, err := playSuite(ctx, in, name)
		if err != nil {
			return reports, fmt.Errorf("%s: %w", name, err)
		}
		reports = append(reports, report)
	}
	return reports, nil
}

func playSuite(ctx context.Context, in *play.Installation, name string) (*evaluation.Report, error) {
	source, err := files.ReadFile(name)
	if err != nil {
		return nil, err
	}
	suite, err := evaluation.Read(name, bytes.NewReader(source), evaluation.MaxCases)
	if err != nil {
		return nil, err
	}
	if err := in.Play(ctx, suite, files.ReadFile); err != nil {
		return nil, err
	}
	return suite.Score(ctx)
}
