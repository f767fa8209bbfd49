/** @import { Action } from "../../lib/types.js" */
import { h } from "../../lib/dom.js";
import { count, number } from "../../lib/format.js";
import { badge, notice } from "../../ui/content.js";
import { actionBadge } from "../../ui/status.js";

/** @typedef {{ text: string, action: Action }} Answer */
/** @typedef {{ message: string, taught: boolean, before: Answer, after: Answer }} Change */
/** @typedef {{ replayed: number, changes: Change[] }} Preview */

/**
 * Shows what a lesson would change. Side effects come first, since they are what needs a look.
 * @param {Preview} preview
 * @param {number} wordings How many messages the lesson has.
 */
export function replay({ replayed, changes }, wordings) {
  const { true: meant = [], false: others = [] } = Object.groupBy(changes, ({ taught }) => String(taught));
  return [
    h("h3", `Replay of ${count(replayed, "recent message")}`),
    notice(
      others.length || !meant.length ? "warn" : "good",
      `${reach(meant.length, wordings)} `,
      others.length ? `Check the ${count(others.length, "side effect")} first.` : "No other answer changes.",
    ),
    [...others, ...meant].map(change),
  ];
}

/**
 * @param {number} changed
 * @param {number} taught
 */
function reach(changed, taught) {
  if (!changed) return "The answer to what you teach stays the same.";
  if (taught === 1) return "This wording gets a new answer.";
  return `The answer changes for ${changed === taught ? "all" : `${number(changed)} of the`} ${number(taught)} wordings.`;
}

/** @param {Change} change */
const change = ({ message, taught, before, after }) =>
  h(
    "article.answer-change",
    h("header", h("strong", message), !taught && badge("Side effect", "warn")),
    answer("Now", before),
    answer("After", after),
  );

/** @type {(label: string, answer: Answer) => HTMLElement} */
const answer = (label, { text, action }) =>
  h("div", h("p.row", h("span.eyebrow", label), action !== "answer" && actionBadge(action)), h("p", text));
