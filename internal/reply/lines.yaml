# The bot's own sentences. An agent's `replies` setting overrides any of them.
# They say what the bot did or needs, and state nothing about the store.

acknowledge:
  english: "Okay. What can I help you with?"
  hinglish: "Theek hai. Bataiye, aapki kya madad karoon?"
  hindi: "ठीक है। बताइए, आपकी क्या मदद करूँ?"
closing:
  english: "Okay. Write to me whenever you need help."
  hinglish: "Theek hai. Jab bhi madad chahiye, yahan likhiye."
  hindi: "ठीक है। जब भी मदद चाहिए, यहाँ लिखिए।"
blocked:
  english: "Sorry, I can't help with that message. Please rephrase it, and leave out card numbers, passwords and OTPs."
  hinglish: "Maaf kijiye, is message mein madad nahi ho payegi. Kripya doosre shabdon mein likhiye, aur card number, password ya OTP na bhejiye."
  hindi: "क्षमा करें, इस संदेश में मदद नहीं हो पाएगी। कृपया दूसरे शब्दों में लिखें, और कार्ड नंबर, पासवर्ड या OTP न भेजें।"
outOfScope:
  english: "Sorry, I can't help with that. What would you like to know about the store or your order?"
  hinglish: "Maaf kijiye, isme madad nahi ho payegi. Store ya apne order ke baare mein aap kya jaanna chahenge?"
  hindi: "क्षमा करें, इसमें मदद नहीं हो पाएगी। स्टोर या अपने ऑर्डर के बारे में आप क्या जानना चाहेंगे?"
clarify:
  english: "Sorry, I'm not sure I understood. Could you say it another way?"
  hinglish: "Maaf kijiye, baat poori samajh nahi aayi. Kya aap doosre tareeke se bata sakte hain?"
  hindi: "क्षमा करें, बात पूरी समझ नहीं आई। क्या आप दूसरे तरीके से बता सकते हैं?"
didYouMean:
  english: "Did you mean one of these?"
  hinglish: "Kya aapka matlab inmein se kuch hai?"
  hindi: "क्या आपका मतलब इनमें से कुछ है?"
whichOne:
  english: "Which one? Please send its number."
  hinglish: "Kaun sa? Kripya uska number likhiye."
  hindi: "कौन सा? कृपया उसका नंबर लिखें।"
noAnswer:
  english: "Sorry, I don't have an answer to that."
  hinglish: "Maaf kijiye, iska jawab mere paas nahi hai."
  hindi: "क्षमा करें, इसका जवाब मेरे पास नहीं है।"
offerPerson:
  english: "Shall I pass this to our team?"
  hinglish: "Kya ise hamari team ko bhej doon?"
  hindi: "क्या इसे हमारी टीम को भेज दूँ?"
askMore:
  english: "Please tell me more about what you'd like to know. I haven't filed anything yet."
  hinglish: "Thoda aur bataiye ki aap kya jaanna chahte hain. Abhi tak koi request darj nahi ki hai."
  hindi: "थोड़ा और बताइए कि आप क्या जानना चाहते हैं। अभी तक कोई अनुरोध दर्ज नहीं किया है।"

askOrder:
  english: "What is your order number?"
  hinglish: "Aapka order number kya hai?"
  hindi: "आपका ऑर्डर नंबर क्या है?"
askOrderAgain:
  english: "I need the order number for this. Could you look for it in your order e-mail or SMS? Or say \"agent\" and I'll get a person."
  hinglish: "Iske liye order number chahiye. Kya aap order ke e-mail ya SMS mein dekh sakte hain? Ya \"agent\" likhiye, hamari team madad karegi."
  hindi: "इसके लिए ऑर्डर नंबर चाहिए। क्या आप ऑर्डर के ई-मेल या SMS में देख सकते हैं? या \"एजेंट\" लिखें, हमारी टीम मदद करेगी।"
markOrder:
  english: "That looks like a phone number. If it is your order's number, put # before it."
  hinglish: "Ye phone number jaisa lagta hai. Agar ye order number hai, to iske aage # lagaiye."
  hindi: "यह फ़ोन नंबर जैसा लगता है। अगर यह ऑर्डर नंबर है, तो इसके आगे # लगाइए।"
