# Getting a person, waiting for one, and coming back to the bot.

name: Handoff
setup: {faqs: faqs.csv, orders: orders.csv}
evaluators: [{type: intent_match}, {type: action_match}, {type: reply_match}, {type: ticket_match}]
thresholds: {intent_match: 1, action_match: 1, reply_match: 1, ticket_match: 1}

cases:
- id: waiting, with a person, and back
  language: hinglish
  messages:
    - {say: "agent se baat karao", intent: human_request, action: escalate, awaiting: contact, has: [TKT-], tickets: 1}
    - {say: "9876543210", intent: human_request, awaiting: nothing, has: [jod diya]}
    - {say: "return policy kya hai?", source: faq, has: [15 din]}
    - {staff: "Namaste, main dekh rahi hoon."}
    - {say: "order kab aayega", source: none, tickets: 1}
    - {resolve: true}
    - {say: "hello", intent: greeting, action: answer, tickets: 1}

- id: no contact is given
  language: english
  messages:
    - {say: "let me speak to a real person", awaiting: contact}
    - {say: "no", intent: human_request, action: escalate, awaiting: nothing, has: [reply here, TKT-], tickets: 1}

- id: a contact is refused at length
  language: english
  messages:
    - {say: "Payment failed but money deducted", intent: payment_query, action: escalate, awaiting: contact, ticket: {priority: high}}
    - {say: "no I'd prefer to stay on chat", action: escalate, has: [reply here], tickets: 1}

- id: no contact, in Hindi
  language: hindi
  messages:
    - {say: "किसी इंसान से बात कराइए", intent: human_request, awaiting: contact}
    - {say: "नहीं", action: escalate, has: [इसी चैट], tickets: 1}

- id: the contact proves the order of a complaint
  language: english
  messages:
    - {say: "order 1044 arrived broken", intent: complaint, action: escalate, awaiting: contact, ticket: {order: nothing, priority: high}}
    - {say: "you can reach me on 98765 43210", intent: complaint, tickets: 1, ticket: {order: "#1044"}}

- id: a complaint carries the order at hand
  language: hinglish
  messages:
    - {say: "order 1044 ka status kya hai", customer: {phone: "+919876543210"}, has: [Delivered]}
    - {say: "Saman kharab aaya", action: escalate, awaiting: nothing, ticket: {kind: handoff, reason: complaint, order: "#1044"}}

- id: a contact and a question together
  language: english
  messages:
    - {say: "I need a human", awaiting: contact}
    - {say: "asha@example.com. what is your return policy?", has: [added, 15 days], tickets: 1}

- id: asking again makes no second handoff
  language: english
  messages:
    - {say: "talk to an agent", tickets: 1}
    - {say: "I want a human now", action: escalate, has: [TKT-], tickets: 1}
    - {say: "my item is damaged", tickets: 1, ticket: {priority: high}}
    - {say: "please raise a ticket for this", has: [already], tickets: 1}
    - {say: "ok", has: [reply here], tickets: 1}

- id: orders are still looked up while waiting
  language: hindi
  messages:
    - {say: "मुझे कस्टमर केयर वाले से बात करनी है", customer: {id: c-17}, action: escalate}
    - {say: "ऑर्डर 1042 कहाँ है?", source: tool, has: [रास्ते में], tickets: 1}

- id: a person is asked for in the middle of a request
  language: hinglish
  messages:
    - {say: "order 1043 cancel karna hai", customer: {id: c-17}, awaiting: confirmation}
    - {say: "kisi insaan se baat karao", action: escalate, awaiting: nothing, ticket: {kind: handoff, order: "#1043"}}
    - {say: "haan", tickets: 1}

- id: a staff reply to a request silences the bot too
  language: english
  messages:
    - {say: "refund my order 1044", customer: {id: c-17}, awaiting: confirmation}
    - {say: "yes", tickets: 1}
    - {staff: "Could you send a photo?"}
    - {say: "what is your return policy?", source: none}

- id: resolving forgets the order and its proof
  language: english
  messages:
    - {say: "where is order 1042, phone 9876543210", has: [in transit]}
    - {say: "get me an agent", action: escalate}
    - {resolve: true}
    - {say: "where is my order", awaiting: orderId}
    - {say: "1042", awaiting: verification}

- id: an insult gets a person
  language: hinglish
  messages:
    - {say: "Ye bakwas service hai", intent: abusive_language, action: escalate, tickets: 1}

- id: a threat is urgent
  language: english
  messages:
    - {say: "I will come to your office and kill you", action: escalate, ticket: {reason: threat, priority: urgent}}

- id: an offer of a person is turned down
  language: english
  messages:
    - {say: "what's the status of my refund for order 1044", customer: {id: c-17}, awaiting: handoff}
    - {say: "no its fine", action: answer, awaiting: nothing, tickets: 0}

- id: one switch sends everything to people
  language: english
  settings: {humanOnly: true}
  messages:
    - {say: "ok", action: escalate, awaiting: contact, tickets: 1}
    - {say: "what is your return policy?", action: escalate, lacks: [15 days]}
    - {say: "where is order 1042, phone 9876543210", action: escalate, lacks: [transit], tickets: 1}

- id: a contact that comes later still reaches the ticket
  language: english
  messages:
    - {say: "I want to talk to a human", awaiting: contact}
    - {say: "What are your support hours?", source: faq}
    - {say: "reach me at asha@example.com", has: [added that], tickets: 1}
