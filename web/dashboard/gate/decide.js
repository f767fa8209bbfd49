/** @import { Call } from "./types.js" */
import { api, path } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { dateTime, until } from "../lib/format.js";
import { can, currentUser } from "../lib/session.js";
import { button } from "../ui/button.js";
import { openDialog } from "../ui/dialog.js";
import { textField } from "../ui/fields.js";
import { form } from "../ui/form.js";
import { icon } from "../ui/icons.js";
import { toast } from "../ui/toast.js";
import { argumentList, statuses } from "./call.js";
import { countWaiting } from "./waiting.js";

/**
 * What the user can do about a pending call, or why they can do nothing.
 * @param {Call} call
 * @param {() => unknown} onDecided
 */
export function decisionControls(call, onDecided) {
  const own = call.principal.id === currentUser()?.id;
  const bar = own
    ? "You asked for this, so someone else must approve it: a user with the support or admin role."
    : !can("approve") && "A user with the support or admin role can decide on this.";
  const expiry = call.expiresAt ?? "";
  return [
    bar && h("p.barred", icon("lock"), bar),
    h(
      "div.row",
      can("approve") && [
        !own && button("Approve", { kind: "primary", icon: "check", onClick: () => ask(call, true, onDecided) }),
        button("Reject", { onClick: () => ask(call, false, onDecided) }),
      ],
      h("small.muted", "Expires ", h("time", { datetime: expiry, title: dateTime(expiry) }, until(expiry))),
    ),
  ];
}

/**
 * @param {Call} call
 * @param {boolean} approve
 * @param {() => unknown} onDecided
 */
function ask(call, approve, onDecided) {
  const note = textField({ name: "note", label: "Note", hint: "Optional. It is kept with the call.", maxlength: 1000 });
  async function onSubmit() {
    /** @type {Call} */
    const decided = await api.post(path`/api/gate/approvals/${call.id}/${approve ? "approve" : "reject"}`, {
      body: { note: note.read() },
    });
    dialog.close();
    toast(`${call.tool}: ${statuses[decided.status][0].toLowerCase()}`);
    await Promise.all([onDecided(), countWaiting()]);
  }
  const submit = !approve ? "Reject the call" : call.door === "gate" ? "Approve one use" : "Approve and run";
  const dialog = openDialog({
    title: `${approve ? "Approve" : "Reject"} ${call.tool}?`,
    subtitle: consequence(call, approve),
    content: (onCancel) => form({ submit, onSubmit, onCancel }, argumentList(call.arguments), note),
  });
}

/** @type {(call: Call, approve: boolean) => string} */
function consequence({ door }, approve) {
  if (!approve) return door === "plan" ? "It never runs, and its plan stops here." : "It never runs.";
  return door === "gate"
    ? "The agent may make this call once, with exactly these arguments."
    : "It runs now, once, with exactly these arguments.";
}
