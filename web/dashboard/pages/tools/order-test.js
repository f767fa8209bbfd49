/** @import { OrderTest } from "../../lib/types.js" */
import { api } from "../../lib/api.js";
import { fill, h } from "../../lib/dom.js";
import { capitalize, words } from "../../lib/format.js";
import { card, facts, notice } from "../../ui/content.js";
import { textField } from "../../ui/fields.js";
import { form } from "../../ui/form.js";

/** @param {string} agentId */
export function orderTest(agentId) {
  const orderId = textField({
    name: "orderId",
    label: "Order number",
    placeholder: "1042",
    required: true,
    maxlength: 64,
  });
  const result = h("div.stack.order-result");

  async function onSubmit() {
    fill(result);
    /** @type {OrderTest} */
    const { outcome, message, orders } = await api.post("/api/orders/test", {
      query: { agentId },
      body: { orderId: orderId.read() },
    });
    const tone = outcome === "found" ? "good" : outcome === "not_found" ? "warn" : "bad";
    fill(
      result,
      notice(tone, tone === "bad" && h("strong", `${words(outcome)}. `), capitalize(message)),
      orders.map((order) =>
        facts(Object.fromEntries(Object.entries(order).map(([name, value]) => [words(name), value]))),
      ),
    );
  }
  return card(
    { title: "Test an order", text: "Asks the saved source, and shows what the agent would know." },
    form({ submit: "Test this order", onSubmit }, orderId),
    result,
  );
}
