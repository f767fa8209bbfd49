/** @import { Child } from "../lib/dom.js" */
import { h, uniqueId } from "../lib/dom.js";
import { percent } from "../lib/format.js";
import { asField, labelled } from "./fields.js";

/**
 * @typedef {object} ChoiceOptions
 * @property {string} name
 * @property {string} label
 * @property {string} value
 * @property {(value: string) => unknown} [onChange]
 */

/**
 * Radio buttons as cards, each with a title and an explanation.
 * @param {ChoiceOptions & { options: Record<string, [title: string, text: string]> }} options
 */
export const choiceField = ({ options, ...rest }) =>
  radios(
    "choices",
    rest,
    Object.entries(options).map(([key, [title, text]]) => [key, [h("strong", title), h("small", text)]]),
  );

/**
 * Radio buttons as one compact strip.
 * @param {ChoiceOptions & { options: Record<string, Child> }} options
 */
export const segmented = ({ options, ...rest }) => radios("segmented", rest, Object.entries(options));

/**
 * Checkboxes that read as the list of those ticked.
 * @param {{ name: string, label: string, hint?: string, value: string[], options: Record<string, [title: string, text?: string]> }} options
 */
export function checklist({ name, label, hint, value, options }) {
  const boxes = Object.keys(options).map((key) =>
    h("input", { type: "checkbox", value: key, checked: value.includes(key) }),
  );
  const items = boxes.map((box) => {
    const [title, text] = options[box.value];
    return h("label", box, h("span", title, text && h("small.muted", text)));
  });
  return asField(
    h(
      "fieldset.field",
      { "data-field": name },
      h("legend", label),
      h("div.checklist", items),
      hint && h("p.hint", hint),
    ),
    () => boxes.filter((box) => box.checked).map((box) => box.value),
  );
}

/**
 * A slider for a share from 0 to 1.
 * @param {{ name: string, label: string, hint?: Child, value: number }} options
 */
export function shareField({ value, ...options }) {
  const output = h("output", percent(value));
  const input = h("input", { type: "range", min: 0, max: 1, step: 0.01, value });
  input.addEventListener("input", () => {
    value = input.valueAsNumber;
    output.value = percent(value);
  });
  return asField(labelled(options, input, h("div.slider", input, output)), () => value);
}

/**
 * @param {string} look
 * @param {ChoiceOptions} options
 * @param {[string, Child][]} faces
 */
function radios(look, { name, label, value, onChange }, faces) {
  const group = uniqueId();
  const items = faces.map(([key, face]) => {
    const onchange = () => {
      value = key;
      onChange?.(key);
    };
    return h("label", h("input", { type: "radio", name: group, value: key, checked: key === value, onchange }), face);
  });
  return asField(
    h("fieldset.field", { "data-field": name }, h("legend", label), h("div", { class: look }, items)),
    () => value,
  );
}
