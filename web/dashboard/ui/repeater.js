/** @import { Child } from "../lib/dom.js" */
/** @import { Field } from "./fields.js" */
import { h } from "../lib/dom.js";
import { button } from "./button.js";
import { asField } from "./fields.js";

/**
 * A list of like fields, which the user can add to and remove from.
 * @template T
 * @param {object} options
 * @param {string} options.name
 * @param {string} options.label
 * @param {Child} [options.hint]
 * @param {string} options.noun What one row is called.
 * @param {T[]} options.value
 * @param {T} options.blank What a new row starts as.
 * @param {(item: T) => Field<T>} options.row
 */
export function repeater({ name, label, hint, noun, value, blank, row }) {
  /** @type {Set<Field<T>>} */
  const rows = new Set();
  const list = h("div.repeater");
  const changed = () => list.dispatchEvent(new Event("input", { bubbles: true }));

  /** @param {T} item */
  function append(item) {
    const field = row(item);
    function remove() {
      rows.delete(field);
      field.parentElement?.remove();
      adder.focus();
      changed();
    }
    rows.add(field);
    list.append(
      h(
        "div",
        field,
        button(`Remove ${noun}`, { icon: "close", iconOnly: true, kind: "quiet", small: true, onClick: remove }),
      ),
    );
    return field;
  }
  function add() {
    append(blank).querySelector("input")?.focus();
    changed();
  }
  const adder = button(`Add ${noun}`, { icon: "plus", small: true, onClick: add });
  value.forEach(append);

  const element = h(
    "fieldset.field",
    { "data-field": name },
    h("legend", label),
    hint ? h("p.hint", hint) : null,
    list,
    h("div", adder),
  );
  return asField(element, () => [...rows].map((field) => field.read()));
}
