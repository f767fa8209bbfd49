# The intents of the store template. Their examples are in nlu/corpus/intents.
# Nothing here states a fact about any one store.

- name: greeting
  action: answer
  faq: never
  reply:
    english: "Hello! How can I help you today?"
    hinglish: "Namaste! Bataiye, aapki kya madad karoon?"
    hindi: "नमस्ते! बताइए, आपकी क्या मदद करूँ?"

- name: thanks
  action: answer
  faq: never
  reply:
    english: "You're welcome! Have a good day."
    hinglish: "Dhanyavaad! Aapka din shubh ho."
    hindi: "धन्यवाद! आपका दिन शुभ हो।"

- name: out_of_scope
  action: answer
  faq: first
  reply:
    english: "Sorry, I can't help with that. Would you like help with an order, a delivery, a return or a refund?"
    hinglish: "Maaf kijiye, isme madad nahi ho payegi. Kya aapko order, delivery, return ya refund mein madad chahiye?"
    hindi: "क्षमा करें, मैं इसमें मदद नहीं कर सकता। स्टोर या अपने ऑर्डर के बारे में आप क्या जानना चाहेंगे?"

- name: faq_query
  action: answer
  faq: first

- name: shipping_query
  label: { english: Delivery time, hinglish: Delivery kab hogi, hindi: डिलीवरी का समय }
  action: answer
  faq: first
  report: arrival
  reply:
    english: "Are you asking about an order that you have placed? What is its number?"
    hinglish: "Kya aap apne kisi order ke baare mein pooch rahe hain? Uska order number kya hai?"
    hindi: "क्या आप अपने किसी ऑर्डर के बारे में पूछ रहे हैं? उसका ऑर्डर नंबर क्या है?"

- name: order_status
  label: { english: Track my order, hinglish: Order track karna, hindi: ऑर्डर ट्रैक करना }
  action: tool_call
  faq: general
  tool: order_lookup
  inputs: [{ name: orderId, kind: order }]
  report: status

- name: refund_status
  label: { english: Status of my refund, hinglish: Refund ka status, hindi: रिफ़ंड की स्थिति }
  action: tool_call
  faq: general
  tool: order_lookup
  inputs: [{ name: orderId, kind: order }]
  report: refund

- name: refund_request
  label: { english: Refund, hinglish: Refund, hindi: रिफ़ंड }
  action: tool_call
  faq: general
  tool: create_ticket
  inputs: [{ name: orderId, kind: order }]
  confirm: true
  actionWords: [refund, refunded, money back, paisa wapas, paise wapas, paise vapas, रिफंड, रिफ़ंड, पैसा वापस, पैसे वापस]

- name: cancel_order
  label: { english: Cancel the order, hinglish: Order cancel karna, hindi: ऑर्डर रद्द करना }
  action: tool_call
  faq: general
  tool: create_ticket
  inputs: [{ name: orderId, kind: order }]
  confirm: true
  actionWords: [cancel, cancle, cancelled, canceled, cancellation, radd, कैंसिल, कैंसल, कैन्सल, रद्द]
  priority: high

- name: return_exchange
  label: { english: Return or exchange, hinglish: Return ya exchange, hindi: रिटर्न या एक्सचेंज }
  action: tool_call
  faq: general
  tool: create_ticket
  inputs: [{ name: orderId, kind: order }]
  confirm: true
  actionWords: [return, exchange, replace, replacement, रिटर्न, एक्सचेंज, रिप्लेस, रिप्लेसमेंट]

- name: address_change
  label: { english: Change the address or phone, hinglish: Address ya phone badalna, hindi: पता या फ़ोन बदलना }
  action: tool_call
  faq: general
  tool: create_ticket
  inputs:
    - { name: orderId, kind: order }
    - name: newAddress
      kind: text
      prompt:
        english: "What is the new address or phone number?"
        hinglish: "Naya address ya phone number kya hai?"
        hindi: "नया पता या फ़ोन नंबर क्या है?"
  confirm: true
  actionWords: [change, address, चेंज, पता, एड्रेस]
  priority: high

- name: ticket_creation
  label: { english: Open a ticket, hinglish: Ticket kholna, hindi: टिकट खोलना }
  action: tool_call
  faq: general
  tool: create_ticket
  actionWords: [ticket, टिकट]

- name: complaint
  label: { english: Report a problem, hinglish: Shikayat karna, hindi: शिकायत करना }
  action: escalate
  faq: general
  priority: high
  reply: &sorry
    english: "I'm sorry about that."
    hinglish: "Iske liye maaf kijiye."
    hindi: "इसके लिए क्षमा करें।"

- name: payment_query
  label: { english: A payment problem, hinglish: Payment mein dikkat, hindi: भुगतान में दिक्कत }
  action: escalate
  faq: general
  priority: high
  reply: *sorry

- name: product_query
  label: { english: A question about a product, hinglish: Product ke baare mein sawal, hindi: प्रोडक्ट के बारे में सवाल }
  action: escalate
  faq: first

- name: abusive_language
  action: escalate
  faq: never
  reply: *sorry

- name: human_request
  label: { english: Talk to a person, hinglish: Kisi se baat karna, hindi: किसी से बात करना }
  action: escalate
  faq: never
