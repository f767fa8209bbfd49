import { agentName, allAgents } from "../../lib/agents.js";
import { h } from "../../lib/dom.js";
import { button } from "../../ui/button.js";
import { checklist } from "../../ui/choices.js";
import { copyable } from "../../ui/code.js";
import { notice } from "../../ui/content.js";
import { openDialog } from "../../ui/dialog.js";

/** @param {string[]} value It may name a deleted agent, which must not be dropped unseen: an empty list means all. */
export function agentsField(value) {
  const ids = [...allAgents().map(({ id }) => id), ...value];
  const options = Object.fromEntries(ids.map((id) => [id, /** @type {[string]} */ ([agentName(id)])]));
  return checklist({ name: "agents", label: "Agents", hint: "Tick none to include every agent.", value, options });
}

/** @param {string[] | null} [ids] */
export const agentNames = (ids) => (ids?.length ? ids.map(agentName).join(", ") : "All agents");

/**
 * @param {string} title
 * @param {string} secret
 */
export const revealSecret = (title, secret) =>
  openDialog({
    title,
    content: (close) => [
      notice("warn", "Copy it now. It cannot be shown again."),
      copyable(secret),
      h("div.form-actions", button("Done", { kind: "primary", onClick: close })),
    ],
  });
