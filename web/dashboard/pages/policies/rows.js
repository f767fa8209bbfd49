/** @import { Field } from "../../ui/fields.js" */
/** @import { Grant, Quota, Rule, Verdict } from "../../gate/types.js" */
import { h } from "../../lib/dom.js";
import { asField, numberField, readAll, selectField, textArea, textField } from "../../ui/fields.js";
import { repeater } from "../../ui/repeater.js";

const principalListId = "principals";

/**
 * The suggestions of every field for a principal.
 * @param {Map<string, string>} names
 */
export const principalList = (names) =>
  h(
    "datalist",
    { id: principalListId },
    [...names].map(([value, name]) => h("option", { value }, name)),
  );

/** @type {<F extends Record<string, Field<unknown>>>(fields: F) => Field<ReturnType<typeof readAll<F>>>} */
const row = (fields) => asField(h("div.policy-row", Object.values(fields)), () => readAll(fields));

/** @type {(value: string, placeholder: string) => Field<string>} */
const nameField = (value, placeholder) =>
  textField({ name: "name", label: "Name", value, placeholder, required: true });

/** @type {(value: string[] | null | undefined, placeholder: string) => Field<string[]>} */
function toolsField(value, placeholder) {
  const field = textField({ name: "tools", label: "Tools", value: value?.join(", "), placeholder, class: "mono" });
  const text = field.read;
  return asField(field, () => text().match(/[^\s,]+/g) ?? []);
}

/** @type {(value: string | undefined, placeholder: string, required: boolean) => Field<string>} */
const principalField = (value, placeholder, required) =>
  textField({ name: "principal", label: "Principal", value, placeholder, required, list: principalListId });

/** @param {Rule[]} value */
export const rulesField = (value) =>
  repeater({
    name: "rules",
    label: "Rules",
    hint: "Such as “refunds under ₹500 need no approval”. Separate tools with commas; * stands for any text.",
    noun: "rule",
    value,
    blank: { name: "", verdict: "approve" },
    row: (rule) =>
      row({
        name: nameField(rule.name, "Small refunds"),
        tools: toolsField(rule.tools, "All tools"),
        verdict: /** @type {Field<Verdict>} */ (
          selectField({
            name: "verdict",
            label: "Verdict",
            value: rule.verdict,
            options: { allow: "Allow", approve: "Ask a person", block: "Block" },
          })
        ),
        when: textArea({
          name: "when",
          label: "Condition (CEL)",
          value: rule.when,
          placeholder: "Always. Or, for example: arguments.amount < 500",
          rows: 1,
          class: "mono",
          spellcheck: "false",
        }),
        reason: textField({
          name: "reason",
          label: "Reason",
          value: rule.reason,
          placeholder: "What callers and approvers are told",
        }),
      }),
  });

/** @param {Grant[]} value */
export const grantsField = (value) =>
  repeater({
    name: "grants",
    label: "Grants",
    hint: "Whoever has no grant may ask for any tool, unless there is a grant for *.",
    noun: "grant",
    value,
    blank: { principal: "", tools: [] },
    row: (grant) =>
      row({
        principal: principalField(grant.principal, "An id, customer or *", true),
        tools: toolsField(grant.tools, "None"),
      }),
  });

/** @param {Quota[]} value */
export const quotasField = (value) =>
  repeater({
    name: "quotas",
    label: "Quotas",
    hint: "Such as 20 refunds an hour.",
    noun: "quota",
    value,
    blank: { name: "", limit: 20, windowSeconds: 3600 },
    row: (quota) =>
      row({
        name: nameField(quota.name, "Hourly refunds"),
        tools: toolsField(quota.tools, "All tools"),
        principal: principalField(quota.principal, "Everyone", false),
        limit: numberField({ name: "limit", label: "Calls", value: quota.limit, min: 1 }),
        windowSeconds: numberField({
          name: "windowSeconds",
          label: "Within (seconds)",
          value: quota.windowSeconds,
          min: 1,
        }),
      }),
  });
