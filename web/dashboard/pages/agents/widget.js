/** @import { Page } from "../../lib/router.js" */
/** @import { Agent } from "../../lib/types.js" */
import { api } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { can } from "../../lib/session.js";
import { button } from "../../ui/button.js";
import { copyable } from "../../ui/code.js";
import { card, notice } from "../../ui/content.js";
import { confirm, openDialog } from "../../ui/dialog.js";
import { linesField, readAll, switchField } from "../../ui/fields.js";
import { settingsForm } from "./settings-form.js";

/** @param {Page} page */
export function widget({ agent }) {
  const fields = {
    public: switchField({
      name: "public",
      label: "Open to the public",
      hint: "Customers can chat without an API key, at a limited rate. The widget needs this.",
      value: agent.public,
    }),
    allowedOrigins: linesField({
      name: "allowedOrigins",
      label: "Allowed sites",
      hint: "One on each line, with no path. The widget works on these sites only.",
      placeholder: "https://shop.example.com",
      class: "mono",
      value: agent.allowedOrigins,
    }),
  };
  const access = card(
    { title: "Access", text: "Who may chat with this agent, and from where." },
    Object.values(fields),
  );
  return [settingsForm(agent, () => readAll(fields), access), h("div.stack.sections", snippet(agent), identity(agent))];
}

/** @param {Agent} agent */
function snippet(agent) {
  const missing = !agent.public
    ? "open the agent to the public"
    : !agent.allowedOrigins?.length && "add your store to the allowed sites";
  return card(
    { title: "Add it to your store", text: "Paste this once, before the closing body tag of your theme." },
    copyable(`<script src="${location.origin}/widget.js" data-agent="${agent.id}" async></script>`),
    missing && notice("warn", `The chat will not appear on your store until you ${missing}.`),
  );
}

/** @param {Agent} agent */
const identity = (agent) =>
  card(
    { title: "Signed-in customers", text: "Spare customers from proving that an order is theirs." },
    h(
      "p.soft",
      [
        "Your store’s server signs a JWT (HS256) with this agent’s identity secret, holding ",
        h("code", "exp"),
        " and the customer’s ",
      ],
      [
        h("code", "email"),
        ", ",
        h("code", "phone"),
        " or ",
        h("code", "sub"),
        ". Add it to the script tag as ",
        h("code", "data-identity"),
        ".",
      ],
    ),
    can("vouch")
      ? h("div", button("Make a new secret", { icon: "key", onClick: () => rotateSecret(agent) }))
      : h("p.muted", "Only an admin can make the secret."),
  );

/** @param {Agent} agent */
async function rotateSecret(agent) {
  const text = "If the agent already has one, every identity signed with it stops working at once.";
  if (!(await confirm({ title: "Make a new identity secret?", text, action: "Make secret", kind: "primary" }))) return;
  /** @type {{ secret: string }} */
  const { secret } = await api.post(`/api/agents/${agent.id}/identity-secret`);
  openDialog({
    title: "Your identity secret",
    content: (close) => [
      copyable(secret),
      notice("warn", "It is shown only now. Keep it on your server, never in a page."),
      h("div.form-actions", button("Done", { kind: "primary", onClick: close })),
    ],
  });
}
