# Where an FAQ is the whole reply, where it is not enough, and where it has no place.

name: Knowledge
setup: {faqs: faqs.csv, orders: orders.csv}
evaluators: [{type: intent_match}, {type: reply_match}, {type: ticket_match}]
thresholds: {intent_match: 1, reply_match: 1, ticket_match: 1}

cases:
- id: a question about one's own cancellation leads to the order
  language: english
  messages:
    - {say: "has my order been cancelled?", customer: {id: c-17}, intent: order_status, awaiting: orderId}
    - {say: "1043", customer: {id: c-17}, has: ["#1043"], tickets: 0}

- id: a cancellation that has not happened leads to the order
  language: hinglish
  messages:
    - {say: "order cancel nahi hua abhi tak", awaiting: orderId}

- id: a missing refund leads to the order
  language: english
  messages:
    - {say: "money not refunded", customer: {id: c-17}, intent: refund_status, awaiting: orderId}
    - {say: "1045", customer: {id: c-17}, has: ["#1045"], tickets: 0}

- id: a general question about one's own refund gets the policy and the lookup
  language: english
  messages:
    - {say: "my refund has not been credited yet, how long does it take?", has: [8 working days], awaiting: orderId}

- id: a supposed case gets the policy alone
  language: english
  messages:
    - {say: "can I cancel an order if it has not been shipped yet?", has: [until it is shipped], awaiting: nothing}

- id: a stray message gets no suggestions
  language: english
  messages:
    - {say: "how many days in a leap year", intent: out_of_scope, awaiting: nothing}

- id: a stray message in Hinglish gets no suggestions
  language: hinglish
  messages:
    - {say: "train kitne baje aayegi", intent: out_of_scope, awaiting: nothing}
