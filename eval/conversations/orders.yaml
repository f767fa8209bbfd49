# Finding an order, remembering it and turning to another.

name: Orders
setup: {faqs: faqs.csv, orders: orders.csv}
evaluators: [{type: intent_match}, {type: action_match}, {type: reply_match}, {type: ticket_match}]
thresholds: {intent_match: 1, action_match: 1, reply_match: 1, ticket_match: 1}

cases:
- id: asks for the order, then for proof
  language: english
  messages:
    - {say: "hey where's my order", intent: order_status, action: tool_call, awaiting: orderId}
    - {say: "1042", intent: order_status, awaiting: verification, lacks: [transit, Kite]}
    - {say: "098765 43210", intent: order_status, source: tool, awaiting: nothing, has: [in transit, KC771042], tickets: 0}

- id: remembers the order, and forgets it for another
  language: hinglish
  messages:
    - {say: "bhai mera order kidhar h abhi tk nhi aaya", intent: order_status, awaiting: orderId}
    - {say: "#1042", awaiting: verification}
    - {say: "my email is Asha@Example.com", source: tool, has: [In Transit]}
    - {say: "aur kab aayega?", source: tool, has: [14 March 2031]}
    - {say: "dusra order", awaiting: orderId, lacks: [Transit]}
    - {say: "1043", source: tool, has: [Processing], tickets: 0}

- id: a lookup in Hindi, with Devanagari digits
  language: hindi
  messages:
    - {say: "मेरा ऑर्डर कहाँ है", intent: order_status, action: tool_call, awaiting: orderId}
    - {say: "१०४२", awaiting: verification}
    - {say: "मेरा फोन नंबर 9876543210 है", intent: order_status, source: tool, has: [रास्ते में]}
    - {say: "कब तक आएगा?", source: tool, has: [14 मार्च 2031]}
    - {say: "और दूसरा ऑर्डर?", awaiting: orderId}
    - {say: "1044", has: [डिलीवर हो चुका]}

- id: number and proof in the first message
  language: english
  messages:
    - {say: "can u check status of ord 12345, my number is 91234 56780", source: tool, has: [out for delivery]}

- id: a marketplace number and a foreign phone
  language: english
  messages:
    - {say: "track 403-1234567 pls", awaiting: verification}
    - {say: "+44 7700 900123", source: tool, has: [shipped, HP534567]}

- id: the phone comes before the number
  language: hinglish
  messages:
    - {say: "order ka status batao", awaiting: orderId}
    - {say: "9876543210", intent: order_status, awaiting: orderId}
    - {say: "order no 1042 hai", source: tool, has: [In Transit]}

- id: a number with a remark is an order
  language: english
  settings: {safetyMode: strict}
  messages:
    - {say: "12345 -- that's my order number", intent: order_status, action: tool_call, awaiting: verification}
    - {say: "my email is ravi@example.com", source: tool, has: [out for delivery]}

- id: two orders in one question
  language: english
  messages:
    - {say: "where are my orders 1042 and 1043?", awaiting: verification}
    - {say: "asha@example.com", has: [in transit, processing], awaiting: nothing}

- id: a list of orders as the answer
  language: hinglish
  messages:
    - {say: "mere orders ka kya status hai", customer: {id: c-17}, awaiting: orderId}
    - {say: "1042, 1043 aur 1044", has: [In Transit, Processing, Delivered]}

- id: a bare number repeats the last question
  language: english
  messages:
    - {say: "where is order 1042", customer: {phone: "9876543210"}, has: [in transit]}
    - {say: "and 1044?", intent: order_status, has: [delivered], lacks: [transit]}

- id: a delivery question becomes a lookup
  language: english
  messages:
    - {say: "when will order 1043 arrive", awaiting: verification}
    - {say: "its 9876543210", has: [processing, "don't have a delivery date"]}

- id: a pin code or an amount is no order
  language: english
  messages:
    - {say: "where is my order, I paid rs 2499 on 12/03", awaiting: orderId}
    - {say: "pincode 560001", awaiting: orderId}

- id: the status of a refund
  language: hinglish
  messages:
    - {say: "mera refund abhi tak nahi aaya order 1045", intent: refund_status, awaiting: verification}
    - {say: "9876543210", has: [Refund Initiated, "1299"], tickets: 0}

- id: no refund on the order, so a person is offered
  language: english
  messages:
    - {say: "what's the status of my refund for order 1044", customer: {id: c-17}, has: ["can't see a refund"], awaiting: handoff, tickets: 0}
    - {say: "yes please do that", action: escalate, tickets: 1, ticket: {order: "#1044"}}

- id: a mistyped number is corrected after it fails
  language: english
  messages:
    - {say: "where is order 1024", awaiting: verification}
    - {say: "9876543210", awaiting: verification, has: ["couldn't find"]}
    - {say: "oops typo, it should be 1042", has: [in transit], tickets: 0}

- id: a number is corrected before the proof
  language: hinglish
  messages:
    - {say: "order 1043 kahan pahuncha", awaiting: verification}
    - {say: "sorry 1043 nahi 1042", awaiting: verification}
    - {say: "9876543210", has: [In Transit], lacks: [Processing]}

- id: part of a phone number is no correction
  language: english
  messages:
    - {say: "where is order 1042", awaiting: verification}
    - {say: "98765432", awaiting: verification, has: [full phone]}
    - {say: "9876543210", has: [in transit]}

- id: the customer needs a moment
  language: hinglish
  messages:
    - {say: "mera parcel kaha hai", awaiting: orderId}
    - {say: "ek min", awaiting: orderId}
    - {say: "ruko dekhta hu", awaiting: orderId, tickets: 0}
    - {say: "1042", awaiting: verification}

- id: the order answers for itself, and the FAQ for the rule
  language: hinglish
  messages:
    - {say: "order 1042 kahan hai", customer: {id: c-17}}
    - {say: "kaunsa courier hai", source: tool, has: [Kite Courier]}
    - {say: "delivery kitne din me hoti hai generally", source: faq, has: [3 se 6]}

- id: a greeting with an order number is no small talk
  language: english
  messages:
    - {say: "hi can u chk ORD-12345", intent: order_status, awaiting: verification}
    - {say: "ravi at example dot com", has: [out for delivery]}

- id: a greeting that asks to check a number
  language: hinglish
  messages:
    - {say: "hii 1042 check karo", intent: order_status, awaiting: verification}

- id: an order number that looks like a phone
  language: english
  messages:
    - {say: "where is my order", awaiting: orderId}
    - {say: "7012345678", has: ["put # before it"], awaiting: orderId}
    - {say: "#7012345678", awaiting: verification}
