/** @import { Child, Props } from "../lib/dom.js" */
import { debounce, h, uniqueId } from "../lib/dom.js";
import { icon } from "./icons.js";

/**
 * An element that knows its value.
 * @template T
 * @typedef {HTMLElement & { read: () => T }} Field
 */

/**
 * A field's name is the one that the API's errors use. Any other option is an attribute of its control.
 * @template T
 * @typedef {{ name: string, label: string, hint?: Child, value?: T } & Props} FieldOptions
 */

/**
 * @template T
 * @param {HTMLElement} element
 * @param {() => T} read
 * @returns {Field<T>}
 */
export const asField = (element, read) => Object.assign(element, { read });

/**
 * Reads several fields into an object with the same keys.
 * @template {Record<string, Field<unknown>>} F
 * @param {F} fields
 * @returns {{ [K in keyof F]: ReturnType<F[K]["read"]> }}
 */
export const readAll = (fields) =>
  /** @type {never} */ (Object.fromEntries(Object.entries(fields).map(([key, field]) => [key, field.read()])));

/**
 * Gives a control its label, its hint and a place for errors.
 * @param {{ name: string, label: string, hint?: Child }} options
 * @param {HTMLElement} control
 * @param {Child} [shown] What holds the control, if it does not stand alone.
 */
export function labelled({ name, label, hint }, control, shown = control) {
  const id = uniqueId();
  control.id = id;
  control.setAttribute("name", name);
  if (hint) control.setAttribute("aria-describedby", `${id}-hint`);
  const help = hint ? h("p.hint", { id: `${id}-hint` }, hint) : null;
  return h("div.field", { "data-field": name }, h("label", { for: id }, label), shown, help);
}

/**
 * Reads as trimmed text, unless it is a password.
 * @param {FieldOptions<string>} options
 */
export function textField({ name, label, hint, ...props }) {
  const input = h("input", { type: "text", autocomplete: "off", ...props });
  return asField(labelled({ name, label, hint }, input), () =>
    input.type === "password" ? input.value : input.value.trim(),
  );
}

/** @param {FieldOptions<number>} options */
export function numberField({ name, label, hint, ...props }) {
  const input = h("input", { type: "number", required: true, ...props });
  return asField(labelled({ name, label, hint }, input), () => input.valueAsNumber);
}

/**
 * A number that may be left blank, and then reads as undefined.
 * @param {FieldOptions<number>} options
 */
export function optionalNumberField(options) {
  const field = numberField({ required: false, min: 0, ...options });
  const number = field.read;
  return asField(field, () => (Number.isNaN(number()) ? undefined : number()));
}

/** @param {FieldOptions<string> & { rows?: number }} options */
export function textArea({ name, label, hint, value, rows = 3, ...props }) {
  const area = h("textarea", { rows, style: { "--rows": rows }, ...props }, value);
  return asField(labelled({ name, label, hint }, area), () => area.value.trim());
}

/**
 * A list with one item on each line.
 * @param {FieldOptions<string[] | null>} options
 */
export function linesField({ value, ...options }) {
  const field = textArea({ ...options, value: value?.join("\n") });
  const text = field.read;
  return asField(field, () =>
    text()
      .split("\n")
      .map((line) => line.trim())
      .filter(Boolean),
  );
}

/**
 * @param {FieldOptions<string> & { options: Record<string, string> }} options Its options are labels by value.
 */
export function selectField({ name, label, hint, value, options, ...props }) {
  const choices = Object.entries(options).map(([key, text]) =>
    h("option", { value: key, selected: key === value }, text),
  );
  const select = h("select", props, choices);
  return asField(labelled({ name, label, hint }, select, h("div.select", select, icon("down"))), () => select.value);
}

/** @param {FieldOptions<boolean>} options */
export function switchField({ name, label, hint, value, ...props }) {
  const input = h("input.switch", { type: "checkbox", role: "switch", checked: value, ...props });
  const field = labelled({ name, label, hint }, input);
  field.classList.add("switch-field");
  return asField(field, () => input.checked);
}

/**
 * A search box that reports its text once typing pauses.
 * @param {{ label: string, value?: string, onSearch: (text: string) => unknown }} options
 */
export function searchBox({ label, value, onSearch }) {
  const oninput = debounce(() => onSearch(input.value.trim()));
  const input = /** @type {HTMLInputElement} */ (
    h("input", { type: "search", placeholder: label, "aria-label": label, value })
  );
  input.addEventListener("input", oninput);
  return h("div.search", icon("search"), input);
}
