// Package corpus holds the shipped knowledge, as plain files that a person can
// read and extend. Blank lines and lines that start with "# " are ignored.
//
//   - intents/NAME.txt and out_of_scope.txt: one message a line, under the
//     headings [english], [hinglish] and [hindi].
//   - topics/*.txt: phrasings of a common store question, under [topic_name].
//   - concepts.txt: "name: term, term, …", the ways to say one thing.
//   - classes.txt: in the same form, words that play one part in a request.
//
// Each is parsed once, on first use. Callers share the results and must not
// change them.
package corpus

import (
	"embed"
	"io/fs"
	"iter"
	"path"
	"strings"
	"sync"
)

//go:embed *.txt */*.txt
var files embed.FS

// Phrase is a message and the language it is written in.
type Phrase struct {
	Text     string
	Language string // "english", "hinglish" or "hindi"
}

// Topic is a question that many stores are asked, in many phrasings.
type Topic struct {
	Name    string
	Phrases []string
}

// Concept is one meaning and the words or short phrases that express it.
type Concept struct {
	Name  string
	Terms []string
}

// Intents returns the store template's examples by intent name.
func Intents() map[string][]Phrase { return intents() }

// OutOfScope returns messages that are no store support matter.
func OutOfScope() []Phrase { return outOfScope() }

// Topics returns the topic bank, in the order of its files.
func Topics() []Topic { return topics() }

// Concepts returns the concept lexicon, in the order of its file.
func Concepts() []Concept { return concepts() }

// Classes returns broad classes of words, such as all goods or all insults.
func Classes() []Concept { return classes() }

var intents = sync.OnceValue(func() map[string][]Phrase {
	byName := map[string][]Phrase{}
	for _, file := range filesIn("intents") {
		byName[strings.TrimSuffix(path.Base(file), ".txt")] = phrases(file)
	}
	return byName
})

var outOfScope = sync.OnceValue(func() []Phrase { return phrases("out_of_scope.txt") })

var topics = sync.OnceValue(func() []Topic {
	var all []Topic
	for _, file := range filesIn("topics") {
		for name, line := range entries(file) {
			if len(all) == 0 || all[len(all)-1].Name != name {
				all = append(all, Topic{Name: name})
			}
			topic := &all[len(all)-1]
			topic.Phrases = append(topic.Phrases, line)
		}
	}
	return all
})

var (
	concepts = sync.OnceValue(func() []Concept { return termLists("concepts.txt") })
	classes  = sync.OnceValue(func() []Concept { return termLists("classes.txt") })
)

func termLists(file string) []Concept {
	var all []Concept
	for _, line := range entries(file) {
		name, terms, _ := strings.Cut(line, ": ")
		all = append(all, Concept{Name: name, Terms: strings.Split(terms, ", ")})
	}
	return all
}

func phrases(file string) []Phrase {
	var all []Phrase
	for language, line := range entries(file) {
		all = append(all, Phrase{Text: line, Language: language})
	}
	return all
}

func filesIn(dir string) []string {
	names, _ := fs.Glob(files, dir+"/*.txt") // fails only on a malformed pattern
	return names
}

// entries yields each line of a file with the heading above it.
func entries(file string) iter.Seq2[string, string] {
	return func(yield func(heading, line string) bool) {
		content, _ := files.ReadFile(file) // embedded, so reading cannot fail
		heading := ""
		for line := range strings.Lines(string(content)) {
			switch line = strings.TrimSpace(line); {
			case line == "" || strings.HasPrefix(line, "# "):
			case line[0] == '[' && line[len(line)-1] == ']':
				heading = line[1 : len(line)-1]
			case !yield(heading, line):
				return
			}
		}
	}
}
