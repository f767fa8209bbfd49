/** @import { Child } from "../lib/dom.js" */
/** @import { Wording } from "../lib/types.js" */
import { h } from "../lib/dom.js";
import { asField } from "./fields.js";

/** @type {{ key: keyof Wording, label: string, lang: string }[]} */
const languages = [
  { key: "english", label: "English", lang: "en" },
  { key: "hinglish", label: "Hinglish", lang: "hi-Latn" },
  { key: "hindi", label: "हिन्दी", lang: "hi" },
];

/**
 * One thing to say, in each language. It reads as only the languages that were written.
 * @param {{ name: string, label: string, hint?: Child, value?: Wording, placeholder?: Wording }} options
 */
export function wordingField({ name, label, hint, value = {}, placeholder = {} }) {
  const areas = languages.map(({ key, lang }) =>
    h("textarea", { name: `${name}.${key}`, lang, rows: 1, placeholder: placeholder[key] }, value[key]),
  );
  const element = h(
    "fieldset.field",
    { "data-field": name },
    h("legend", label),
    h(
      "div.wording",
      languages.map(({ label, lang }, i) => h("label", h("span", { lang }, label), areas[i])),
    ),
    hint ? h("p.hint", hint) : null,
  );
  /** @returns {Wording} */
  const read = () =>
    Object.fromEntries(languages.map(({ key }, i) => [key, areas[i].value.trim()]).filter(([, text]) => text));
  return asField(element, read);
}
