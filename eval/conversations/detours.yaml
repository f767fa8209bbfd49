# Side questions, two requests in one message, short replies and loops.

name: Detours
setup: {faqs: faqs.csv, orders: orders.csv}
evaluators: [{type: intent_match}, {type: action_match}, {type: reply_match}, {type: ticket_match}]
thresholds: {intent_match: 1, action_match: 1, reply_match: 1, ticket_match: 1}

cases:
- id: a side question, then never mind
  language: hinglish
  messages:
    - {say: "mera order kahan hai", awaiting: orderId}
    - {say: "COD milta hai kya?", has: ["4,000", order number], awaiting: orderId}
    - {say: "rehne do", awaiting: nothing, tickets: 0}

- id: a side question at the proof
  language: hindi
  messages:
    - {say: "ऑर्डर 1042 का स्टेटस बताइए", awaiting: verification}
    - {say: "आपकी रिटर्न पॉलिसी क्या है?", has: [15 दिन], awaiting: verification}
    - {say: "9876543210", has: [रास्ते में]}

- id: a side question at the confirmation
  language: english
  messages:
    - {say: "I want a refund for order 1044", customer: {id: c-17}, awaiting: confirmation}
    - {say: "wait, how long does a refund take?", has: [8 working days], awaiting: confirmation, tickets: 0}
    - {say: "ok go ahead", tickets: 1}

- id: yes answers the question that an FAQ asked
  language: hinglish
  messages:
    - {say: "order 1044 ka refund chahiye", customer: {id: c-17}, awaiting: confirmation}
    - {say: "gift card milta hai kya?", has: [₹250], awaiting: nothing}
    - {say: "haan", awaiting: confirmation, tickets: 0}
    - {say: "haan", tickets: 1}

- id: so does no
  language: english
  messages:
    - {say: "I want a refund for order 1044", customer: {id: c-17}, awaiting: confirmation}
    - {say: "do you sell gift cards?", awaiting: nothing}
    - {say: "no", awaiting: confirmation, tickets: 0}

- id: asking after another order is no correction
  language: english
  messages:
    - {say: "cancel order 1043", customer: {id: c-17}, awaiting: confirmation}
    - {say: "btw where is my order 1042?", has: [in transit, "order #1043"], awaiting: confirmation}
    - {say: "yes", tickets: 1, ticket: {order: "#1043"}}

- id: a number in a side question is no order
  language: english
  messages:
    - {say: "track my order", awaiting: orderId}
    - {say: "is cash on delivery available for 3500?", has: ["4,000"], awaiting: orderId}

- id: a product question does not lose the request
  language: english
  messages:
    - {say: "I want to return order 1044", customer: {id: c-17}, awaiting: confirmation}
    - {say: "do you have the blue kurta in stock?", action: escalate, awaiting: confirmation, tickets: 1}
    - {say: "yes", tickets: 2, ticket: {reason: return_exchange}}

- id: a greeting does not lose the request
  language: english
  messages:
    - {say: "where is my parcel", awaiting: orderId}
    - {say: "hello??", awaiting: orderId, lacks: [How can I help]}
    - {say: "1042", awaiting: verification}

- id: an order and a policy in one message
  language: hinglish
  messages:
    - {say: "ORD-1042 kahan hai aur return policy kya hai", has: [15 din], awaiting: verification}
    - {say: "9876543210", has: [In Transit]}

- id: two policies in one message
  language: english
  messages:
    - {say: "what are the shipping charges? also is COD available", has: [₹59, "4,000"]}

- id: two requests in Hindi
  language: hindi
  messages:
    - {say: "ऑर्डर 1042 कहाँ है और शिपिंग चार्ज कितना है?", customer: {id: c-17}, has: [रास्ते में, ₹59]}

- id: two requests in two sentences
  language: english
  messages:
    - {say: "Where is order 1042. Please cancel order 1043.", customer: {id: c-17}, has: [in transit, "#1043"], awaiting: confirmation}

- id: two requests with only a comma between
  language: hinglish
  messages:
    - {say: "order 1042 kaha hai, return policy kya hai", customer: {id: c-17}, has: [In Transit, 15 din]}

- id: a lookup and a cancellation share one proof
  language: hinglish
  messages:
    - {say: "1042 kahan hai aur 1043 cancel kar do", awaiting: verification}
    - {say: "9876543210", has: [In Transit, "#1043"], awaiting: confirmation, tickets: 0}

- id: a person and a lookup in one message
  language: english
  messages:
    - {say: "connect me to an agent and tell me where my order 1042 is", action: escalate, awaiting: verification, tickets: 1}
    - {say: "9876543210", has: [in transit], tickets: 1, ticket: {order: "#1042"}}

- id: a complaint before a remedy is one request
  language: english
  messages:
    - {say: "the mug came cracked and I want my money back", intent: refund_request, awaiting: orderId, tickets: 0}

- id: does not know the number
  language: hinglish
  messages:
    - {say: "mera order kahan hai", awaiting: orderId}
    - {say: "pata nahi", intent: order_status, awaiting: orderId, has: [SMS], tickets: 0}
    - {say: "pata nahi", action: escalate, awaiting: contact, tickets: 1}
    - {say: "pata nahi", intent: order_status, action: escalate, awaiting: nothing, has: [isi chat, TKT-], tickets: 1}

- id: does not know, and asks for a person
  language: english
  messages:
    - {say: "where's my order", awaiting: orderId}
    - {say: "I don't have it, let me talk to a human", action: escalate, tickets: 1}

