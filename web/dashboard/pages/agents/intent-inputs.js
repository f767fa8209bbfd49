/** @import { IntentInput } from "../../lib/types.js" */
/** @import { Field } from "../../ui/fields.js" */
import { fill, h } from "../../lib/dom.js";
import { asField, linesField, readAll, selectField, textField } from "../../ui/fields.js";
import { repeater } from "../../ui/repeater.js";
import { wordingField } from "../../ui/wording.js";

const kinds = {
  order: "The customer’s order",
  text: "Any text",
  number: "A number",
  phone: "A phone number",
  email: "An email address",
  choice: "One of a list",
  pattern: "Text that fits a pattern",
};

/** @param {IntentInput[]} value */
export const inputsField = (value) =>
  repeater({
    name: "inputs",
    label: "Inputs",
    hint: "What the agent asks for, in this order, before it calls the tool.",
    noun: "input",
    value,
    blank: { name: "", kind: "text" },
    row: inputRow,
  });

/**
 * @param {IntentInput} input
 * @returns {Field<IntentInput>}
 */
function inputRow(input) {
  const name = textField({ name: "inputs.name", label: "Argument", value: input.name, class: "mono", required: true });
  const kind = selectField({
    name: "inputs.kind",
    label: "Kind",
    value: input.kind,
    options: kinds,
    onchange: () => draw(),
  });
  const prompt = wordingField({ name: "inputs.prompt", label: "Question", value: input.prompt });
  const choices = linesField({
    name: "inputs.choices",
    label: "Choices",
    hint: "One on each line.",
    value: input.choices,
  });
  const pattern = textField({
    name: "inputs.pattern",
    label: "Pattern",
    hint: "A regular expression (RE2).",
    value: input.pattern,
    class: "mono",
  });

  const details = h("div.stack");
  const particular = () => ({
    ...(kind.read() === "choice" && { choices }),
    ...(kind.read() === "pattern" && { pattern }),
  });
  function draw() {
    details.hidden = kind.read() === "order" && !input.prompt;
    fill(details, prompt, Object.values(particular()));
  }
  draw();
  return asField(h("div.stack", h("div.columns", name, kind), details), () => ({
    ...readAll({ name, kind, prompt }),
    ...readAll(/** @type {{}} */ (particular())),
  }));
}