askProof:
  english: "To keep your order private, please share the phone number or e-mail address that is on it."
  hinglish: "Aapke order ki suraksha ke liye, kripya order par diya gaya phone number ya e-mail bataiye."
  hindi: "आपके ऑर्डर की सुरक्षा के लिए, कृपया ऑर्डर पर दिया गया फ़ोन नंबर या ई-मेल बताइए।"
askProofAgain:
  english: "I need the full phone number or e-mail address on the order; either will do. Or say \"agent\" and I'll get a person."
  hinglish: "Order par diya gaya poora phone number ya e-mail chahiye, koi bhi ek chalega. Ya \"agent\" likhiye, hamari team madad karegi."
  hindi: "ऑर्डर पर दिया गया पूरा फ़ोन नंबर या ई-मेल चाहिए, कोई भी एक चलेगा। या \"एजेंट\" लिखें, हमारी टीम मदद करेगी।"
takeYourTime:
  english: "Take your time."
  hinglish: "Koi jaldi nahi hai."
  hindi: "कोई जल्दी नहीं है।"
noMatch:
  english: "I couldn't find an order with that number and those details. Could you check the order number, or try the other phone or e-mail on it?"
  hinglish: "Is number aur in details se koi order nahi mila. Kya aap order number check kar sakte hain, ya order par diya doosra phone ya e-mail bata sakte hain?"
  hindi: "इस नंबर और इन विवरणों से कोई ऑर्डर नहीं मिला। क्या आप ऑर्डर नंबर जाँच सकते हैं, या ऑर्डर पर दिया दूसरा फ़ोन या ई-मेल बता सकते हैं?"
cannotVerify:
  english: "I couldn't match those details to an order."
  hinglish: "Ye details kisi order se match nahi ho payin."
  hindi: "ये विवरण किसी ऑर्डर से नहीं मिल पाए।"
cannotCheck:
  english: "Sorry, I can't check right now."
  hinglish: "Maaf kijiye, abhi check nahi ho pa raha hai."
  hindi: "क्षमा करें, अभी जाँच नहीं हो पा रही है।"
notUnderstood:
  english: "Sorry, I didn't get that."
  hinglish: "Maaf kijiye, samajh nahi aaya."
  hindi: "क्षमा करें, समझ नहीं आया।"
yesOrNo:
  english: "I need a clear yes or no."
  hinglish: "Kripya saaf haan ya nahi likhiye."
  hindi: "कृपया साफ़ हाँ या नहीं लिखें।"
confirm:
  english: "Shall I go ahead with this: {request}? (yes / no)"
  hinglish: "Kya ise aage badha doon: {request}? (haan / nahi)"
  hindi: "क्या इसे आगे बढ़ा दूँ: {request}? (हाँ / नहीं)"
confirmOrder:
  english: "Shall I send this request for order {order} to our team: {request}? (yes / no)"
  hinglish: "Kya order {order} ke liye ye request hamari team ko bhej doon: {request}? (haan / nahi)"
  hindi: "क्या ऑर्डर {order} के लिए यह अनुरोध हमारी टीम को भेज दूँ: {request}? (हाँ / नहीं)"
dropped:
  english: "Okay, I won't go ahead with that."
  hinglish: "Theek hai, ise aage nahi badhaya jayega."
  hindi: "ठीक है, इसे आगे नहीं बढ़ाया जाएगा।"
ifFiled:
  english: "If you asked for it in an earlier chat, say \"agent\" so that our team hears of this."
  hinglish: "Agar aapne pehle kisi chat mein ye request ki thi, to \"agent\" likhiye taaki hamari team ko pata chale."
  hindi: "अगर आपने पहले किसी चैट में यह अनुरोध किया था, तो \"एजेंट\" लिखें ताकि हमारी टीम को पता चले।"
askInstead:
  english: "What would you like instead?"
  hinglish: "Iski jagah aap kya chahenge?"
  hindi: "इसकी जगह आप क्या चाहेंगे?"
withdrawn:
  english: "I've told our team that you no longer want the request in ticket {ticket}."
  hinglish: "Hamari team ko bata diya hai ki aap ticket {ticket} wali request ab nahi chahte."
  hindi: "हमारी टीम को बता दिया है कि आप टिकट {ticket} वाला अनुरोध अब नहीं चाहते।"

