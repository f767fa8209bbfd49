/** @import { Webhook } from "./webhook-form.js" */
import { api, path } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { navigate } from "../../lib/router.js";
import { button } from "../../ui/button.js";
import { badge, card, facts } from "../../ui/content.js";
import { confirm } from "../../ui/dialog.js";
import { menu, menuItem } from "../../ui/menu.js";
import { toast } from "../../ui/toast.js";
import { deliveries } from "./deliveries.js";
import { agentNames, revealSecret } from "./parts.js";
import { editWebhook } from "./webhook-form.js";

/**
 * One webhook, and what has been sent to it.
 * @param {string} id
 * @param {AbortSignal} signal
 */
export async function webhook(id, signal) {
  const url = path`/api/webhooks/${id}`;
  /** @type {Webhook} */
  const hook = await api.get(url, { signal });

  async function rotate() {
    const text = "Deliveries carry both signatures for a day, so you have that long to switch.";
    if (!(await confirm({ title: "Make a new secret?", text, action: "Make a new secret", kind: "primary" }))) return;
    /** @type {{ secret: string }} */
    const { secret } = await api.post(`${url}/secret`);
    revealSecret("Your new signing secret", secret);
  }
  async function remove() {
    const text = "Its deliveries go with it, including those not yet sent.";
    if (!(await confirm({ title: "Delete this webhook?", text, action: "Delete" }))) return;
    await api.delete(url);
    toast("Webhook deleted");
    await navigate("/settings/webhooks");
  }
  const actions = [
    button("Edit", { icon: "edit", onClick: () => editWebhook(hook) }),
    menu(
      button("More", { icon: "more", iconOnly: true }),
      menuItem("New secret", "key", rotate),
      menuItem("Delete", "trash", remove),
    ),
  ];
  return h(
    "div.stack",
    card(
      { title: hook.description || "Webhook", actions },
      facts({
        URL: h("code", hook.url),
        Status: hook.enabled ? badge("On", "good") : badge("Off"),
        Events: hook.events.join(", ") || "All events",
        Agents: agentNames(hook.agents),
      }),
    ),
    await deliveries(url, signal),
  );
}
