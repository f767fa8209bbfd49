/** @import { Page } from "../../lib/router.js" */
/** @import { Policy, PolicyView } from "../../gate/types.js" */
import { callers, loadToolCallers } from "../../lib/callers.js";
import { h } from "../../lib/dom.js";
import { can } from "../../lib/session.js";
import { card, facts } from "../../ui/content.js";
import { asField, numberField, readAll, textField } from "../../ui/fields.js";
import { form } from "../../ui/form.js";
import { grantsField, principalList, quotasField, rulesField } from "./rows.js";
import { tryPolicy } from "./trial.js";

/**
 * @param {Page} page
 * @param {PolicyView} view
 */
export async function policyForm({ agent, signal }, view) {
  await loadToolCallers(signal);
  const { policy } = view;
  const fields = {
    rules: rulesField(policy.rules ?? []),
    grants: grantsField(policy.grants ?? []),
    quotas: quotasField(policy.quotas ?? []),
    opa: opaField(policy.opa),
    limits: limitsField(view),
  };
  async function onSubmit() {
    await tryPolicy(agent.id, view, readAll(fields));
    element.toggleAttribute("data-unsaved", true); // it has only been tried so far
  }
  const element = form(
    { submit: "Try and save", onSubmit, guarded: true, readOnly: !can("manage") },
    h(
      "div.stack.sections",
      card(
        { title: "Rules", text: "The strictest rule that holds decides. If none does, the tool’s effect decides." },
        fields.rules,
        conditionHelp(view),
      ),
      card({ title: "Grants", text: "Limit a key, a user or customers to some tools." }, fields.grants),
      card(
        { title: "Quotas", text: "Cap how often each principal may call. Past the cap, calls are blocked." },
        fields.quotas,
      ),
      card(
        {
          title: "Open Policy Agent",
          text: "Your own server must then agree too. If it does not answer, calls are blocked.",
        },
        fields.opa,
      ),
      card({ title: "Limits", text: "A blank field keeps its default." }, fields.limits),
    ),
    principalList(callers),
  );
  return element;
}

/** @param {PolicyView} view */
function conditionHelp({ tools }) {
  /** @param {string[]} texts */
  const codes = (...texts) =>
    h(
      "div.row",
      texts.map((text) => h("code", text)),
    );
  return h(
    "details.disclosure",
    h("summary", "What a rule can use"),
    facts({
      Tools: codes(...tools.map(({ name }) => name)),
      "The call": codes("arguments.NAME", "tool", "category", "door"),
      "The caller": codes("principal.id", "principal.name", "principal.scopes", "purpose"),
      Examples: codes("arguments.amount < 500", 'door == "chat"', "!has(arguments.customerId)"),
    }),
  );
}

/**
 * A number that may be left blank.
 * @param {Parameters<typeof numberField>[0]} options
 */
function optionalNumber(options) {
  const field = numberField({ required: false, min: 0, ...options });
  const number = field.read;
  return asField(field, () => number() || undefined);
}

/** @param {Policy["opa"]} opa */
function opaField(opa) {
  const fields = {
    url: textField({
      name: "opa.url",
      label: "Decision URL",
      value: opa?.url,
      placeholder: "http://opa:8181/v1/data/sahayak/decision",
    }),
    timeoutMs: optionalNumber({
      name: "opa.timeoutMs",
      label: "Timeout (ms)",
      value: opa?.timeoutMs,
      placeholder: 1000,
    }),
  };
  return asField(h("div.opa", Object.values(fields)), () => (fields.url.read() ? readAll(fields) : undefined));
}

/** @type {Record<string, [label: string, hint: string]>} */
const limits = {
  approvalSeconds: ["Wait for approval (seconds)", "Then a held call expires."],
  quarantineDenials: ["Denials in a minute", "This many quarantine an outside agent."],
  runSteps: ["Steps in a run", "The ceiling for an outside agent."],
  runCost: ["Cost of a run", "In the units that the agent reports."],
  samplingTokens: ["Sampling tokens", "At 0, all sampling is denied."],
};

/** @param {PolicyView} view */
function limitsField({ policy, limitsInForce }) {
  const fields = Object.fromEntries(
    Object.entries(limits).map(([key, [label, hint]]) => {
      const value = policy.limits?.[key];
      const placeholder = value ? "Default" : (limitsInForce[key] ?? 0);
      return [
        key,
        optionalNumber({ name: `limits.${key}`, label, hint, value, placeholder, step: key === "runCost" && "any" }),
      ];
    }),
  );
  return asField(h("div.columns", Object.values(fields)), () => readAll(fields));
}