orderIs:
  english: "Your order {order} is {status}."
  hinglish: "Aapka order {order} abhi {status} hai."
  hindi: "आपका ऑर्डर {order} {status}।"
orderStatus:
  english: "The status of your order {order} is: {status}."
  hinglish: "Aapke order {order} ka status hai: {status}."
  hindi: "आपके ऑर्डर {order} की स्थिति: {status}।"
orderEta:
  english: "Expected delivery: {eta}."
  hinglish: "Delivery ka anumaan: {eta}."
  hindi: "अनुमानित डिलीवरी: {eta}।"
orderNoEta:
  english: "I don't have a delivery date for it."
  hinglish: "Iski delivery date mere paas nahi hai."
  hindi: "इसकी डिलीवरी की तारीख मेरे पास नहीं है।"
orderCarrier:
  english: "Courier: {carrier}."
  hinglish: "Courier: {carrier}."
  hindi: "कूरियर: {carrier}।"
orderTracking:
  english: "Tracking number: {tracking}."
  hinglish: "Tracking number: {tracking}."
  hindi: "ट्रैकिंग नंबर: {tracking}।"
orderLink:
  english: "Track it here: {link}"
  hinglish: "Yahan track kijiye: {link}"
  hindi: "यहाँ ट्रैक करें: {link}"
refundStatus:
  english: "The refund status of order {order} is: {status}."
  hinglish: "Order {order} ke refund ka status hai: {status}."
  hindi: "ऑर्डर {order} के रिफ़ंड की स्थिति: {status}।"
refundAmount:
  english: "Amount: {amount}."
  hinglish: "Rakam: {amount}."
  hindi: "राशि: {amount}।"
refundNone:
  english: "I can't see a refund on it."
  hinglish: "Is par mujhe koi refund nahi dikh raha."
  hindi: "इस पर मुझे कोई रिफ़ंड नहीं दिख रहा।"
filed:
  english: "I've recorded your request as ticket {ticket} for our team to review."
  hinglish: "Aapki request ticket {ticket} ke roop mein darj ho gayi hai, hamari team ise dekhegi."
  hindi: "आपका अनुरोध टिकट {ticket} के रूप में दर्ज हो गया है, हमारी टीम इसे देखेगी।"
alreadyFiled:
  english: "This request is already with our team as ticket {ticket}."
  hinglish: "Ye request pehle se ticket {ticket} ke roop mein hamari team ke paas hai."
  hindi: "यह अनुरोध पहले से टिकट {ticket} के रूप में हमारी टीम के पास है।"
orderTicket:
  english: "Your request about this order is with our team as ticket {ticket}."
  hinglish: "Is order ke baare mein aapki request ticket {ticket} ke roop mein hamari team ke paas hai."
  hindi: "इस ऑर्डर के बारे में आपका अनुरोध टिकट {ticket} के रूप में हमारी टीम के पास है।"
revised:
  english: "I've put these details on your earlier request, ticket {ticket}."
  hinglish: "Ye details aapki pehle wali request, ticket {ticket}, mein daal di hain."
  hindi: "ये विवरण आपके पहले वाले अनुरोध, टिकट {ticket}, में डाल दिए हैं।"
toolDone:
  english: "That's done."
  hinglish: "Ye ho gaya hai."
  hindi: "यह हो गया है।"
toolNotFound:
  english: "I couldn't find anything for those details."
  hinglish: "In details ke liye kuch nahi mila."
  hindi: "इन विवरणों के लिए कुछ नहीं मिला।"
toolSkipped:
  english: "This is a test chat, so nothing was sent."
  hinglish: "Ye test chat hai, isliye kuch bheja nahi gaya."
  hindi: "यह टेस्ट चैट है, इसलिए कुछ भेजा नहीं गया।"

handedOver:
  english: "I've passed this to our team. Your ticket number is {ticket}."
  hinglish: "Ise hamari team ko bhej diya hai. Aapka ticket number {ticket} hai."
  hindi: "इसे हमारी टीम को भेज दिया है। आपका टिकट नंबर {ticket} है।"
