/** @import { HttpRequest } from "../../lib/types.js" */
/** @import { Field } from "../../ui/fields.js" */
import { h } from "../../lib/dom.js";
import { asField, readAll, selectField, textField } from "../../ui/fields.js";
import { repeater } from "../../ui/repeater.js";

/** What the API shows in place of a secret. Sent back, it keeps the stored one. */
const hidden = "(hidden)";

/**
 * A secret that is never shown. Left blank, it keeps its stored value.
 * @param {string} name
 * @param {string} label
 * @param {boolean} isStored
 */
export function secretField(name, label, isStored, required = !isStored) {
  const field = textField({
    name,
    label,
    type: "password",
    autocomplete: "new-password",
    required,
    placeholder: isStored && "Saved. Leave blank to keep it.",
  });
  const typed = field.read;
  return asField(field, () => typed().trim() || (isStored ? hidden : ""));
}

/**
 * The method, URL and headers of a call.
 * @param {{ name: string, value?: HttpRequest, methods: string[], example: string, hint: string }} options
 * @returns {Field<HttpRequest>}
 */
export function requestField({ name, value, methods, example, hint }) {
  const fields = {
    method: selectField({
      name: `${name}.method`,
      label: "Method",
      value: value?.method?.toUpperCase(),
      options: Object.fromEntries(methods.map((method) => [method, method])),
    }),
    url: textField({
      name: `${name}.url`,
      label: "URL",
      hint,
      value: value?.url,
      placeholder: example,
      class: "mono",
      required: true,
    }),
    headers: pairsField({
      name: `${name}.headers`,
      label: "Headers",
      noun: "header",
      value: value?.headers,
      example: "Authorization",
      valueField: (key, text) =>
        textField({
          name: `${name}.headers.${key}`,
          label: "Value",
          value: text,
          placeholder: "Bearer {credentials.token}",
          class: "mono",
        }),
    }),
  };
  return asField(
    h("div.stack", { "data-field": name }, h("div.request-line", fields.method, fields.url), fields.headers),
    () => readAll(fields),
  );
}

/** @param {Record<string, string>} [stored] */
export const credentialsField = (stored) =>
  pairsField({
    name: "credentials",
    label: "Credentials",
    hint: "Stored encrypted. Write {credentials.NAME} in the URL or a header. A new host needs them again.",
    noun: "credential",
    value: stored,
    example: "token",
    valueField: (key, text) => secretField(`credentials.${key}`, "Secret", text === hidden),
  });

/**
 * Names and their values.
 * @param {object} options
 * @param {string} options.name
 * @param {string} options.label
 * @param {string} [options.hint]
 * @param {string} options.noun
 * @param {string} options.example Of a name.
 * @param {Record<string, string>} [options.value]
 * @param {(key: string, value: string) => Field<string>} options.valueField
 * @returns {Field<Record<string, string>>}
 */
export function pairsField({ value = {}, example, valueField, ...options }) {
  /** @param {string[]} pair */
  function row([key, text]) {
    const fields = [
      textField({ name: "key", label: "Name", value: key, placeholder: example, class: "mono", required: true }),
      valueField(key, text),
    ];
    return asField(h("div.columns", fields), () => fields.map((field) => field.read()));
  }
  const field = repeater({ ...options, value: Object.entries(value), blank: ["", ""], row });
  const pairs = field.read;
  return asField(field, () => Object.fromEntries(pairs()));
}
