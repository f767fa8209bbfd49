package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"io"
	"net/url"
	"os"
	"strings"

	"sahayak/eval/measure"
)

type options struct {
	url, key, agent string
	train, test     string
	faqs, queries   string
	sets            []namedSet
	out             string
	ablation        bool
}

type namedSet struct {
	kind measure.Kind
	path string
}

// standard reports whether no file was named, so that the shipped sets are measured.
func (o options) standard() bool { return o.test == "" && o.faqs == "" && len(o.sets) == 0 }

func parseOptions(args []string, stderr io.Writer) (o options, err error) {
	flags := flag.NewFlagSet("eval", flag.ContinueOnError)
	flags.SetOutput(stderr)
	flags.StringVar(&o.url, "url", "", "measure the server at this `URL`, in place of a temporary installation")
	flags.StringVar(&o.key, "key", "", "the API `KEY` for --url (default $SAHAYAK_KEY, then $SAHAYAK_ADMIN_KEY)")
	flags.StringVar(&o.agent, "agent", "", "the agent's `ID` for --url (default the active one)")
	flags.StringVar(&o.train, "train", "", "train a blank agent on this `FILE` of text and intent")
	flags.StringVar(&o.test, "test", "", "measure intents on this `FILE` of text and intent")
	flags.StringVar(&o.faqs, "faqs", "", "give a store agent this `FILE` of question and answer")
	flags.StringVar(&o.queries, "queries", "", "measure --faqs on this `FILE` of text and faq")
	for _, kind := range measure.Kinds {
		flags.Func(kind.Name, "measure this `FILE` of "+kind.Columns+" (repeatable)", func(path string) error {
			o.sets = append(o.sets, namedSet{kind, path})
			return nil
		})
	}
	flags.StringVar(&o.out, "out", "eval", "the `FOLDER` for results.json, results.csv and report.html")
	flags.BoolVar(&o.ablation, "ablation", true, "measure intents and FAQs again with each part switched off")
	if err := flags.Parse(args); err != nil {
		return o, err
	}
	if flags.NArg() > 0 {
		return o, fmt.Errorf("unexpected argument %q: name each file with its flag", flags.Arg(0))
	}
	if o.url != "" {
		o.url = strings.TrimRight(o.url, "/")
		o.key = cmp.Or(o.key, os.Getenv("SAHAYAK_KEY"), os.Getenv("SAHAYAK_ADMIN_KEY"))
	}
	return o, o.validate()
}

func (o options) validate() error {
	switch {
	case o.train != "" && o.test == "":
		return errors.New("--train needs --test")
	case (o.faqs == "") != (o.queries == ""):
		return errors.New("--faqs and --queries go together")
	case o.url == "" && (o.key != "" || o.agent != ""):
		return errors.New("--key and --agent need --url")
	case o.url == "":
		return nil
	case !isBaseURL(o.url):
		return errors.New("--url must look like https://support.example.com, with no password or query")
	case o.train != "" || o.faqs != "":
		return errors.New("--train and --faqs create an agent, and --url changes nothing: leave --url out")
	case o.key == "":
		return errors.New("--url needs a key for its test runs: pass --key, or set SAHAYAK_KEY")
	}
	return nil
}

func isBaseURL(s string) bool {
	u, err := url.Parse(s)
	return err == nil && (u.Scheme == "http" || u.Scheme == "https") && u.Host != "" && u.User == nil && !strings.ContainsAny(s, "?#")
}