stillWaiting:
  english: "I've added this to your ticket {ticket}, which is with our team."
  hinglish: "Ise aapke ticket {ticket} mein jod diya hai, jo hamari team ke paas hai."
  hindi: "इसे आपके टिकट {ticket} में जोड़ दिया है, जो हमारी टीम के पास है।"
officeClosed:
  english: "They are away now and back on {opening}."
  hinglish: "Team abhi available nahi hai, {opening} ko wapas aayegi."
  hindi: "टीम अभी उपलब्ध नहीं है, {opening} को वापस आएगी।"
askContact:
  english: "What phone number or e-mail address can they reach you on?"
  hinglish: "Team aapse kis phone number ya e-mail par sampark kare?"
  hindi: "टीम आपसे किस फ़ोन नंबर या ई-मेल पर संपर्क करे?"
contactNoted:
  english: "Thank you. I've added that to ticket {ticket}."
  hinglish: "Dhanyavaad. Ise ticket {ticket} mein jod diya hai."
  hindi: "धन्यवाद। इसे टिकट {ticket} में जोड़ दिया है।"
replyHere:
  english: "Okay. Our team will reply here in this chat, under ticket {ticket}."
  hinglish: "Theek hai. Hamari team isi chat mein, ticket {ticket} ke tahat jawab degi."
  hindi: "ठीक है। हमारी टीम इसी चैट में, टिकट {ticket} के तहत जवाब देगी।"
refuse:
  english: "I can't respond to that message."
  hinglish: "Is message ka jawab nahi diya ja sakta."
  hindi: "इस संदेश का जवाब नहीं दिया जा सकता।"
cannotDo:
  english: "I can't complete that by myself."
  hinglish: "Ye kaam mere se seedhe nahi ho sakta."
  hindi: "यह काम मुझसे सीधे नहीं हो सकता।"

underReview:
  english: "That needs a check by our team, so it is under review. I'll tell you the outcome in this chat."
  hinglish: "Iske liye hamari team ki manzoori chahiye, isliye ye review mein hai. Nateeja isi chat mein bataya jayega."
  hindi: "इसके लिए हमारी टीम की मंज़ूरी चाहिए, इसलिए इसकी समीक्षा हो रही है। नतीजा इसी चैट में बताया जाएगा।"
reviewApproved:
  english: "Our team has approved your request."
  hinglish: "Hamari team ne aapki request manzoor kar di hai."
  hindi: "हमारी टीम ने आपका अनुरोध मंज़ूर कर दिया है।"
reviewRejected:
  english: "Sorry, our team could not approve your request. You can ask me for a person to talk it over."
  hinglish: "Maaf kijiye, hamari team aapki request manzoor nahi kar saki. Aap chahein to team se baat karne ko keh sakte hain."
  hindi: "क्षमा करें, हमारी टीम आपका अनुरोध मंज़ूर नहीं कर सकी। आप चाहें तो टीम से बात करने को कह सकते हैं।"
reviewExpired:
  english: "Sorry, your request was not reviewed in time, so nothing was done. You can ask again, or ask me for a person."
  hinglish: "Maaf kijiye, aapki request samay par review nahi hui, isliye kuch nahi kiya gaya. Aap dobara keh sakte hain, ya team se baat kar sakte hain."
  hindi: "क्षमा करें, आपके अनुरोध की समय पर समीक्षा नहीं हुई, इसलिए कुछ नहीं किया गया। आप दोबारा कह सकते हैं, या टीम से बात कर सकते हैं।"
reviewFailed:
  english: "Your request was approved, but it could not be carried out. Please ask me for a person."
  hinglish: "Aapki request manzoor hui, lekin poori nahi ho saki. Kripya team se baat karne ko kahiye."
  hindi: "आपका अनुरोध मंज़ूर हुआ, लेकिन पूरा नहीं हो सका। कृपया टीम से बात करने को कहें।"
reviewUnknown:
  english: "Your request was approved, but I can't confirm that it went through. Please ask me for a person before you try again."
  hinglish: "Aapki request manzoor hui, lekin ye pakka nahi hai ki wo poori hui. Dobara koshish karne se pehle kripya team se baat karne ko kahiye."
  hindi: "आपका अनुरोध मंज़ूर हुआ, लेकिन यह पक्का नहीं है कि वह पूरा हुआ। दोबारा कोशिश करने से पहले कृपया टीम से बात करने को कहें।"
