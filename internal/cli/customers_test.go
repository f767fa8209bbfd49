package cli_test

import (
	"os"

	"github.com/tidwall/gjson"

	"sahayak/internal/app/apptest"
)

func testCustomers(t terminal, _ *apptest.Server) {
	t.piping("orderId,status,phone,email\nB-7001,Shipped,9811122233,ravi@example.com\n").ok("orders import - --agent demo")
	t.ok("chat --live --agent demo 'Where is my order B-7001?' ravi@example.com", "is shipped")
	t.ok("chat --live --agent demo 'Where is my order B-9999?' 9811122233")
	t.exits(2, "customers find", "phone: is required")
	const ravi = " --phone '098111 22233'"
	doubtful := t.json("customers find"+ravi, "unconfirmed.0.id")
	t.ok("customers find"+ravi, "ravi@example.com", "Orders +1", `Conversations +1 \(messages: 2`, doubtful+" +conversation +demo +typed +no")

	t.ok("customers export ravi.json"+ravi, "Left out.*"+doubtful)
	if got := gjson.Get(t.read("ravi.json"), "[orders.0.orderId,conversations.#]").Raw; got != `["B-7001",1]` {
		t.Errorf("the file has %s", got)
	}
	if info, err := os.Stat("ravi.json"); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("the file is %v, %v", info, err)
	}

	t.Setenv("SAHAYAK_EMAIL", "ravi@example.com")
	t.ok("customers find", "Orders +1")
	t.ok("customers erase --yes --phone 9822233344", "Erased contacts: 0, orders: 0")
	t.Setenv("SAHAYAK_EMAIL", "")

	t.piping("y\n").exits(2, "customers erase"+ravi, doubtful, "add --yes")
	if erased := t.json("customers erase --yes --include "+doubtful+ravi, "erased.[orders,conversations]"); erased != "[1,2]" {
		t.Errorf("erased %s", erased)
	}
	t.Setenv("SAHAYAK_AGENT", "demo")
	t.ok("customers erase --yes"+ravi, "Only the agent demo", "Erased contacts: 0, orders: 0")
}
