/** @import { Call } from "./actions.js" */
/** @import { TraceEvent } from "./trace.js" */
import { h } from "../../lib/dom.js";
import { capitalize } from "../../lib/format.js";
import { eventName, timeOf } from "./trace.js";

export const paths = ["context", "action", "model", "system"];

/** @type {Record<string, string>} */
const tones = { "context.excluded": "warn", "tool.blocked": "bad", approve: "warn", block: "bad", failed: "bad" };

/**
 * Lays events out in their order, a lane for each path. Each leads to its detail.
 * @param {TraceEvent[]} events
 */
export const timeline = (events) =>
  h(
    "div.timeline",
    { role: "group", "aria-label": "Events in order", style: { "--events": events.length } },
    paths.map((path, lane) => h("span.lane", { style: { "--lane": lane + 1 } }, h("b", capitalize(path)))),
    events.map(mark),
  );

/**
 * @param {TraceEvent} event
 * @param {number} index
 */
function mark(event, index) {
  const { tool, decision, status } = /** @type {Call} */ (event.payload ?? {});
  const label = [eventName(event), typeof tool === "string" && tool, timeOf(event)].filter(Boolean).join(", ");
  const outcome = decision?.verdict ?? status;
  const tone = tones[event.type] ?? (typeof outcome === "string" && tones[outcome]);
  function onclick() {
    const detail = document.querySelector(`[data-events~="${encodeURIComponent(event.id)}"]`);
    if (detail instanceof HTMLElement) detail.focus();
  }
  const style = { "--lane": paths.indexOf(event.path) + 1, "--place": index + 2 };
  return h(
    "button.mark",
    { type: "button", title: label, "aria-label": label, "data-tone": tone, style, onclick },
    index + 1,
  );
}
