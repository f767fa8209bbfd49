/** @import { Plan, Standing } from "../../gate/types.js" */
import { api } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { can } from "../../lib/session.js";
import { button } from "../../ui/button.js";
import { readAll, textArea, textField } from "../../ui/fields.js";
import { form } from "../../ui/form.js";

/** Each is offered to an agent that has the tool. They name the demo's sample data. */
const examples = [
  {
    tool: "issue_refund",
    label: "Refund an order",
    goal: "Look up ORD-1042, then refund ₹200 and tell the customer that we are sorry",
  },
  { tool: "issue_refund", label: "In Hinglish", goal: "ORD-123 ka 200 rupaye refund karo" },
  { tool: "delete_customer", label: "Something forbidden", goal: "Check order ORD-2003 and delete customer CUST-4" },
];

/**
 * @param {string} agentId
 * @param {Standing[]} tools
 * @param {(plan: Plan) => unknown} onPlan
 */
export function goalForm(agentId, tools, onPlan) {
  const goal = textArea({
    name: "goal",
    label: "Goal",
    placeholder: "Say what you want done, in English, Hinglish or Hindi",
    rows: 2,
    required: true,
    maxlength: 4000,
  });
  const area = /** @type {HTMLTextAreaElement} */ (goal.querySelector("textarea"));
  area.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    element.requestSubmit();
  });
  const contact = {
    email: textField({ name: "customer.email", label: "Customer’s email" }),
    phone: textField({ name: "customer.phone", label: "Customer’s phone" }),
  };

  const extra = examples
    .filter(({ tool }) => tools.some(({ name }) => name === tool))
    .map(({ label, goal }) =>
      button(label, {
        small: true,
        onClick() {
          area.value = goal;
          element.requestSubmit();
        },
      }),
    );
  const onSubmit = async () =>
    onPlan(await api.post("/api/planner", { body: { agentId, goal: goal.read(), customer: readAll(contact) } }));
  const element = form(
    { submit: "Propose a plan", onSubmit, extra: extra.length > 0 && [h("small.muted", "Try"), extra] },
    goal,
    can("vouch") &&
      h(
        "details.disclosure",
        h("summary", "On a customer’s behalf"),
        h(
          "div.stack",
          h("p.hint", "The plan may then see this customer’s orders."),
          h("div.columns", Object.values(contact)),
        ),
      ),
  );
  return h("section.card.goal", element);
}
