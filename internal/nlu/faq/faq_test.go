package faq

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"sahayak/internal/nlu/corpus"
	"sahayak/internal/nlu/text"
)

var smallSheet = []Entry{
	{Question: "What is your return policy?", Answer: "Unused items can be returned within 7 days."},
	{Question: "Is cash on delivery available?", Answer: "Yes, on orders up to ₹5,000."},
	{Question: "Do you stock theremins?", Answer: "Only the Moog ones.", Phrasings: []string{"bina chhue bajne wala baaja", "தெரமின் கிடைக்குமா"}},
}

// answerOf returns the entry that x is sure of, or -1.
func answerOf(x *Index, message string) int {
	if match := x.Match(text.Analyze(message)); match.Verdict == Answer {
		return match.Candidates[0].Entry
	}
	return -1
}

// catalogue returns FAQs that ask ten questions about each of many products.
func catalogue(size int) []Entry {
	questions := []string{
		"What is the warranty on the %s?", "How do I clean the %s?", "Is the %s waterproof?", "What are the dimensions of the %s?",
		"When will the %s be back in stock?", "Can I buy spare parts for the %s?", "What comes in the box with the %s?",
		"Where is the %s made?", "How long does the battery of the %s last?", "Do you install the %s?",
	}
	brands := strings.Fields("Nova Neva Orbit Zenith Classic Koyal Tarang Lumo Vega Indus")
	entries := make([]Entry, size)
	for i := range entries {
		product := fmt.Sprintf("%s %d", brands[i/10%10], 100+i/100)
		entries[i] = Entry{
			Question: fmt.Sprintf(questions[i%10], product),
			Answer:   fmt.Sprintf("The product page of the %s has the details under Specifications. Quote reference %d if you write to our team.", product, 70000+i),
		}
	}
	return entries
}

func TestAnswersAcrossLanguages(t *testing.T) {
	x := Build(shipped(), smallSheet, Options{})
	for message, want := range map[string]int{
		"can i send it back if it doesnt fit": 0, "saman wapas kar sakte hai kya": 0, "क्या सामान लौटा सकते हैं": 0,
		"cod milega kya": 1, "क्या डिलीवरी पर नकद दे सकते हैं": 1,
		"theremin in stock?": 2, "wo baaja jo bina chhue bajta hai": 2, "உங்களிடம் தெரமின் கிடைக்குமா": 2,
	} {
		if got := answerOf(x, message); got != want {
			t.Errorf("%q is answered by entry %d, want %d", message, got, want)
		}
	}
}

func TestASmallSheetLeavesOtherQuestionsAlone(t *testing.T) {
	x := Build(shipped(), smallSheet, Options{})
	for _, message := range []string{
		"", "???", "hello", "what is your", "What is your privacy policy?", "Is express delivery available?",
		"do you sell gift cards", "mera password bhool gaya", "आज मौसम कैसा है", strings.Repeat("tell me a long story about kings ", 40),
	} {
		if got := answerOf(x, message); got >= 0 {
			t.Errorf("%q is answered by entry %d", message, got)
		}
	}
	if match := x.Match(text.Analyze("who won the cricket match")); !reflect.DeepEqual(match, Match{}) {
		t.Errorf("small talk gets %+v, want nothing", match)
	}
}

func TestAnEmptySheetMatchesNothing(t *testing.T) {
	for _, entries := range [][]Entry{nil, {{}}} {
		for _, message := range []string{"", "what is your return policy"} {
			if match := Build(shipped(), entries, Options{}).Match(text.Analyze(message)); match.Verdict != None {
				t.Errorf("%d entries: %q gets %+v", len(entries), message, match)
			}
		}
	}
}

func TestOwnWordingsAlwaysAnswer(t *testing.T) {
	entries := append(catalogue(5000),
		Entry{Question: "Do you teach C++?", Phrasings: []string{"What's your e-mail?", "Is it 15 kg?"}},
		Entry{Question: "Do you teach C#?", Phrasings: []string{"Is it 1.5 kg?", "👍"}},
		Entry{Question: "Is it 15 kg"},
	)
	x := Build(shipped(), entries, Options{})
	wants := map[string]int{"whats your email": 5000, "is it 1.5 kg": 5001, "👍": 5001}
	for i, entry := range entries {
		wants[strings.ToUpper(strings.TrimSuffix(entry.Question, "?"))+"!!"] = i
	}
	for message, want := range wants {
		if got := answerOf(x, message); got != want {
			t.Fatalf("%q is answered by entry %d, want %d", message, got, want)
		}
	}
}

func TestANameOrNumberPicksAmongNearIdenticalFAQs(t *testing.T) {
	entries := catalogue(5000)
	x := Build(shipped(), entries, Options{})
	for message, want := range map[string]string{
		"nova 137 ki warranty kitni hai": "What is the warranty on the Nova 137?",
		"neva 137 ki warranty kitni hai": "What is the warranty on the Neva 137?",
		"how to wash my classic 149":     "How do I clean the Classic 149?",
		"tarang 100 battery backup":      "How long does the battery of the Tarang 100 last?",
		"क्या Vega 120 वाटरप्रूफ है":     "Is the Vega 120 waterproof?",
	} {
		if got := answerOf(x, message); got < 0 || entries[got].Question != want {
			t.Errorf("%q gets %+v, want %q", message, x.Match(text.Analyze(message)), want)
		}
	}
	for _, message := range []string{"what is the warranty", "nova ki warranty kitni hai", "warranty on the nova 999"} {
		if match := x.Match(text.Analyze(message)); match.Verdict != Suggest {
			t.Errorf("%q gets %+v, want suggestions", message, match)
		}
	}
}

