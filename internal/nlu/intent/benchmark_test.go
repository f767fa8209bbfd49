package intent_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"sahayak/internal/nlu/corpus"
	"sahayak/internal/nlu/intent"
	"sahayak/internal/nlu/text"
)

func BenchmarkClassify(b *testing.B) {
	model := storeModel()
	for name, raw := range map[string]string{
		"english":  "I ordered a kettle last week and it has still not arrived yet",
		"misspelt": "bhaiyya mera parsl ORD-1042 abi tk nhi pahuncaa, kb milegaa?",
		"hindi":    "मेरा ऑर्डर अभी तक नहीं आया, बताइए पार्सल कहाँ है और कब मिलेगा?",
		"long":     strings.Repeat("my parcel is late and nobody answers the phone ", 40),
	} {
		message := text.Analyze(raw)
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				model.Classify(message)
			}
		})
	}
}

// manyIntents makes a set the size of CLINC150: 150 intents of 100 examples,
// each a topic's phrasing and the last word of an unrelated message.
func manyIntents() []intent.Example {
	random := rand.New(rand.NewPCG(1, 2))
	strays := corpus.OutOfScope()
	var examples []intent.Example
	for _, topic := range corpus.Topics()[:150] {
		for range 100 {
			stray := strings.Fields(strays[random.IntN(len(strays))].Text)
			message := topic.Phrases[random.IntN(len(topic.Phrases))] + " " + stray[len(stray)-1]
			examples = append(examples, intent.Example{Text: message, Intent: topic.Name})
		}
	}
	return examples
}

func BenchmarkTrain(b *testing.B) {
	var small []intent.Example
	for name, phrases := range corpus.Intents() {
		for _, phrase := range phrases[:38] {
			small = append(small, intent.Example{Text: phrase.Text, Intent: name})
		}
	}
	for _, examples := range [][]intent.Example{small, storeExamples(), manyIntents()} {
		b.Run(fmt.Sprint(len(examples), "_examples"), func(b *testing.B) {
			for b.Loop() {
				train(examples, intent.Options{})
			}
		})
	}
}

func BenchmarkLoad(b *testing.B) {
	data := marshal(b, storeModel())
	for b.Loop() {
		if _, err := intent.Load(data); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(len(data)), "model-bytes")
}

func BenchmarkFingerprint(b *testing.B) {
	examples := storeExamples()
	for b.Loop() {
		intent.Fingerprint(examples, intent.Options{})
	}
}