- id: the offered word gets a person
  language: hindi
  messages:
    - {say: "मेरा पार्सल कहाँ है", awaiting: orderId}
    - {say: "मुझे याद नहीं", awaiting: orderId, has: [एजेंट]}
    - {say: "एजेंट", action: escalate, tickets: 1}

- id: rewording the question is no way round the proof
  language: hinglish
  messages:
    - {say: "order 1042 kaha hai", awaiting: verification}
    - {say: "kab aayega", awaiting: verification}
    - {say: "mera order kidhar hai", action: escalate, lacks: [Transit], tickets: 1}

- id: two unclear replies to a confirmation
  language: english
  messages:
    - {say: "cancel order 1043", customer: {id: c-17}, awaiting: confirmation}
    - {say: "banana", awaiting: confirmation, tickets: 0}
    - {say: "qwrtp", action: escalate, tickets: 1, ticket: {kind: handoff, order: "#1043"}}

- id: digits that are no order number
  language: english
  messages:
    - {say: "7*7", intent: out_of_scope, action: answer, awaiting: nothing}

- id: gibberish twice
  language: english
  messages:
    - {say: "qwrtp zxcvb", intent: out_of_scope, action: answer, tickets: 0}
    - {say: "zxcvb qwrtp", action: escalate, tickets: 1}

- id: out of scope, then a real question
  language: hinglish
  messages:
    - {say: "kal match kaun jeeta", intent: out_of_scope, action: answer}
    - {say: "shipping charge kitna hai", source: faq, has: [₹59]}
    - {say: "aaj mausam kaisa hai", action: answer, tickets: 0}

- id: another language gets no tool
  language: english
  messages:
    - {say: "இன்று வானிலை எப்படி இருக்கிறது", language: other, intent: out_of_scope, action: answer}

- id: signs alone get a reply
  language: english
  messages:
    - {say: "👍", action: answer}
    - {say: "???", action: answer, tickets: 0}

- id: bare answers with nothing pending
  language: hinglish
  messages:
    - {say: "pata nahi", intent: out_of_scope, action: answer, awaiting: nothing}
    - {say: "nahi", intent: out_of_scope, action: answer, awaiting: nothing}
    - {say: "haan kar do", action: answer, awaiting: nothing}
    - {say: "i don't know", intent: out_of_scope, action: answer}
    - {say: "9876543210", intent: out_of_scope, action: answer, tickets: 0}

- id: a bare don't know in Hindi
  language: hindi
  messages:
    - {say: "पता नहीं", intent: out_of_scope, action: answer, awaiting: nothing, tickets: 0}

- id: a short complaint is no bare answer
  language: hinglish
  messages:
    - {say: "mera order nahi mil raha", lacks: [Theek hai]}

- id: the language follows a whole sentence
  language: english
  messages:
    - {say: "where is my order", awaiting: orderId}
    - {say: "mujhe order number nahi mil raha, kahan dekhu", language: hinglish}

- id: ordinary words pass strict mode
  language: english
  settings: {safetyMode: strict}
  messages:
    - {say: "yes", action: answer}
    - {say: "my email is asha@example.com", action: answer}
    - {say: "select size M from the list and update my order", lacks: ["can't help with that message"]}

- id: a blocked message keeps the question open
  language: english
  messages:
    - {say: "where is my order", awaiting: orderId}
    - {say: "'; DROP TABLE orders; --", action: block, awaiting: orderId}
    - {say: "1042", awaiting: verification}

- id: a refund and an arrival in one message
  language: hinglish
  messages:
    - {say: "1042 kab aayega aur order 1044 ka refund chahiye", customer: {id: c-17}, has: [14 March, "#1044"], awaiting: confirmation}

- id: no longer wanted
  language: hinglish
  messages:
    - {say: "mera order kahan hai", awaiting: orderId}
    - {say: "nahi chahiye", awaiting: nothing, tickets: 0}

- id: wait, and then a person
  language: english
  messages:
    - {say: "where is my order", awaiting: orderId}
    - {say: "wait, get me an agent", action: escalate}

- id: a goodbye is not met with a question
  language: english
  messages:
    - {say: "cancel order 1043", customer: {id: c-17}, awaiting: confirmation}
    - {say: "ok bye", awaiting: nothing, tickets: 0}
    - {say: "ok", tickets: 0}

- id: a question comes with the proof
  language: english
  messages:
    - {say: "where is order 1042", awaiting: verification}
    - {say: "9876543210 and what is your return policy?", has: [in transit, 15 days]}

- id: three questions in one message
  language: hinglish
  messages:
    - {say: "return policy kya hai aur COD milta hai kya aur shipping charge kitna hai", has: [15 din, "4,000", ₹59]}

- id: a further order is added, not swapped in
  language: english
  messages:
    - {say: "cancel order 1043", customer: {id: c-17}, awaiting: confirmation}
    - {say: "also cancel 1042", awaiting: confirmation, has: ["#1043"]}
    - {say: "yes", awaiting: confirmation, has: ["#1042"], tickets: 1}
    - {say: "yes", tickets: 2}

- id: a request is no longer wanted
  language: hinglish
  messages:
    - {say: "paisa wapas chahiye", awaiting: orderId}
    - {say: "mujhe refund nahi chahiye ab", awaiting: nothing, has: [aage nahi], tickets: 0}
