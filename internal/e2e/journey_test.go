package e2e_test

import (
	"testing"

	"sahayak/internal/app/apptest"
	"sahayak/internal/app/browser"
)

const teaFAQs = `question,answer
How long does delivery take?,Tea reaches you in three days.
Is cash on delivery available?,You can pay the courier in cash.
What is your return policy?,Sealed tins can be returned for a month.
`

func TestANewUsersPath(t *testing.T) {
	chromium, server, shop := browser.Start(t), apptest.Start(t), newStore(t)
	lead := setUp(t, chromium, server, "Support lead")

	t.Log("create an agent, and put its widget on the store")
	lead.Click("New agent")
	lead.Submit("Name", "Tea House")
	lead.Click("Widget")
	lead.Click("Open to the public")
	lead.Fill("Allowed sites", shop.URL)
	lead.Click("Save changes")
	lead.See("Saved as version 2")
	shop.paste(lead.Read(`document.querySelector(".copyable pre")?.textContent`))

	t.Log("import a sheet")
	lead.Click("Knowledge")
	lead.See("Teach it your first answer")
	lead.Click("Import")
	lead.Upload(tempFile(t, "faqs.csv", teaFAQs))
	lead.See("3 FAQs ready")
	lead.Click("Import")
	lead.See("Imported: 3 new")

	t.Log("a customer gets one answer, misses another, and asks for a person")
	lead.Click("Inbox")
	lead.See("All caught up")
	customer := openChat(chromium, shop.URL)
	customer.say("How long does delivery take?")
	customer.See("Tea reaches you in three days.")
	const unknown = "Do you have a loyalty programme?"
	customer.say(unknown)
	customer.See("Sorry")
	customer.say("I want to talk to a person")
	customer.See("Waiting for our team")

	t.Log("the ticket arrives by itself, and a draft outlives what the customer adds")
	lead.Click("Asked for a person")
	lead.See("Tea reaches you in three days.")
	lead.Click("Claim")
	lead.See("Support lead claimed")
	lead.Click("Note")
	lead.Fill("Message", "A regular, be generous")
	lead.Click("Add note")
	lead.See("Note by Support lead")
	lead.Click("Reply")
	const reply = "नमस्ते! How can I help?"
	lead.Fill("Message", reply)
	customer.say("My number is 9000000042")
	lead.See("My number is")
	lead.SeeValue("Message", reply)
	lead.Reload()
	lead.SeeValue("Message", reply)

	t.Log("the reply reaches the widget live, and the note never does")
	lead.Click("Send")
	customer.See(reply)
	customer.Miss("be generous")
	lead.SeeValue("Message", "")
	lead.Click("Resolve")
	customer.See("Our team has resolved")
	lead.See("All caught up")
	customer.page.Reload()
	customer.page.Click("Chat with us")
	customer.See(reply)
	customer.Miss("be generous")

	t.Log("teach the question that went unanswered")
	const answer = "Every tenth tin is free."
	lead.Click("Improve")
	lead.See(unknown)
	lead.Click("Teach")
	lead.SeeValue("Question", unknown)
	lead.Fill("Answer", answer)
	lead.Click("Preview changes")
	lead.See("This wording gets a new answer.")
	lead.Click("Save")
	lead.See("Taught 1 wording")
	lead.Miss(unknown)

	t.Log("it is answered now, which the log shows live")
	lead.Click("Logs")
	lead.See(unknown)
	lead.Miss(answer)
	customer.say(unknown)
	customer.See(answer)
	lead.Click(answer)
	lead.See("An FAQ")
	lead.Click("Close")
	lead.Click("Overview")
	lead.See("5 messages")
}
