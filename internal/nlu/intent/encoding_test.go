package intent_test

import (
	"bytes"
	"reflect"
	"runtime"
	"slices"
	"testing"

	"sahayak/internal/nlu/intent"
	"sahayak/internal/nlu/text"
)

func marshal(tb testing.TB, model *intent.Model) []byte {
	tb.Helper()
	data, err := model.MarshalBinary()
	if err != nil {
		tb.Fatal(err)
	}
	return data
}

func TestOrderRepeatsAndCoresDoNotChangeTheModel(t *testing.T) {
	want := marshal(t, clinicModel())
	shuffled := slices.Concat(clinic, clinic[:2])
	slices.Reverse(shuffled)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, cores := range []int{1, 3} {
		runtime.GOMAXPROCS(cores)
		if !bytes.Equal(marshal(t, train(shuffled, intent.Options{})), want) {
			t.Errorf("the model differs on %d cores", cores)
		}
	}
	if intent.Fingerprint(shuffled, intent.Options{}) != intent.Fingerprint(clinic, intent.Options{}) {
		t.Error("the fingerprint differs")
	}
}

func TestFingerprintsTellTrainingsApart(t *testing.T) {
	fingerprints := []string{
		intent.Fingerprint(nil, intent.Options{}),
		intent.Fingerprint(nil, intent.Options{NoConcepts: true}),
		intent.Fingerprint(labelled("a", "bc"), intent.Options{}),
		intent.Fingerprint(labelled("ab", "c"), intent.Options{}),
		intent.Fingerprint(labelled("a", "b", "c"), intent.Options{}),
	}
	slices.Sort(fingerprints)
	if len(slices.Compact(slices.Clone(fingerprints))) != len(fingerprints) {
		t.Errorf("repeats among %v", fingerprints)
	}
}

func TestALoadedModelPredictsTheSame(t *testing.T) {
	for _, model := range []*intent.Model{
		clinicModel(), train(clinic, intent.Options{NoCharGrams: true}), train(nil, intent.Options{NoNegatives: true}),
	} {
		loaded, err := intent.Load(marshal(t, model))
		if err != nil {
			t.Fatal(err)
		}
		message := text.Analyze("my apointment and रिपोर्ट")
		if got, want := loaded.Classify(message), model.Classify(message); !reflect.DeepEqual(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}

func FuzzLoadRefusesDamage(f *testing.F) {
	whole := marshal(f, train(clinic, intent.Options{NoNegatives: true}))
	f.Add(uint(0), byte(1))
	f.Add(uint(len(whole)/2), byte(0x80))
	f.Add(uint(len(whole)-1), byte(0xff))
	f.Fuzz(func(t *testing.T, position uint, flip byte) {
		at := position % uint(len(whole))
		changed := slices.Clone(whole)
		changed[at] ^= max(flip, 1)
		for _, damaged := range [][]byte{changed, whole[:at]} {
			if _, err := intent.Load(damaged); err == nil {
				t.Fatalf("loaded a model damaged at byte %d", at)
			}
		}
	})
}
