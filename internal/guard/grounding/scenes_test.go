package grounding_test

import "strings"

func lines(s string) []string { return strings.Split(strings.TrimSpace(s), "\n") }

var scenes = []scene{
	{
		name: "no evidence",
		backed: lines(`
			Hello! How can I help you today?
			Hi Asha, welcome to Chai Point!
			Thanks for reaching out. Have a great day!
			I'm sorry to hear that your blender stopped working.
			We apologise for the inconvenience.
			Could you share your order number, for example ORD-1042?
			Please share the 10-digit phone number or e-mail on the order.
			Sorry, I didn't understand that. Could you rephrase?
			I can help with orders, returns and refunds.
			Let me know if you need anything else.
			Shall I raise a refund request for this order?
			Was your order delivered?
			Did you use net banking?
			Have you ever reset your password?
			Please hold on while I check.
			No problem, happy to help!
			Namaste! Main aapki kya madad kar sakta hoon?
			Kripya apna order number batayein.
			Asuvidha ke liye maafi chahte hain.
			नमस्ते! मैं आपकी क्या मदद कर सकता हूँ?
			कृपया अपना ऑर्डर नंबर बताइए।
			हमें खेद है। धन्यवाद!
			👍`),
		invented: lines(`
			Your order will arrive soon.
			Yes, you can.
			Sorry, we don't ship to Nepal.
			Sorry we do not ship to Nepal.
			Would you like a 20% discount?
			Shall I send you a free replacement?
			Would you like a full refund?
			Did you know that we ship worldwide?
			Can you wait two days?
			Are you a fan of cricket?
			Your order has shipped, anything else?
			Our team will contact you.
			Thanks for waiting, your refund has been approved.
			Kya aap 500 rupaye ka voucher lenge?
			आपका पैसा कल वापस आ जाएगा।`),
	},
	{
		name: "returns",
		evidence: []string{
			"You can return items within 7 days of delivery if they are unused. Sale items cannot be returned.",
			"Refunds are credited to the original payment method within 5-7 business days.",
		},
		backed: lines(`
			Unused items can be returned within seven days of delivery.
			Sure! Returns are accepted within a week of delivery, as long as the item is not used.
			We don't accept returns on sale items.
			Sale items are non-returnable.
			Refunds go to the original payment method.
			Your refund will reach your original payment method in 5 to 7 working days.
			You get your money back within 7 business days.
			Unused items can be returned within 7 days, and refunds take five to seven business days.
			Unused items 7 din ke andar return kar sakte hain.
			Sale items return nahi ho sakte.`),
		invented: lines(`
			You can return items within 30 days of delivery if they are unused.
			You can return items within 7 weeks of delivery if they are unused.
			You can return items after 7 days of delivery if they are unused.
			You can return items within 7 days of delivery.
			You can return items if they are unused.
			You can return items within 7 days of delivery if they are used.
			You cannot return items within 7 days of delivery if they are unused.
			Sale items can be returned.
			Sale items return ho sakte hain.
			Refunds are credited within 5 business days.
			Refunds are credited within 5-7 hours.
			Refunds are credited instantly.
			Your refund has been credited.
			Sale items cannot be returned, and our stylists visit your home.`),
	},
	{
		name: "shipping",
		evidence: []string{
			"Standard delivery takes 5 days and express takes 2 days. Shipping is free on orders above ₹1,499.",
			"Gift wrap costs Rs. 49. Cash on delivery is available only in metro cities. We do not ship to Nepal, Bhutan or Dubai.",
		},
		backed: lines(`
			Express delivery takes two days.
			Express orders arrive in 48 hours.
			Delivery takes 5 days.
			Orders over Rs 1499 ship free of charge.
			Gift wrapping is forty-nine rupees.
			Gift wrap is available for INR 49.00.
			We offer COD in metro cities only.
			Sorry, we don't deliver to Bhutan.
			1499 rupaye se upar ke orders par shipping free hai.
			एक्सप्रेस डिलीवरी में २ दिन लगते हैं।`),
		invented: lines(`
			Express delivery takes 5 days.
			Standard delivery takes 2 days.
			Shipping is free.
			Shipping is free on orders below ₹1,499.
			Shipping is free on orders above ₹49.
			Gift wrap costs $49.
			Gift wrap is free.
			Cash on delivery is available.
			Cash on delivery is available in all cities.
			We ship to Bhutan.
			We do not ship to Canada.`),
	},
	{
		name: "contact and care",
		evidence: []string{
			"Write to care@chai.example or call +91 98765 43210, Monday to Saturday, 9 am to 6 pm. " +
				"Track parcels at https://chai.example/track. The kurta is made of cotton. Do not bleach. " +
				"Orders can be cancelled before they are shipped. All items can be exchanged except innerwear.",
		},
		backed: lines(`
			You can email Care@Chai.example.
			Call us on 9876543210 between 9am and 18:00.
			Track your parcel at www.chai.example/track/.
			It's a cotton kurta.
			You can cancel an order if it has not shipped.
			Innerwear cannot be exchanged.`),
		invented: lines(`
			Write to help@chai.example.
			Call +91 98765 43211.
			Call us Monday to Sunday.
			Call us from 9 am to 8 pm.
			Track parcels at https://chai.example/orders.
			The kurta is made of silk.
			You can bleach the kurta.
			Orders can be cancelled.
			Orders can be cancelled after they are shipped.
			Your order has been cancelled.
			Innerwear can be exchanged.
			All items can be exchanged.`),
	},
	{
		name: "warranty and payment",
		evidence: []string{
			"All mixers come with a 2-year warranty. The warranty does not cover physical damage.",
			"We accept UPI, credit cards and net banking. EMI is available on orders of ₹3,000 or more.",
			"If your parcel arrives damaged, send us a photo within 48 hours and we will replace it at no cost.",
			"You can change the delivery address until the order is dispatched.",
			"Our support team is available from 10 AM to 7 PM on weekdays.",
			"Use code WELCOME10 to get 10% off your first order.",
			"We do not charge for exchanges. Gift cards never expire.",
		},
		backed: lines(`
			Every mixer has a two-year warranty.
			Your mixer is covered by a warranty for 24 months.
			Unfortunately, physical damage isn't covered under the warranty.
			I'm afraid the warranty doesn't cover physical damage.
			You can pay by UPI, credit card or net banking.
			Yes, we take UPI.
			Good news, we take UPI.
			Definitely, we accept credit cards.
			You could pay by net banking.
			You would need to change the delivery address before dispatch.
			You can choose EMI if your order is at least Rs 3000.
			If the parcel is damaged, just share a photo within 2 days and we'll send a free replacement.
			The delivery address can be updated before dispatch.
			You can reach our support team between 10am and 7pm on weekdays.
			Enter WELCOME10 for a ten percent discount on your first order.
			Exchanges are free.
			Gift cards don't expire.
			Mixer par 2 saal ki warranty milti hai.
			Aap UPI ya credit card se payment kar sakte hain.`),
		invented: lines(`
			All mixers come with a 2-month warranty.
			All mixers come with a lifetime warranty.
			The warranty covers physical damage.
			We accept UPI, credit cards and PayPal.
			We accept UPI, credit cards, net banking and bitcoin.
			We don't accept UPI.
			EMI is available on all orders.
			We will replace it at no cost.
			You can change the delivery address at any time.
			Our support team is available 24/7.
			Our support team is available from 10 AM to 7 PM on weekends.
			Use code WELCOME20 to get 10% off your first order.
			Use code WELCOME10 to get 10% off every order.
			We charge for exchanges.
			Gift cards expire.
			Net banking is really the best.
			I use this mixer myself.`),
	},
	{
		name: "Hindi",
		evidence: []string{
			"अगर सामान इस्तेमाल नहीं हुआ है तो आप 10 दिन के अंदर वापस कर सकते हैं। नेपाल में डिलीवरी उपलब्ध नहीं है।",
			"COD sirf Delhi mein milta hai. Refund 5 se 7 din mein aa jata hai.",
		},
		backed: lines(`
			नेपाल में डिलीवरी नहीं होती।
			सामान इस्तेमाल नहीं हुआ हो तो दस दिन के अंदर वापस कर सकते हैं।
			Refund 5-7 din mein mil jayega.
			Delhi mein COD milta hai.`),
		invented: lines(`
			नेपाल में डिलीवरी उपलब्ध है।
			आप 10 दिन के अंदर वापस कर सकते हैं।
			Refund do din mein aa jata hai.
			COD milta hai.
			COD Mumbai mein milta hai.`),
	},
	orders("JSON", `{"orders":[
		{"orderId":"ORD-123","status":"in_transit","carrier":"Delhivery","trackingNumber":"DL900","orderDate":"2026-03-01",
		 "estimatedDelivery":"2026-03-05","total":1299.00,"shippingFee":49,"currency":"INR","returnable":false,"deliveredAt":null},
		{"orderId":"ORD-456","status":"Delivered","trackingNumber":"DL901","total":500}]}`),
	orders("lines", `order_id: ORD-123
		status: In Transit
		carrier: Delhivery
		trackingNumber: DL900
		orderDate: 01/03/2026
		eta: 5 Mar 2026
		total: ₹1299
		shipping fee: ₹49
		returnable: no
		order_id: ORD-456
		status: delivered
		trackingNumber: DL901
		total: ₹500`),
	orders("prose", `Order ORD-123 was placed on 1 March 2026 and is in transit with Delhivery, tracking number DL900.
		It will arrive on 5 March 2026. The total is ₹1,299 and the shipping fee is ₹49. It cannot be returned.
		Order ORD-456 (tracking number DL901, total ₹500) was delivered.`),
}

