/** @import { Change } from "../lib/types.js" */
import { h, stylesheet } from "../lib/dom.js";
import { count, number, words } from "../lib/format.js";
import { badge, emptyState } from "./content.js";

await stylesheet(import.meta.resolve("../styles/changes.css"));

const mostChanges = 200;
const mostLines = 8;

/**
 * Shows each item that differs between two versions, field by field.
 * @param {Change[]} changes
 */
export function changeList(changes) {
  if (!changes.length)
    return emptyState({ icon: "check", title: "No difference", text: "The two versions are the same." });
  return [
    changes.slice(0, mostChanges).map((change) => changeCard(change, changes.length <= 5)),
    changes.length > mostChanges && h("p.muted", `And ${count(changes.length - mostChanges, "more change")}.`),
  ];
}

/**
 * @param {Change} change
 * @param {boolean} open
 */
function changeCard({ kind, key, before, after }, open) {
  const [old, current] = [new Map(leaves(before)), new Map(leaves(after))];
  const fields = [...new Set([...current.keys(), ...old.keys()])].filter((name) => name !== "id");
  const verb = !before ? badge("Added", "good") : !after ? badge("Removed", "bad") : badge("Changed", "info");
  const title = String((after ?? before)?.question ?? key);
  return h(
    "details.change",
    { open },
    h("summary", verb, h("strong", words(kind)), h("span.truncate.soft", title)),
    h(
      "dl",
      fields.map((name) => difference(name, old.get(name) ?? [], current.get(name) ?? [])),
    ),
  );
}

/**
 * @param {string} name
 * @param {string[]} before
 * @param {string[]} after
 */
function difference(name, before, after) {
  const [had, has] = [new Set(before), new Set(after)];
  const [removed, added] = [before.filter((line) => !has.has(line)), after.filter((line) => !had.has(line))];
  const reordered = !removed.length && !added.length;
  if (reordered && before.join("\n") === after.join("\n")) return null;
  const label = name.split(".").map(words).join(" › ");
  return [
    h("dt", label),
    h("dd", reordered ? h("p.muted", "Put in another order") : [lines("del", removed), lines("ins", added)]),
  ];
}

/**
 * @param {"del" | "ins"} tag
 * @param {string[]} texts
 */
const lines = (tag, texts) => [
  ...texts.slice(0, mostLines).map((text) => h(tag, text)),
  texts.length > mostLines && h(tag, h("em", `and ${number(texts.length - mostLines)} more`)),
];

/**
 * Yields each value under its dotted name, as lines of text. A list of plain values is one value.
 * @param {unknown} value
 * @returns {Generator<[string, string[]]>}
 */
function* leaves(value, name = "") {
  if (value == null || value === "") return;
  if (typeof value === "boolean") yield [name, [value ? "On" : "Off"]];
  else if (typeof value !== "object") yield [name, [String(value)]];
  else if (Array.isArray(value) && typeof value[0] !== "object") yield [name, value.map(String)];
  else {
    for (const [key, inner] of Object.entries(value)) {
      const part = Array.isArray(value) ? Number(key) + 1 : key;
      yield* leaves(inner, name ? `${name}.${part}` : String(part));
    }
  }
}
