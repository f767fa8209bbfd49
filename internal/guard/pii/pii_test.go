package pii_test

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"sahayak/internal/guard/pii"
	"sahayak/internal/nlu/text"
)

var masked = map[string]string{
	"4111111111111111":                            "[CARD]",
	"order 1042 4111 1111 1111 1111 2 times":      "order 1042 [CARD] 2 times",
	"4111-1111-1111-1111 12/28 123":               "[CARD] [CARD] [CVV]",
	"card 4111111111111112 exp 09/2029, cvv: 456": "card [CARD] exp [CARD], cvv: [CVV]",
	"4111\n1111\n1111\n1111":                      "[CARD]",
	"3782 822463 10005 declined":                  "[CARD] declined",
	"card # 501800001234":                         "card # [CARD]",
	"कार्ड ४१११ ११११ ११११ ११११":                   "कार्ड [CARD]",
	"peeche wala 3 digit 321 hai":                 "peeche wala 3 digit [CVV] hai",
	"card ke peeche 482 likha hai":                "card ke peeche [CVV] likha hai",
	"सी वी वी 771 है":                             "सी वी वी [CVV] है",

	"234123412346":                   "[AADHAAR]",
	"2341 2341 2345":                 "[AADHAAR]",
	"aadhar card no 234123412345":    "aadhar card no [AADHAAR]",
	"234123412345 ye mera आधार है":   "[AADHAAR] ye mera आधार है",
	"078-05-1120":                    "[SSN]",
	"ssn 078051120":                  "ssn [SSN]",
	"PAN: ABCPE 1234 F":              "PAN: [PAN]",
	"ABCPE1234F":                     "[PAN]",
	"pan is abcde1234f":              "pan is [PAN]",
	"a/c no. 50100123456789":         "a/c no. [BANK_ACCOUNT]",
	"50100123456789 HDFC0001234":     "[BANK_ACCOUNT] [BANK_ACCOUNT]",
	"ifsc: hdfc0001234":              "ifsc: [BANK_ACCOUNT]",
	"GB82 WEST 1234 5698 7654 32 ok": "[BANK_ACCOUNT] ok",

	"otp482913":                           "otp[OTP]",
	"OTP - 482 913 for order 60418":       "OTP - [OTP] for order 60418",
	"4829 is the code I got":              "[OTP] is the code I got",
	"ओटीपी 482913 आया":                    "ओटीपी [OTP] आया",
	"the otp for my order is 482913":      "the otp for my order is [OTP]",
	"upi pin 482913":                      "upi pin [PASSWORD]",
	"o.t.p 551209 hai":                    "o.t.p [OTP] hai",
	"upi ka pin 662190 hai":               "upi ka pin [PASSWORD] hai",
	"पासवर्ड है gulmohar":                 "पासवर्ड है [PASSWORD]",
	"password maine chameli rakha tha":    "password maine [PASSWORD] rakha tha",
	"my pin is 4829":                      "my pin is [PASSWORD]",
	"my password is Tiger@123.":           "my password is [PASSWORD].",
	"the password I set is bluewhale":     "the password I set is [PASSWORD]",
	"password: sunshine":                  "password: [PASSWORD]",
	"mera password gulabjamun hai":        "mera password [PASSWORD] hai",
	"Ravi#2020 is my password":            "[PASSWORD] is my password",
	"change pwd from abc@1234 to xyz_987": "change pwd from [PASSWORD] to [PASSWORD]",
	`{"password":"open sesame","n":2}`:    `{"password":"[PASSWORD]","n":2}`,

	"mail a.b+c@mail.example.co.in.":  "mail [EMAIL].",
	"asha at example dot com":         "[EMAIL]",
	"asha @ gmail.com":                "[EMAIL]",
	"9876543210@ybl, asha.k@okaxis":   "[UPI], [UPI]",
	"upi id asha@newbank":             "upi id [UPI]",
	"098765 43210":                    "[PHONE]",
	"+91-98765-43210":                 "[PHONE]",
	"(+91) 9876543210":                "[PHONE]",
	"919876543210":                    "[PHONE]",
	"9876543210/9123456780":           "[PHONE]/[PHONE]",
	"9876543210 9123456780":           "[PHONE] [PHONE]",
	"9876543210-9123456780":           "[PHONE]-[PHONE]",
	"9 8 7 6 5 4 3 2 1 0":             "[PHONE]",
	"mob-9876543210":                  "mob-[PHONE]",
	"9876543210pe call karo":          "[PHONE]pe call karo",
	"order 48213 9876543210":          "order 48213 [PHONE]",
	"ORD-123, 9876543210":             "ORD-123, [PHONE]",
	"#1042 9876543210":                "#1042 [PHONE]",
	"order placed from 9876543210":    "order placed from [PHONE]",
	"where is my order, 9876543210":   "where is my order, [PHONE]",
	"9876543210 order kab aayega":     "[PHONE] order kab aayega",
	"pincode 560001 9876543210":       "pincode 560001 [PHONE]",
	"560001 9876543210":               "560001 [PHONE]",
	"call 9876543210 10 baje":         "call [PHONE] 10 baje",
	"phone 9876543210 560001":         "phone [PHONE] 560001",
	"011-23456789":                    "[PHONE]",
	"+44 (0)20 7946 0958":             "[PHONE]",
	"(212) 555-0142x12":               "[PHONE]",
	"call me on 5550 1420":            "call me on [PHONE]",
	"coupon not working, 9876543210":  "coupon not working, [PHONE]",
	"my account number is 9876543210": "my account number is [BANK_ACCOUNT]",

	"number on the order 9876543210":                 "number on the order [PHONE]",
	"order 9876543210 is my mobile":                  "order [PHONE] is my mobile",
	"order 9876543210 wale number pe call karo":      "order [PHONE] wale number pe call karo",
	"mobile no for this order: 9876543210":           "mobile no for this order: [PHONE]",
	"the phone linked to my order is 9876543210":     "the phone linked to my order is [PHONE]",
	"change phone on order 9876543211 to 9876543210": "change phone on order 9876543211 to [PHONE]",
	"the OTP for order 45821 is 7734":                "the OTP for order 45821 is [OTP]",
	"otp for #55120 was 8841":                        "otp for #55120 was [OTP]",
	"password for my account is qwerty":              "password for my account is [PASSWORD]",
	"creds: asha / Tr0ub4dor":                        "creds: asha / [PASSWORD]",
	"asha [at] example [dot] co [dot] in":            "[EMAIL]",
}