// orders is the same two orders in each form that a tool may give them.
func orders(form, evidence string) scene {
	return scene{
		name:     "orders as " + form,
		evidence: []string{evidence},
		backed: lines(`
			Your order ORD-123 is in transit and should arrive by March 5th.
			Good news! Order #123 is on its way with Delhivery. It is expected on Thursday, 05/03/2026.
			ORD-123 has not been delivered yet.
			ORD-123 is in transit, and ORD-456 has been delivered.
			The total for ord 123 is Rs. 1,299.
			The tracking number for ORD-456 is DL901.
			ORD-123 cannot be returned.
			Aapka order ORD-123 raaste mein hai aur 5 March tak aa jayega.
			आपका ऑर्डर ORD-456 डिलीवर हो चुका है।`),
		invented: lines(`
			Your order ORD-124 is in transit.
			Your order ORD-123 has been delivered.
			I found ORD-123. It was delivered.
			ORD-123 and ORD-456 are delivered.
			ORD-123 is out for delivery.
			ORD-123 has not shipped.
			ORD-456 has not been delivered.
			ORD-123 will arrive on 6 March.
			ORD-123 will arrive on 1 March.
			ORD-123 will arrive on 5 March 2027.
			ORD-123 will arrive tomorrow.
			The total for ORD-123 is ₹500.
			The total for ORD-123 is ₹49.
			The total for ORD-123 is $1,299.
			The tracking number for ORD-123 is DL901.
			ORD-123 is in transit with BlueDart.
			ORD-123 can be returned.`),
	}
}
