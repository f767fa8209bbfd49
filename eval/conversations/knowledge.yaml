# Where an FAQ is the whole reply, where it is not enough, and where it has no place.

- name: a question about one's own cancellation leads to the order
  language: english
  steps:
    - {say: "has my order been cancelled?", customer: {id: c-17}, intent: order_status, awaiting: orderId}
    - {say: "1043", customer: {id: c-17}, has: ["#1043"], tickets: 0}

- name: a cancellation that has not happened leads to the order
  language: hinglish
  steps:
    - {say: "order cancel nahi hua abhi tak", awaiting: orderId}

- name: a missing refund leads to the order
  language: english
  steps:
    - {say: "money not refunded", customer: {id: c-17}, intent: refund_status, awaiting: orderId}
    - {say: "1045", customer: {id: c-17}, has: ["#1045"], tickets: 0}

- name: a general question about one's own refund gets the policy and the lookup
  language: english
  steps:
    - {say: "my refund has not been credited yet, how long does it take?", has: [8 working days], awaiting: orderId}

- name: a supposed case gets the policy alone
  language: english
  steps:
    - {say: "can I cancel an order if it has not been shipped yet?", has: [until it is shipped], awaiting: nothing}

- name: a stray message gets no suggestions
  language: english
  steps:
    - {say: "how many days in a leap year", intent: out_of_scope, awaiting: nothing}

- name: a stray message in Hinglish gets no suggestions
  language: hinglish
  steps:
    - {say: "train kitne baje aayegi", intent: out_of_scope, awaiting: nothing}
