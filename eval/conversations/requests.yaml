# Refunds, cancellations, returns and address changes: confirmed first, filed once.

name: Requests
setup: {faqs: faqs.csv, orders: orders.csv}
evaluators: [{type: intent_match}, {type: action_match}, {type: reply_match}, {type: ticket_match}]
thresholds: {intent_match: 1, action_match: 1, reply_match: 1, ticket_match: 1}

cases:
- id: a refund from start to end, asked for twice
  language: english
  messages:
    - {say: "I want a refund", intent: refund_request, action: tool_call, awaiting: orderId}
    - {say: "its #1044", awaiting: verification}
    - {say: "asha@example.com", awaiting: confirmation, has: ["#1044"], tickets: 0}
    - {say: "yes", intent: refund_request, has: [TKT-], lacks: [will be refunded, approved], tickets: 1, ticket: {kind: request, reason: refund_request, order: "#1044"}}
    - {say: "yes", tickets: 1}
    - {say: "i said i want my money back!!", has: [already], tickets: 1}
    - {say: "where is my refund", has: [TKT-], awaiting: nothing, tickets: 1}

- id: a cancellation after a greeting
  language: hinglish
  messages:
    - {say: "namaste, order cancel karna hai", intent: cancel_order, awaiting: orderId}
    - {say: "1043", awaiting: verification}
    - {say: "+91 98765-43210", awaiting: confirmation}
    - {say: "haan bhai jaldi se cancel kar do", tickets: 1, ticket: {reason: cancel_order, priority: high}}
    - {say: "1043 cancel karo", has: [pehle se], tickets: 1}

- id: a return in Hindi
  language: hindi
  messages:
    - {say: "मुझे ऑर्डर 1044 रिटर्न करना है", intent: return_exchange, awaiting: verification}
    - {say: "9876543210", awaiting: confirmation}
    - {say: "जी हाँ, कर दीजिए", has: [TKT-], tickets: 1, ticket: {reason: return_exchange}}
    - {say: "धन्यवाद", intent: thanks, tickets: 1}

- id: an address change shows the address first
  language: hinglish
  messages:
    - {say: "order 1043 ka delivery address badalna hai", customer: {id: c-17}, awaiting: newAddress}
    - {say: "No. 1204, Green Park Apartments, Sector 9, Pune 411001", awaiting: confirmation, has: ["#1043", Green Park], tickets: 0}
    - {say: "ok", tickets: 1, ticket: {reason: address_change, order: "#1043"}}

- id: an address is corrected at the confirmation
  language: english
  messages:
    - {say: "please change the delivery address on order 1043", customer: {id: c-17}, awaiting: newAddress}
    - {say: "leave it at the gate of 12 Lake Road, Kochi", awaiting: confirmation}
    - {say: "no it's 14 Lake Road", awaiting: newAddress, tickets: 0}
    - {say: "14 Lake Road, Kochi", awaiting: confirmation, has: [14 Lake], lacks: [12 Lake]}
    - {say: "yep", tickets: 1}

- id: a question is no address
  language: english
  messages:
    - {say: "I need to change my address for order 1043", customer: {id: c-17}, awaiting: newAddress}
    - {say: "do you ship outside india", has: [Nepal], awaiting: newAddress}
    - {say: "actually just cancel the order", intent: cancel_order, awaiting: confirmation, has: [Cancel], tickets: 0}

- id: no at the confirmation
  language: english
  messages:
    - {say: "cancel my order 1043", customer: {id: c-17}, awaiting: confirmation}
    - {say: "no thanks", awaiting: nothing, has: ["won't"], tickets: 0}
    - {say: "yes", tickets: 0}

- id: no in Hindi
  language: hindi
  messages:
    - {say: "ऑर्डर 1043 रद्द कर दो", customer: {id: c-17}, awaiting: confirmation}
    - {say: "जी नहीं", awaiting: nothing, tickets: 0}

- id: never mind in Hindi
  language: hindi
  messages:
    - {say: "मुझे पैसे वापस चाहिए", intent: refund_request, awaiting: orderId}
    - {say: "रहने दीजिए", awaiting: nothing, tickets: 0}

- id: never mind at the proof
  language: english
  messages:
    - {say: "I'd like to return order 1044", awaiting: verification}
    - {say: "ok never mind", awaiting: nothing, tickets: 0}

