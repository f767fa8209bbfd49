/** @import { ModelLimits, Provider } from "../../lib/models.js" */
/** @import { Key } from "../../lib/types.js" */
import { api, path } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { count, money } from "../../lib/format.js";
import { listProviders } from "../../lib/models.js";
import { checklist } from "../../ui/choices.js";
import { openDialog } from "../../ui/dialog.js";
import { asField, optionalNumberField, readAll, switchField } from "../../ui/fields.js";
import { form } from "../../ui/form.js";
import { budgetField, purgeButton, residencyField } from "../../ui/model-fields.js";
import { toast } from "../../ui/toast.js";

/** @param {ModelLimits} limits */
export const describeLimits = ({
  providers,
  residency,
  monthlyBudget,
  monthlyTokens,
  mask,
  cacheSeconds,
  logContent,
}) =>
  [
    residency?.length && `Region ${residency.join(" or ")}`,
    providers?.length && count(providers.length, "provider"),
    monthlyBudget && `${money(monthlyBudget)} a month`,
    monthlyTokens && `${count(monthlyTokens, "token")} a month`,
    mask && "Masked",
    cacheSeconds && "Cached",
    logContent && "Content logged",
  ]
    .filter(Boolean)
    .join(" · ");

/**
 * @param {ModelLimits} limits
 * @param {Provider[]} providers
 */
export function limitsField(limits, providers) {
  const fields = {
    residency: residencyField(providers, "modelLimits.residency", limits.residency),
    providers: providersField(providers, limits.providers),
    monthlyBudget: budgetField({
      name: "modelLimits.monthlyBudget",
      hint: "Calls past it are refused.",
      value: limits.monthlyBudget,
    }),
    monthlyTokens: optionalNumberField({
      name: "modelLimits.monthlyTokens",
      label: "Tokens a month",
      hint: "Also limits models with no price.",
      placeholder: "No limit",
      value: limits.monthlyTokens,
    }),
    cacheSeconds: optionalNumberField({
      name: "modelLimits.cacheSeconds",
      label: "Seconds to cache a reply",
      hint: "For this key’s identical requests.",
      placeholder: "No cache",
      value: limits.cacheSeconds,
    }),
    mask: switchField({
      name: "modelLimits.mask",
      label: "Mask personal data before it leaves",
      hint: "Images, audio and files cannot be masked, so they are refused.",
      value: limits.mask,
    }),
    logContent: switchField({
      name: "modelLimits.logContent",
      label: "Keep requests and replies in the log",
      hint: "They are masked, and every user can read them.",
      value: limits.logContent,
    }),
  };
  const element = h(
    "div.stack",
    fields.residency,
    fields.providers,
    h("div.columns", fields.monthlyBudget, fields.monthlyTokens, fields.cacheSeconds),
    fields.mask,
    fields.logContent,
  );
  return asField(element, () => readAll(fields));
}

/**
 * @param {Provider[]} providers
 * @param {string[]} [allowed] Names or ids. One that is gone must not be dropped unseen: an empty list means all.
 */
function providersField(providers, allowed = []) {
  const value = allowed.map(
    (given) => providers.find(({ name }) => name.toLowerCase() === given.toLowerCase())?.id ?? given,
  );
  /** @type {Record<string, [string, string?]>} */
  const options = Object.fromEntries(providers.map(({ id, name }) => [id, [name]]));
  for (const id of value) options[id] ??= [id, "No such provider"];
  return checklist({
    name: "modelLimits.providers",
    label: "Providers",
    hint: "Tick none to allow all.",
    value,
    options,
  });
}

/**
 * @param {Key} key
 * @param {() => Promise<void>} refresh
 */
export async function editLimits(key, refresh) {
  const limits = limitsField(key.modelLimits ?? {}, await listProviders());
  async function onSubmit() {
    await api.put(path`/api/keys/${key.id}/model-limits`, { body: limits.read() });
    dialog.close();
    toast("Limits saved");
    await refresh();
  }
  const extra = key.modelLimits?.cacheSeconds ? purgeButton(key) : null;
  const dialog = openDialog({
    title: "Model limits",
    subtitle: key.name,
    wide: true,
    content: (onCancel) => form({ submit: "Save limits", onSubmit, onCancel, extra }, limits),
  });
}
