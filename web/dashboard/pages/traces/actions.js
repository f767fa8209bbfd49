/** @import { Tone } from "../../ui/content.js" */
/** @import { TraceEvent } from "./trace.js" */
import { h } from "../../lib/dom.js";
import { capitalize, count, words } from "../../lib/format.js";
import { jsonBlock } from "../../ui/code.js";
import { badge, facts } from "../../ui/content.js";
import { plainStep, step } from "./trace.js";

/**
 * What a call's events say between them.
 * @typedef {object} Call
 * @property {string} [callId]
 * @property {string} [tool]
 * @property {object} [arguments]
 * @property {{ verdict: string, reason: string, policy?: string, risk?: string }} [decision]
 * @property {{ approved: boolean, approverName: string, note?: string }} [review]
 * @property {string[]} [tools] Those that were listed.
 * @property {string} [status]
 * @property {{ data?: unknown, error?: string, cause?: string }} [result]
 */

/** @type {Record<string, [label: string, tone: Tone]>} */
const standings = {
  allow: ["Allowed", "good"],
  approve: ["Waiting for approval", "warn"],
  approved: ["Approved", "good"],
  succeeded: ["Succeeded", "good"],
  blocked: ["Blocked", "bad"],
  rejected: ["Rejected", "bad"],
  failed: ["Failed", "bad"],
  expired: ["Expired", "neutral"],
  unknown: ["Outcome unknown", "warn"],
};

/**
 * Shows each call once, from its decision to its result.
 * @param {TraceEvent[]} events
 */
export function actionSteps(events) {
  const calls = Map.groupBy(events, ({ id, payload }) => /** @type {Call | undefined} */ (payload)?.callId ?? id);
  return [...calls.values()].map(callStep);
}

/** @param {TraceEvent[]} events */
function callStep(events) {
  /** @type {Call} */
  const call = Object.assign({}, ...events.map(({ payload }) => payload));
  const { decision, review, result } = call;
  if (call.tools) {
    return step(events, { title: `Listed ${count(call.tools.length, "tool")}` }, h("p.soft", call.tools.join(", ")));
  }
  if (!decision) return plainStep(events[0]);
  const standing = call.status ?? (review?.approved ? "approved" : decision.verdict);
  const [label, tone] = standings[standing] ?? [words(standing), "neutral"];
  const crossed = events.some(({ type }) => type === "tool.called");
  const heading = crossed ? "Arguments that crossed" : tone === "good" ? "Arguments allowed" : "Arguments held back";
  return step(
    events,
    { title: h("code", call.tool), verdict: badge(label, tone), tone },
    facts({
      "Decided by": decision.policy && h("code", decision.policy),
      Reason: capitalize(decision.reason),
      Risk: decision.risk && capitalize(decision.risk),
      [review?.approved ? "Approved by" : "Rejected by"]: review && [
        review.approverName,
        review.note && `: ${review.note}`,
      ],
      Error: result?.cause ?? result?.error,
    }),
    h(
      "div.columns",
      h("div", h("h4.eyebrow", heading), jsonBlock(call.arguments ?? {})),
      result?.data !== undefined && h("div", h("h4.eyebrow", "What came back"), jsonBlock(result.data)),
    ),
  );
}
