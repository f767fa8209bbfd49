package safety

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strconv"
	"strings"
	"sync"

	"sahayak/internal/nlu/sparse"
	"sahayak/internal/nlu/text"
)

// list is a [section] of the phrase files, whose notation docs/safety.md explains.
type list int

const (
	frustrationList list = iota
	profanityList
	slurList
	threatList
	promptList
	pitchList
	hintList
	customerList
	listCount
)

var listHeadings = [listCount]string{
	"[frustration]", "[profanity]", "[slur]", "[threat]", "[prompt-injection]", "[spam-pitch]", "[spam-hint]", "[customer]",
}

//go:embed phrases/*.txt
var phraseFiles embed.FS

// phrases is loaded on first use, which spares the commands that check no message.
var phrases = sync.OnceValue(func() *phrasebook { return mustLoad(phraseFiles) })

var errNoFirstWord = errors.New("a phrase must start with a word that is not optional")

// phrasebook holds every phrase, indexed by the words that can start it.
type phrasebook struct {
	ids      sparse.Map[word]
	starting [][]*phrase   // by word
	swears   [256][]string // by first byte, the words that are profanity or a slur by themselves
}

// id returns unknown for a spelling that no phrase has.
func (b *phrasebook) id(spelling string) word {
	id, _ := b.ids.Get(text.Hash(spelling))
	return id
}

func mustLoad(files fs.FS) *phrasebook {
	book, err := load(files)
	if err != nil {
		panic(err)
	}
	return book
}

func load(files fs.FS) (*phrasebook, error) {
	p := parser{book: &phrasebook{}, sets: map[string][]string{}}
	for _, name := range placeholders {
		p.id(name)
	}
	names, err := fs.Glob(files, "phrases/*.txt")
	if err != nil {
		return nil, err
	}
	for _, name := range names {
		content, err := fs.ReadFile(files, name)
		if err != nil {
			return nil, err
		}
		for i, line := range strings.Split(string(content), "\n") {
			if err := p.parseLine(strings.TrimSpace(line)); err != nil {
				return nil, fmt.Errorf("%s:%d: %w", name, i+1, err)
			}
		}
	}
	return p.book, nil
}

type parser struct {
	book *phrasebook
	sets map[string][]string // by @name
	list list
	line int // counts lines of phrases across all files
}

func (p *parser) parseLine(line string) error {
	name, members, isSet := strings.Cut(line, " = ")
	switch {
	case line == "" || line[0] == '#':
	case line[0] == '[':
		if p.list = list(slices.Index(listHeadings[:], line)); p.list < 0 {
			return fmt.Errorf("unknown section %s", line)
		}
	case isSet:
		words, err := p.expand(strings.Fields(members))
		p.sets[name] = append(p.sets[name], words...)
		return err
	default:
		if p.line++; p.line >= maxLines {
			return fmt.Errorf("more than %d lines of phrases", maxLines)
		}
		for source := range strings.SplitSeq(line, ",") {
			if err := p.parsePhrase(strings.Fields(source)); err != nil {
				return fmt.Errorf("%q: %w", strings.TrimSpace(source), err)
			}
		}
	}
	return nil
}

func (p *parser) parsePhrase(parts []string) error {
	ph := &phrase{list: p.list, line: p.line}
	var first []string
	for i, part := range parts {
		s, words, err := p.parseStep(part)
		switch {
		case err != nil:
			return err
		case i == 0 && (s.negated || part == "^"):
			ph.behind = &s
		case first == nil && (s.optional > 0 || s.negated):
			return errNoFirstWord
		case first == nil:
			first = words
		default:
			ph.rest = append(ph.rest, s)
		}
	}
	if first == nil {
		return errNoFirstWord
	}
	for _, w := range first {
		id := p.id(w)
		p.book.starting[id] = append(p.book.starting[id], ph)
		if len(parts) == 1 && (p.list == profanityList || p.list == slurList) {
			p.book.swears[w[0]] = append(p.book.swears[w[0]], w)
		}
	}
	return nil
}

func (p *parser) parseStep(part string) (s step, words []string, err error) {
	if count, isGap := strings.CutPrefix(part, "~"); isGap {
		s.optional, err = strconv.Atoi(count)
		return s, nil, err
	}
	part, s.negated = strings.CutPrefix(part, "!")
	for ; strings.HasSuffix(part, "?"); s.optional++ {
		part = part[:len(part)-1]
	}
	words, err = p.expand(strings.Split(part, "|"))
	for _, w := range words {
		s.words.add(p.id(w))
	}
	return s, words, err
}

// expand replaces each @name with the words of that set.
func (p *parser) expand(names []string) ([]string, error) {
	var words []string
	for _, name := range names {
		set, known := p.sets[name]
		switch {
		case known:
			words = append(words, set...)
		case name == "" || name[0] == '@':
			return nil, fmt.Errorf("unknown word or set %q", name)
		case name == "^" || name == "$":
			words = append(words, placeholders[stop])
		default:
			words = append(words, plain(name))
		}
	}
	return words, nil
}

func (p *parser) id(spelling string) word {
	id, known := p.book.ids.Get(text.Hash(spelling))
	if !known {
		id = word(len(p.book.starting))
		p.book.ids.Set(text.Hash(spelling), id)
		p.book.starting = append(p.book.starting, nil)
	}
	return id
}
