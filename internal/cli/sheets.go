package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"sahayak/internal/client"
	"sahayak/internal/table"
)

var sheetFormats = []string{string(table.CSV), string(table.TSV), string(table.XLSX), string(table.JSONLines)}

// otherExtensions are the formats' other names.
var otherExtensions = map[string]string{"": "csv", "txt": "csv", "tab": "tsv", "ndjson": "jsonl", "json": "jsonl", "yml": "yaml"}

func formatFlag(cmd *cobra.Command, formats []string) {
	cmd.Flags().String("format", "", "one of "+strings.Join(formats, ", ")+" (default: the file's extension, or csv)")
	completeFlag(cmd, "format", oneOf(formats...))
}

// formatOf returns the format that --format or else the file's name gives.
func formatOf(cmd *cobra.Command, name string, formats []string) (string, error) {
	format := strings.ToLower(cmp.Or(flagText(cmd, "format"), strings.TrimPrefix(filepath.Ext(name), ".")))
	if format = cmp.Or(otherExtensions[format], format); !slices.Contains(formats, format) {
		return "", misuse(fmt.Errorf("the format %.20q is not one of %s: convert the file, or name its format with --format", format, strings.Join(formats, ", ")))
	}
	return format, nil
}

// importCommand streams a file to the server, and shows what it made of it.
func importCommand[T any](short, path string, formats []string, summary func(T) string) *cobra.Command {
	cmd := command("import FILE", short, nil, func(cmd *cobra.Command, args []string, c *client.Client) error {
		file, size, err := open(cmd, args[0])
		if err != nil {
			return err
		}
		defer file.Close()
		format, err := formatOf(cmd, args[0], formats)
		if err != nil {
			return err
		}
		contentType := table.Format(format).ContentType()
		if format == "yaml" {
			contentType = "application/yaml"
		}
		target, lead := filters{byAgent}.on(cmd, path), ""
		if flagText(cmd, "dry-run") == "true" {
			target, lead = client.Query(target, "dryRun", "true"), "Dry run, so nothing has changed. "
		}
		sent := startProgress(cmd, "Importing", size)
		outcome, err := client.Upload[verbatim[T]](cmd.Context(), c, target, contentType, io.TeeReader(file, sent))
		if sent.stop(); err != nil {
			return inFile(args[0], err)
		}
		return say(cmd, outcome, "%s%s", lead, summary(outcome.is))
	})
	cmd.Long = short + ", all or nothing. The FILE - is standard input."
	formatFlag(cmd, formats)
	return filters{byAgent}.addTo(cmd)
}

// exportCommand downloads one of an agent's sheets.
func exportCommand(short, path string) *cobra.Command {
	cmd := command("export [FILE]", short, nil, func(cmd *cobra.Command, args []string, c *client.Client) error {
		name := optional(args, 0)
		format, err := formatOf(cmd, name, sheetFormats)
		switch {
		case err != nil:
			return err
		case wantsJSON(cmd) && isStandard(name) && flagText(cmd, "format") == "":
			format = string(table.JSONLines)
		case format == string(table.XLSX) && isStandard(name) && isTerminal(cmd.OutOrStdout()):
			return misuse(errors.New("a workbook cannot be shown on a terminal: name a file"))
		}
		return download(cmd, c, client.Query(filters{byAgent}.on(cmd, path), "format", format), name)
	})
	cmd.Long = short + ". Without a FILE it goes to standard output."
	formatFlag(cmd, sheetFormats)
	return filters{byAgent}.addTo(cmd)
}
