package cli

import (
	"bufio"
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

// inFile adds a file's name to an error about its content.
func inFile(name string, err error) error {
	refusal, refused := errors.AsType[*client.Error](err)
	if exitCode(err) != exitMisuse || refused && refusal.Field == "agentId" {
		return err
	}
	if name == standardStream {
		name = "standard input"
	}
	return fmt.Errorf("%s: %w", name, err)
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

// download streams a reply to standard output, or to a file that appears whole or not at all.
func download(cmd *cobra.Command, c *client.Client, path, name string) error {
	response, err := c.Open(cmd.Context(), get(path))
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if isStandard(name) && isTerminal(cmd.OutOrStdout()) {
		return copyHarmlessly(cmd.OutOrStdout(), response.Body)
	}
	received := startProgress(cmd, "Exporting", 0)
	defer received.stop()
	write := func(w io.Writer) error {
		if _, err := io.Copy(w, io.TeeReader(response.Body, received)); err != nil {
			return fmt.Errorf("the export was cut short: %w", err)
		}
		return nil
	}
	if isStandard(name) {
		return write(cmd.OutOrStdout())
	}
	if err := replaceFile(name, 0o644, write); err != nil {
		return err
	}
	received.stop()
	return done(cmd, "Wrote", name)
}

func copyHarmlessly(terminal io.Writer, content io.Reader) error {
	for lines := bufio.NewReader(content); ; {
		line, err := lines.ReadString('\n')
		if fmt.Fprint(terminal, harmless(line)); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
	}
}

func isStandard(name string) bool { return name == "" || name == standardStream }

// optional returns an argument that may be left out.
func optional(args []string, i int) string {
	if i < len(args) {
		return args[i]
	}
	return ""
}
