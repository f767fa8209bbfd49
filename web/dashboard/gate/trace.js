/** @import { Child } from "../lib/dom.js" */
/** @import { TraceEvent } from "./types.js" */
import { h } from "../lib/dom.js";
import { dateTime, explain } from "../lib/format.js";
import { jsonBlock } from "../ui/code.js";
import { badge } from "../ui/content.js";
import { argumentsInBrief, statusBadge, verdictBadge } from "./call.js";

/**
 * Shows what the gate did in a run, in order of time.
 * @param {TraceEvent[]} events
 */
export const gateTrace = (events) => [
  h("ol.timeline", events.map(line)),
  h("details.disclosure", h("summary", "Raw JSON"), jsonBlock(events)),
];

/** @param {TraceEvent} event */
const line = (event) =>
  h(
    "li",
    h(
      "time.muted.figure",
      { datetime: event.timestamp, title: dateTime(event.timestamp) },
      new Date(event.timestamp).toLocaleTimeString(),
    ),
    h("div.row", event.payload.tool && h("code", event.payload.tool), telling(event)),
  );

/**
 * @param {TraceEvent} event
 * @returns {Child}
 */
function telling({ type, payload: { arguments: given, decision, review, status, result } }) {
  if (decision) return [verdictBadge(decision.verdict), explain(decision.reason), given && argumentsInBrief(given)];
  if (review)
    return [review.approved ? badge("Approved", "good") : statusBadge("rejected"), `By ${review.approverName}`];
  if (type === "tool.blocked") return status === "expired" ? "Expired, and never called" : "Never called";
  if (status) return [statusBadge(status), result?.cause && explain(result.cause)];
  return type === "tool.called" ? "Called" : "The run began";
}