var kept = []string{
	"#1042", "ORD-12345", "ORD-9876543210", "403-1234567", "403-1234567-1234567", "phone 403-1234567 not delivered", "OD123456789012345000",
	"order number is 9876543210", "order id: 4111111111111111", "9876543210 is my order number", "orders 60418 73551", "orders 9876543210 and 9876543211",
	"AWB 234123412346", "UTR no. 234123412346", "paid by card, txn id 234123412346", "tracking number of the parcel is 4111111111111111",
	"DISAPPOINTED with size B42", "ref 7c1e-8021-5550142ab9", "coupon code 482913", "error code 5001", "use code SAVE200 on 2999", "coupon code SAVEP2024X",
	"₹1,23,456.50", "card charged Rs 1499", "otp ke baad 1499 kat gaye", "otp daala aur 2499 ka payment fail", "phone under 15000", "phone 12000-15000",
	"pin 560001", "pin code 560001", "560001 pin code", "call me on 28-12-2026", "2026-12-28 14:35:09", "call at 10.30-11.30", "expiry 12/26 on the jar",
	"OTP not received for 60418", "60418 ka otp nahi aaya", "card ending 4242", "sizes 28 30 32 34 36", "1800 123 4567",
	"delivery@home", "2@499", "available at amazon.in", "mere pass iphone15 hai", "my password is incorrect", "password reset link for ORD-12345",
	"forgot password, order 48213", "password galat hai", "password is not working since 2024", "forgot my password, is there a way",
	"mandir ke peeche 204 number flat", "ghar ka pin 560001", "password maine rakha tha",
	"tracking number for order 9876543210", "call me about order 9876543210", "my phone order 9876543210", "order 9876543210 my phone is broken",
	"no update on order 9876543210", "the total for order 45821 is 2499", "password for my account is wrong",
	"password change karna hai", "SHOP0012345", "[CARD] 123456789013", "[PASSWORD] iphone15",
}

func TestMasked(t *testing.T) {
	for message, want := range masked {
		if got := pii.MaskText(message); got != want {
			t.Errorf("%q: got %q, want %q", message, got, want)
		}
	}
}

func TestKept(t *testing.T) {
	for _, message := range kept {
		if got := pii.MaskText(message); got != message {
			t.Errorf("%q became %q", message, got)
		}
	}
}

func TestAnyMobileIsMaskedBesideAnyOrder(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		digits := rapid.StringMatching(`[6-9]\d{8}[1-9]`).Draw(t, "digits")
		prefix := rapid.SampledFrom([]string{"", "0", "+91", "+91 ", "+91-", "91 "}).Draw(t, "prefix")
		gap := rapid.SampledFrom([]string{"", " ", "-"}).Draw(t, "gap")
		order := rapid.StringMatching(`(#|ORD-|order )[1-9]\d{3,5}`).Draw(t, "order")
		layout := rapid.SampledFrom([]string{"%s, %s", "%s mera number %s hai", "%[2]s and %[1]s"}).Draw(t, "layout")
		message := fmt.Sprintf(layout, order, prefix+digits[:5]+gap+digits[5:])
		if got, want := pii.MaskText(message), fmt.Sprintf(layout, order, "[PHONE]"); got != want {
			t.Errorf("%q: got %q, want %q", message, got, want)
		}
	})
}

func FuzzFind(f *testing.F) {
	for message := range masked {
		f.Add(message)
	}
	f.Add(strings.Join(kept, " "))
	f.Fuzz(func(t *testing.T, message string) {
		m := text.Analyze(message)
		spans := pii.Find(m)
		end := 0
		for _, span := range spans {
			if span.Start < end || span.End <= span.Start || span.End > len(m.Text) {
				t.Fatalf("spans out of order or range: %v", spans)
			}
			end = span.End
		}
		if got := pii.Mask(m.Text, spans); strings.ToValidUTF8(got, "") != got {
			t.Errorf("a span cuts a character: %q", got)
		}
	})
}
