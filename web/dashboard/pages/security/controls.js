/** @import { Page } from "../../lib/router.js" */
/** @import { Quarantine } from "../../gate/types.js" */
import { loadPolicy, savePolicy } from "../../gate/policy.js";
import { api, download, listAll, path } from "../../lib/api.js";
import { callerName } from "../../lib/callers.js";
import { fill, h } from "../../lib/dom.js";
import { explain } from "../../lib/format.js";
import { reload } from "../../lib/router.js";
import { can } from "../../lib/session.js";
import { button } from "../../ui/button.js";
import { copyable } from "../../ui/code.js";
import { badge, card, timeAgo } from "../../ui/content.js";
import { confirm, openDialog } from "../../ui/dialog.js";
import { table } from "../../ui/table.js";
import { toast } from "../../ui/toast.js";

/** @param {Page} page */
export async function killSwitch({ agent, signal }) {
  const { halted } = (await loadPolicy(agent.id, signal)).policy;
  const action = halted ? "Resume calls" : "Halt all calls";
  const kind = halted ? "primary" : "danger";
  async function flip() {
    const text = halted
      ? "The policy decides on each call again."
      : "Order lookups stop too, and held calls cannot be approved until you resume. FAQs are still answered.";
    if (!(await confirm({ title: `${action} for ${agent.name}?`, text, action, kind }))) return;
    const { version, policy } = await loadPolicy(agent.id);
    await savePolicy(agent.id, version, { ...policy, halted: !halted }, halted ? "Resumed calls" : "Halted all calls");
    await reload();
  }
  return card(
    {
      title: "Kill switch",
      text: halted
        ? "Every tool call is blocked: in chats, in plans and from outside agents."
        : "Blocks every tool call at once: in chats, in plans and from outside agents.",
    },
    h(
      "div.row",
      can("manage") && button(action, { kind, icon: halted ? "play" : "ban", onClick: flip }),
      halted ? badge("Halted", "bad") : badge("Calls are running", "good"),
    ),
  );
}

export function receipts() {
  async function showKey() {
    /** @type {{ publicKey: string }} */
    const { publicKey } = await api.get("/api/receipts/key");
    openDialog({
      title: "Public key",
      subtitle: ["With it, ", h("code", "sahayak receipts verify"), " checks an export offline."],
      content: () => copyable(publicKey),
    });
  }
  return card(
    {
      title: "Receipts",
      text: "Each decision on a call with an effect is signed, in a chain that shows any tampering.",
    },
    h(
      "div.row",
      can("admin") && button("Export", { icon: "download", onClick: () => download("/api/receipts/export") }),
      button("Public key", { icon: "key", onClick: showKey }),
    ),
  );
}

/**
 * Lists who is quarantined, while anyone is.
 * @param {AbortSignal} signal
 */
export function quarantines(signal) {
  const element = h("div", { hidden: true });
  let drawn = "";

  /** @param {Quarantine} quarantine */
  async function clear({ principal }) {
    const text = "Its calls are judged by the policy again. Find out first why it was quarantined.";
    if (
      !(await confirm({ title: `Clear ${callerName(principal)}?`, text, action: "Clear quarantine", kind: "primary" }))
    )
      return;
    await api.delete(path`/api/gate/quarantines/${principal}`);
    toast("Quarantine cleared");
    await refresh();
  }
  async function refresh() {
    /** @type {Quarantine[]} */
    const all = await listAll("/api/gate/quarantines", { signal });
    if (drawn === JSON.stringify(all)) return;
    drawn = JSON.stringify(all);
    element.hidden = !all.length;
    const list = table(
      {
        label: "Quarantined",
        columns: [
          {
            title: "Who",
            kind: "main",
            cell: ({ principal, reason }) => [
              h("strong", callerName(principal)),
              h("span.clamp.muted", explain(reason)),
            ],
          },
          { title: "Since", cell: ({ since }) => h("span.muted", timeAgo(since)) },
          {
            title: "",
            kind: "actions",
            cell: (one) => can("manage") && button("Clear", { small: true, onClick: () => clear(one) }),
          },
        ],
      },
      all,
    );
    fill(element, card({ title: "In quarantine", text: "All their calls are blocked, with every agent." }, list));
  }
  return { element, refresh };
}
