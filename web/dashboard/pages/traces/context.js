/** @import { Child } from "../../lib/dom.js" */
/** @import { TraceEvent } from "./trace.js" */
import { h } from "../../lib/dom.js";
import { count, number, words } from "../../lib/format.js";
import { badge } from "../../ui/content.js";
import { icon } from "../../ui/icons.js";
import { plainStep, step } from "./trace.js";

/** @typedef {{ sourceId: string, sourceType: string, title: string }} Named */
/** @typedef {{ task: string, purpose?: string, selected: (Named & { bytes: number })[] }} Given */
/** @typedef {{ withheld: (Named & { rule: string, reason: string })[], moreWithheld?: number }} Kept */

/**
 * Shows each request for context: what the agent got, beside what it did not.
 * @param {TraceEvent[]} events
 */
export const contextSteps = (events) =>
  events.map((event, index) => {
    if (event.type === "context.excluded") return null;
    if (event.type !== "context.selected") return plainStep(event);
    const next = events[index + 1];
    return request(event, next?.type === "context.excluded" ? next : undefined);
  });

/**
 * @param {TraceEvent} selection
 * @param {TraceEvent} [exclusion]
 */
function request(selection, exclusion) {
  const { task, purpose, selected } = /** @type {Given} */ (selection.payload);
  const { withheld = [], moreWithheld = 0 } = /** @type {Partial<Kept>} */ (exclusion?.payload ?? {});
  return step(
    exclusion ? [selection, exclusion] : [selection],
    { title: `“${task}”`, verdict: purpose && badge(`For ${purpose}`) },
    h(
      "div.columns",
      column(
        "What the agent could know",
        "Nothing that it may read bears on the task.",
        selected.map((source) => line(source, count(source.bytes, "byte"), badge("Given", "good"))),
      ),
      column("What stayed out", "Nothing was withheld.", [
        ...withheld.map((source) => line(source, source.reason, badge(words(source.rule), "warn"))),
        ...(moreWithheld ? [h("li.muted", `And ${number(moreWithheld)} more`)] : []),
      ]),
    ),
  );
}

/** @type {(title: string, empty: string, lines: HTMLElement[]) => HTMLElement} */
const column = (title, empty, lines) =>
  h("div", h("h4.eyebrow", title), lines.length ? h("ul.documents", { tabindex: 0 }, lines) : h("p.muted", empty));

/** @type {(source: Named, note: string, verdict: Child) => HTMLElement} */
const line = ({ sourceId, sourceType, title }, note, verdict) =>
  h(
    "li",
    icon(sourceType === "faq" ? "book" : "file"),
    h("div", h("strong", title), h("small.muted", `${sourceId.split("/")[0]} · ${note}`)),
    verdict,
  );