- id: a yes with a condition is none
  language: english
  messages:
    - {say: "cancel order 1043", customer: {id: c-17}, awaiting: confirmation}
    - {say: "yes but only if it hasn't shipped", tickets: 0}

- id: neither a pause, a question nor a murmur is a yes
  language: hinglish
  messages:
    - {say: "1043 cancel karna hai", customer: {id: c-17}, awaiting: confirmation}
    - {say: "ok ruko", awaiting: confirmation, tickets: 0}
    - {say: "haan sochta hu", awaiting: confirmation, tickets: 0}
    - {say: "achha", awaiting: confirmation, tickets: 0}
    - {say: "kar do na", tickets: 1, ticket: {kind: request}}

- id: a yes with its reason
  language: english
  messages:
    - {say: "refund order 1044 please", customer: {id: c-17}, awaiting: confirmation}
    - {say: "yes, the lamp arrived broken", tickets: 1, ticket: {kind: request, reason: refund_request}}

- id: yes, cancel that
  language: english
  messages:
    - {say: "i want to cancel 1043", customer: {id: c-17}, awaiting: confirmation}
    - {say: "yes cancel that asap", tickets: 1, ticket: {reason: cancel_order}}

- id: the reason for a refund is no second request
  language: hinglish
  messages:
    - {say: "paisa wapas chahiye", awaiting: orderId}
    - {say: "saman toota hua aaya hai", awaiting: orderId, tickets: 0}
    - {say: "1044 wala, bilkul kharab nikla", awaiting: verification, tickets: 0}
    - {say: "9876543210", awaiting: confirmation}
    - {say: "han", tickets: 1, ticket: {reason: refund_request}}

- id: the order is corrected at the confirmation
  language: hinglish
  messages:
    - {say: "order 1042 cancel kar do", customer: {id: c-17}, awaiting: confirmation}
    - {say: "nahi nahi 1043", awaiting: confirmation, has: ["#1043"], tickets: 0}
    - {say: "haan", tickets: 1, ticket: {order: "#1043"}}

- id: the request is corrected at the confirmation
  language: english
  messages:
    - {say: "I want a refund for 1044", customer: {id: c-17}, awaiting: confirmation}
    - {say: "no, I'd rather exchange it for a bigger size", awaiting: confirmation, has: [exchange, "#1044"], tickets: 0}
    - {say: "sure", tickets: 1, ticket: {reason: return_exchange}}

- id: a changed request keeps its unproved order
  language: hinglish
  messages:
    - {say: "refund chahiye", awaiting: orderId}
    - {say: "1044", awaiting: verification}
    - {say: "refund nahi chahiye, exchange karna hai", intent: return_exchange, awaiting: verification}
    - {say: "9876543210", awaiting: confirmation, has: [exchange, "#1044"]}

- id: do not cancel
  language: hinglish
  messages:
    - {say: "order 1043 cancel karna hai", customer: {id: c-17}, awaiting: confirmation}
    - {say: "ruko cancel mat karna", awaiting: nothing, tickets: 0}

- id: do not cancel, only tell
  language: english
  messages:
    - {say: "don't cancel it, I just want to know where order 1042 is", customer: {id: c-17}, intent: order_status, has: [in transit], tickets: 0}

- id: a negated request starts nothing
  language: hindi
  messages:
    - {say: "मेरा ऑर्डर कैंसिल मत करना", action: answer, awaiting: nothing, tickets: 0}

- id: a filed request is withdrawn
  language: english
  messages:
    - {say: "cancel order 1043", customer: {id: c-17}, awaiting: confirmation}
    - {say: "y", tickets: 1}
    - {say: "wait please don't cancel it", action: escalate, has: [no longer want], lacks: [passed this], ticket: {kind: handoff, reason: request_withdrawn, order: "#1043", priority: high}}
    - {say: "do not cancel my order", tickets: 2}

- id: calling off one cancellation leaves another
  language: english
  messages:
    - {say: "cancel order 1043", customer: {id: c-17}}
    - {say: "yes", tickets: 1}
    - {say: "cancel order 1042 too", awaiting: confirmation, has: ["#1042"]}
    - {say: "no don't cancel", awaiting: nothing, lacks: [no longer], tickets: 1}

