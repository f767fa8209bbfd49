/** @import { Policy, PolicyView, Trial } from "../../gate/types.js" */
import { argumentList, ruling, verdictBadge, verdicts } from "../../gate/call.js";
import { savePolicy } from "../../gate/policy.js";
import { api } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { count } from "../../lib/format.js";
import { reload } from "../../lib/router.js";
import { notice } from "../../ui/content.js";
import { openDrawer } from "../../ui/dialog.js";
import { textField } from "../../ui/fields.js";
import { form } from "../../ui/form.js";
import { toast } from "../../ui/toast.js";

/**
 * Shows what a draft would have made of past calls, and offers to save it. Throws if the draft is not valid.
 * @param {string} agentId
 * @param {PolicyView} current
 * @param {Policy} draft Its kill switch is ignored: only the Security page moves that.
 */
export async function tryPolicy(agentId, current, draft, why = "") {
  const policy = { ...draft, halted: current.policy.halted };
  /** @type {Trial} */
  const trial = await api.post("/api/policy/try", { query: { agentId }, body: policy });
  const summary = textField({ name: "summary", label: "Why", hint: "For the history.", value: why, maxlength: 200 });
  async function onSubmit() {
    const { version } = await savePolicy(agentId, current.version, policy, summary.read());
    await reload();
    toast(version === current.version ? "Nothing has changed" : "The policy is in force");
  }
  openDrawer({
    title: "Tried against past calls",
    subtitle: "Nothing is saved yet. Quotas play no part in a trial, and personal data is judged as masked.",
    wide: true,
    content: (onCancel) => [
      finding(trial),
      form({ submit: "Save policy", onSubmit, onCancel }, summary),
      h("ol.calls", trial.changes.map(difference)),
    ],
  });
}

/** @param {Trial} trial */
function finding({ tried, changes }) {
  if (!tried) return notice("info", "The policy is valid. There are no past calls to try it against yet.");
  return changes.length
    ? notice("warn", `${changes.length} of the last ${count(tried, "call")} would get another verdict.`)
    : notice("good", `No verdict would change in the last ${count(tried, "call")}.`);
}

/** @param {Trial["changes"][number]} change */
const difference = ({ call, current, draft }) =>
  h(
    "li",
    { "data-tone": verdicts[draft.verdict].tone },
    h(
      "div.action",
      h("h3", call.tool),
      argumentList(call.arguments),
      h("div.row", h("small.muted", "Today"), verdictBadge(current.verdict)),
    ),
    h("div.verdict", h("p.eyebrow", "With this policy"), ruling(draft)),
  );
