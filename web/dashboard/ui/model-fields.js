/** @import { Provider } from "../lib/models.js" */
/** @import { Key } from "../lib/types.js" */
import { api, path } from "../lib/api.js";
import { count } from "../lib/format.js";
import { button } from "./button.js";
import { checklist } from "./choices.js";
import { optionalNumberField, selectField } from "./fields.js";
import { toast } from "./toast.js";

/**
 * Picks a model by its id or an alias.
 * @param {Provider[]} providers
 * @param {{ name: string, label: string, hint: string, value?: string, auto?: boolean }} options
 */
export function modelField(providers, { value = "", auto = true, ...options }) {
  const served = providers.filter(({ disabled }) => !disabled).flatMap(({ models }) => models);
  const names = served.flatMap(({ id, aliases = [] }) => [id, ...aliases]).sort();
  /** @type {Record<string, string>} */
  const choices = {
    "": "None",
    ...(auto && { auto: "Automatic: each provider’s first model" }),
    ...Object.fromEntries(names.map((name) => [name, name])),
  };
  choices[value] ??= `${value} (no provider serves it)`;
  return selectField({ ...options, value, options: choices });
}

/**
 * @param {Provider[]} providers
 * @param {string} name
 * @param {string[]} [value] It may name a region with no provider, which must not be dropped unseen.
 */
export function residencyField(providers, name, value = []) {
  const ticked = value.map((region) => region.toLowerCase());
  /** @type {Record<string, [string, string]>} */
  const options = {};
  for (const region of [...providers.map(({ region }) => region), ...ticked].sort()) {
    const names = providers.filter((provider) => provider.region === region).map(({ name }) => name);
    options[region] = [region, names.join(", ") || "No provider is here"];
  }
  const hint = "Nothing is sent outside the ticked regions, even as a fallback. Tick none to allow all.";
  return checklist({ name, label: "Regions", hint, value: ticked, options });
}

/** @param {{ name: string, hint: string, value?: number }} options */
export const budgetField = (options) =>
  optionalNumberField({ label: "Monthly budget in US dollars", placeholder: "No limit", step: "any", ...options });

/** @param {Key} key */
export const purgeButton = ({ id }) =>
  button("Purge cache", {
    icon: "trash",
    small: true,
    async onClick() {
      /** @type {{ purged: number }} */
      const { purged } = await api.delete(path`/api/keys/${id}/cache`);
      toast(purged ? `Purged ${count(purged, "reply", "replies")}` : "The cache was already empty");
    },
  });
