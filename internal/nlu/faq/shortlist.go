package faq

import (
	"cmp"
	"slices"
)

const (
	shortlistSize = 8
	// postingBudget bounds the search of a large sheet. The lists that
	// say least about which FAQ is meant are the ones left unread.
	postingBudget = 2500
	// crowd is the length at which a list counts half.
	crowd = 64

	minPostedTopic = 0.01 // a probability
	minSoughtWord  = 0.03 // a weight
	topicPull      = 3    // a sure topic counts as much as three rare words
)

// posting leads from a feature or topic to a document that has it.
type posting struct {
	document int32
	weight   float32
}

// lead is a list of postings and what each is worth to a query.
type lead struct {
	postings []posting
	weight   float32
}

// add makes d findable by its wording and, at half weight, by its answer.
func (x *Index) add(d document) {
	id := int32(len(x.documents))
	x.documents = append(x.documents, d)
	x.post(id, d.wording, 1)
	x.post(id, d.answer, 0.5)
}

func (x *Index) post(id int32, p passage, weight float32) {
	isNew := func(list []posting) bool { return len(list) == 0 || list[len(list)-1].document != id }
	for _, f := range p.features {
		if list := x.byFeature[f]; isNew(list) {
			x.byFeature[f] = append(list, posting{id, weight})
		}
	}
	for _, c := range p.topics {
		if list := x.byTopic[c.Class]; c.Weight >= minPostedTopic && isNew(list) {
			x.byTopic[c.Class] = append(list, posting{id, weight * sqrt(c.Weight)})
		}
	}
}

// shortlist appends the documents that share most with q, one for each entry.
func (x *Index) shortlist(dst []rival, q *query) []rival {
	if len(q.totals) < len(x.documents) {
		q.totals = make([]float32, len(x.documents))
	}
	touched, budget := q.touched[:0], postingBudget
	for _, l := range x.leads(q) {
		if len(l.postings) > budget && len(touched) > 0 {
			continue
		}
		for _, p := range l.postings[:min(len(l.postings), budget)] {
			if q.totals[p.document] == 0 {
				touched = append(touched, p.document)
			}
			q.totals[p.document] += l.weight * p.weight
		}
		budget -= len(l.postings)
	}
	for _, id := range touched {
		if total := q.totals[id]; len(dst) < shortlistSize || total > dst[len(dst)-1].score {
			dst = admit(dst, &x.documents[id], total)
		}
		q.totals[id] = 0
	}
	q.touched = touched
	return dst
}

// admit puts d in its place among rivals, in place of the last or of a worse
// wording of the same entry.
func admit(rivals []rival, d *document, score float32) []rival {
	at := slices.IndexFunc(rivals, func(r rival) bool { return r.entry == d.entry })
	switch {
	case at >= 0 && rivals[at].score >= score:
		return rivals
	case at < 0 && len(rivals) < shortlistSize:
		at, rivals = len(rivals), append(rivals, rival{})
	case at < 0:
		at = len(rivals) - 1
	}
	for ; at > 0 && rivals[at-1].score < score; at-- {
		rivals[at] = rivals[at-1]
	}
	rivals[at] = rival{document: d, score: score}
	return rivals
}

// leads returns the lists that q's topics, concepts and words open, weightiest first.
func (x *Index) leads(q *query) []lead {
	q.leads = q.leads[:0]
	follow := func(postings []posting, weight float32) {
		if len(postings) > 0 {
			q.leads = append(q.leads, lead{postings, weight * crowd / float32(crowd+len(postings))})
		}
	}
	for _, c := range q.topics {
		follow(x.byTopic[c.Class], topicPull*sqrt(c.Weight))
	}
	for _, c := range q.concepts {
		follow(x.byFeature[c], x.topics.weightOf(c))
	}
	for _, w := range q.words {
		if w.weight < minSoughtWord {
			continue
		}
		for k := sound; k <= opening; k++ {
			if alike := x.byFeature[w.forms[k]]; len(alike) > 0 {
				follow(alike, w.weight*closeness[k])
				// On a large sheet, many names can sound the same.
				if same := x.byFeature[w.forms[spelling]]; len(same) < len(alike) {
					follow(same, w.weight*(closeness[spelling]-closeness[k]))
				}
				break
			}
		}
	}
	slices.SortFunc(q.leads, func(a, b lead) int { return cmp.Compare(b.weight, a.weight) })
	return q.leads
}