func TestAnotherNumberIsOnlySuggested(t *testing.T) {
	x := Build(shipped(), catalogue(10), Options{})
	if match := x.Match(text.Analyze("What is the warranty on the Nova 200?")); match.Verdict != Suggest || match.Candidates[0].Entry != 0 {
		t.Errorf("got %+v, want entry 0 suggested", match)
	}
}

func TestTuningSheetsKeepTheirScores(t *testing.T) {
	for _, name := range tuningSheets {
		s := readSheet(t, name)
		x := Build(shipped(), s.entries, Options{})
		var answerable, right, offered, wrong int
		for _, q := range s.queries {
			match := x.Match(text.Analyze(q.Text))
			at := slices.IndexFunc(match.Candidates, func(c Candidate) bool { return c.Entry == q.FAQ-1 })
			answerable += min(q.FAQ, 1)
			switch {
			case match.Verdict == Answer && at == 0:
				right++
			case match.Verdict == Answer:
				wrong++
			case at >= 0:
				offered++
			}
		}
		if 100*right < 70*answerable || 100*(right+offered) < 90*answerable || 100*wrong > 5*len(s.queries) {
			t.Errorf("%s: of %d answerable queries %d are answered and %d offered; %d answers are wrong", name, answerable, right, offered, wrong)
		}
	}
}

func TestMatchesDoNotDisturbEachOther(t *testing.T) {
	s := readSheet(t, "pets")
	matchAll := func(x *Index) (matches []Match) {
		for _, q := range s.queries {
			matches = append(matches, x.Match(text.Analyze(q.Text)))
		}
		return matches
	}
	var group sync.WaitGroup
	for _, entries := range [][]Entry{s.entries, smallSheet, catalogue(200)} {
		x := Build(shipped(), entries, Options{})
		want := matchAll(x)
		for range 3 {
			group.Go(func() {
				if !reflect.DeepEqual(matchAll(x), want) {
					t.Error("concurrent matches differ from those made alone")
				}
			})
		}
	}
	group.Wait()
}

func TestEachOptionSwitchesAPartOff(t *testing.T) {
	bank := slices.DeleteFunc(slices.Clone(corpus.Topics()), func(topic corpus.Topic) bool { return !strings.HasPrefix(topic.Name, "re") })
	score := func(options Options, message string) float64 {
		topics, err := train(t.Context(), bank, options)
		if err != nil {
			t.Fatal(err)
		}
		entries := []Entry{smallSheet[0], {Question: "Xylophone?"}, {Question: "Guitar station?"}, {Question: "Curtains?"}}
		if match := Build(topics, entries, options).Match(text.Analyze(message)); match.Verdict != None {
			return match.Candidates[0].Score
		}
		return 0
	}
	for options, message := range map[Options]string{
		{NoCharGrams: true}: "xylophonist", {NoTransliteration: true}: "गिटार स्टेशन",
		{NoConcepts: true}: "parda", {NoTopics: true}: "not happy with it, am I stuck with it",
	} {
		if with, without := score(Options{}, message), score(options, message); without >= with {
			t.Errorf("%q scores %.2f with %+v and %.2f without", message, without, options, with)
		}
		if TopicsFingerprint(options) == TopicsFingerprint(Options{}) {
			t.Errorf("%+v leaves the fingerprint unchanged", options)
		}
	}
}

func TestTopicsAreRepeatableAndSurviveStorage(t *testing.T) {
	stored, err := shipped().MarshalBinary()
	if err != nil {
		t.Fatal(err)
	}
	loaded, err := LoadTopics(stored)
	if err != nil || !reflect.DeepEqual(loaded, shipped()) {
		t.Errorf("the loaded model differs (error %v)", err)
	}
	retrained, _ := TrainTopics(t.Context(), Options{})
	if again, _ := retrained.MarshalBinary(); !bytes.Equal(again, stored) {
		t.Error("training twice gives two models")
	}
	stored[len(stored)/2]++
	for _, damaged := range [][]byte{nil, stored[:100], stored} {
		if _, err := LoadTopics(damaged); err == nil {
			t.Errorf("%d damaged bytes load", len(damaged))
		}
	}
}

func TestTrainingStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := train(ctx, nil, Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("error = %v, want context.Canceled", err)
	}
}

func FuzzMatchIsWellFormed(f *testing.F) {
	for _, seed := range []string{"", "?", "वापस्", "cod 1.5 '", strings.Repeat("x", 90), strings.Repeat("क", 30), catalogue(1)[0].Answer} {
		f.Add(seed, "return "+seed)
	}
	topics := shipped()
	f.Fuzz(func(t *testing.T, question, message string) {
		x := Build(topics, append([]Entry{{Question: question, Answer: message}}, smallSheet...), Options{})
		if len(text.Analyze(question).Tokens) > 0 && answerOf(x, question) != 0 {
			t.Errorf("%q is not answered by its own entry", question)
		}
		match := x.Match(text.Analyze(message))
		if len(match.Candidates) > maxCandidates || (match.Verdict == None) != (len(match.Candidates) == 0) {
			t.Fatalf("malformed match %+v", match)
		}
		ceiling := 1.0
		for _, c := range match.Candidates {
			if !(c.Score > 0 && c.Score <= ceiling) {
				t.Fatalf("scores are not falling probabilities: %+v", match)
			}
			ceiling = c.Score
		}
	})
}
