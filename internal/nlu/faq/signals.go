package faq

// The signals that say whether a document answers a query. A word is explained
// if the other side has it, in some form or language, or has a topic that the
// word speaks for.
const (
	always           = iota
	sameTopic        // log probability that the query and the wording have one topic
	sameAsAnswer     // the same for the answer
	topicGap         // how far the wording's topics fall short of the query's best
	typical          // how surely the wording belongs to a topic
	explained        // the weight of the query's explained words
	unexplained      // and of the others
	unexplainedShare // the same as a share of the query
	worstUnexplained // the weightiest of them
	unasked          // the share of the wording that the query leaves unexplained
	sharedOffTopic   // the share of the query in the FAQ's words, if its topic is unsure
	rarestShared     // the weightiest word of the wording that the query has
	signalCount
)

type signals [signalCount]float32

const (
	fullSupport = 3     // the topic score at which a word counts as explained
	minChance   = 0.003 // keeps the logarithms finite
	minWeight   = 0.1   // keeps the shares finite
	maxEvidence = 2.5   // a long message is no surer for its length
)

// measure compares r's document with q, and notes what else the verdict needs.
func (q *query) measure(r *rival) signals {
	s := signals{always: 1}
	inWording, inAnswer := q.table.overlap(r.wording), q.table.overlap(r.answer)
	var shared, missing, weightiest float32
	var strayNumber bool
	for i, w := range q.words {
		near := max(inWording.nearest(i), inAnswer.nearest(i))
		shared += near * w.weight
		strayNumber = strayNumber || w.numeric && near == 0
		if !w.numeric && w.weight > weightiest {
			weightiest, r.namesSubject = w.weight, near > 0
		}
		gap := w.unexplained(near, r.wording.topics)
		missing += gap
		s[worstUnexplained] = max(s[worstUnexplained], gap)
		if w.weight >= minNameWeight || w.numeric {
			r.spelt |= inWording[spelling] & (1 << i)
			r.sounded |= inWording[sound] & (1 << i)
		}
	}
	s[explained] = sqrt(min(max(0, q.weight-missing), maxEvidence))
	s[unexplained] = sqrt(missing)
	s[unexplainedShare] = missing / (q.weight + minWeight)

	weight := float32(minWeight)
	for _, w := range r.words {
		near := q.table.nearest(w)
		weight += w.weight
		s[unasked] += w.unexplained(near, q.topics)
		s[rarestShared] = max(s[rarestShared], near*w.weight)
		r.otherNumber = r.otherNumber || strayNumber && w.numeric && near == 0
	}
	s[unasked] /= weight
	s[sharedOffTopic] = (1 - sureness(q.topics)) * shared / (q.weight + minWeight)

	s[typical] = sureness(r.wording.topics)
	s[sameTopic] = log(mean(q.probabilities, r.wording.topics) + minChance)
	s[sameAsAnswer] = log(mean(q.probabilities, r.answer.topics) + minChance)
	var kept float32
	for _, c := range r.wording.topics {
		kept += c.Weight
	}
	if kept > 0 {
		s[topicGap] = q.topLogit - mean(q.logits, r.wording.topics)/kept
	}
	return s
}

// unexplained returns the part of w's weight that neither a word so near nor
// its support for topics accounts for.
func (w *word) unexplained(near float32, topics []cell) float32 {
	if near < 1 && w.scores != nil {
		near = max(near, min(1, mean(w.scores, topics)/fullSupport))
	}
	return (1 - near) * w.weight
}

func sureness(topics []cell) float32 {
	if len(topics) == 0 {
		return 0
	}
	return sqrt(topics[0].Weight)
}

// logOdds weighs s: the result is zero where the document is as likely to be
// meant as no FAQ at all.
func (s *signals) logOdds(weights *signals) (sum float32) {
	for i, value := range s {
		sum += weights[i] * value
	}
	return sum
}