- id: never mind does not undo a ticket in silence
  language: hinglish
  messages:
    - {say: "1044 ka refund chahiye", customer: {id: c-17}, awaiting: confirmation}
    - {say: "haan ji", tickets: 1}
    - {say: "rehne do", has: [TKT-], tickets: 1}

- id: each of two orders is confirmed by itself
  language: english
  messages:
    - {say: "cancel orders 1042 and 1043", customer: {id: c-17}, awaiting: confirmation, has: ["#1042"]}
    - {say: "no", awaiting: confirmation, has: ["#1043"], tickets: 0}
    - {say: "yes", awaiting: nothing, tickets: 1, ticket: {order: "#1043"}}

- id: a plain ticket is opened once
  language: hinglish
  messages:
    - {say: "Naya ticket khol do", intent: ticket_creation, action: tool_call, awaiting: contact, tickets: 1}
    - {say: "mera number 9876543210 hai", intent: ticket_creation, has: [jod diya]}
    - {say: "ticket bana do please", has: [pehle se], tickets: 1}

- id: asking again in place of a yes still makes one ticket
  language: english
  messages:
    - {say: "I want a refund for order 1044", customer: {id: c-17}, awaiting: confirmation}
    - {say: "I want a refund", awaiting: confirmation, has: [yes or no], tickets: 0}
    - {say: "give me my refund", action: escalate, tickets: 1}
    - {say: "I want a refund", has: [already], tickets: 1}

- id: a yes with a negative reason is no refusal
  language: english
  messages:
    - {say: "cancel 1043", customer: {id: c-17}, awaiting: confirmation}
    - {say: "yes I'm sure I don't need it anymore", awaiting: confirmation, lacks: ["won't"], tickets: 0}
    - {say: "yes", tickets: 1}

- id: a lone cancel ends a request
  language: english
  messages:
    - {say: "I want a refund for order 1044", customer: {id: c-17}, awaiting: confirmation}
    - {say: "cancel", awaiting: nothing, tickets: 0}

- id: a new phone number is corrected
  language: hinglish
  messages:
    - {say: "mera phone number change karna hai order 1043 me", customer: {id: c-17}, awaiting: newAddress}
    - {say: "9000000001", awaiting: confirmation}
    - {say: "nahi 9000000002", awaiting: newAddress, tickets: 0}

- id: one request is declined for another
  language: hinglish
  messages:
    - {say: "1043 cancel nahi karna hai, address change karna hai", customer: {id: c-17}, intent: address_change, awaiting: newAddress}

- id: cancel and refund is one request
  language: english
  messages:
    - {say: "cancel my order and refund my money", customer: {id: c-17}, action: tool_call, awaiting: orderId}
    - {say: "1043", awaiting: confirmation}
    - {say: "yes", awaiting: nothing, tickets: 1}

- id: what follows a refusal is not ignored
  language: english
  messages:
    - {say: "I don't want a refund, do the qwrtp zxcvb", has: [instead], tickets: 0}

- id: what is wanted in place of a refund is offered
  language: english
  messages:
    - {say: "dont want a refund, just give me a piece that works", intent: return_exchange, tickets: 0}

- id: money back is declined like a refund
  language: english
  messages:
    - {say: "don't want my money back, send a new one", intent: return_exchange, awaiting: orderId}

- id: a refund that has not come is not called off
  language: english
  messages:
    - {say: "I want a refund for order 1044", customer: {id: c-17}, awaiting: confirmation}
    - {say: "yes", tickets: 1}
    - {say: "still i dont get my refund", lacks: [no longer, "won't"], tickets: 1}

- id: an okay to a side answer confirms nothing
  language: english
  messages:
    - {say: "cancel my order 1043", customer: {id: c-17}, awaiting: confirmation}
    - {say: "how long does a refund take?", has: [8 working days], awaiting: confirmation}
    - {say: "ok thanks", awaiting: confirmation, tickets: 0}
    - {say: "ok", awaiting: nothing, tickets: 1}

- id: a plain wish for a ticket gets no FAQ before it
  language: english
  messages:
    - {say: "Open a support ticket", lacks: [10 am], tickets: 1}

- id: send the order is no yes to cancelling it
  language: hinglish
  messages:
    - {say: "order 1043 cancel karna hai", customer: {id: c-17}, awaiting: confirmation}
    - {say: "order bhej do", tickets: 0}
