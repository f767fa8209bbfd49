/** @import { Tone } from "../ui/content.js" */
/** @import { IconName } from "../ui/icons.js" */
/** @import { Arguments, Call, Decision, Status, Verdict } from "./types.js" */
import { h, stylesheet } from "../lib/dom.js";
import { explain, words } from "../lib/format.js";
import { jsonBlock } from "../ui/code.js";
import { badge, notice, timeAgo } from "../ui/content.js";
import { icon } from "../ui/icons.js";

await stylesheet(import.meta.resolve("../styles/gate.css"));

/** @type {Record<Verdict, { label: string, tone: Tone, icon: IconName }>} */
export const verdicts = {
  allow: { label: "Allowed", tone: "good", icon: "check" },
  approve: { label: "Needs approval", tone: "warn", icon: "user" },
  block: { label: "Blocked", tone: "bad", icon: "ban" },
};

/** @type {Record<Status, [label: string, tone: Tone]>} */
export const statuses = {
  pending: ["Waiting", "warn"],
  approved: ["Approved, not yet used", "info"],
  allowed: ["Left to the agent", "info"],
  running: ["Running", "info"],
  succeeded: ["Done", "good"],
  failed: ["Failed", "bad"],
  unknown: ["Outcome unknown", "warn"],
  rejected: ["Rejected", "bad"],
  expired: ["Expired", "neutral"],
  blocked: ["Blocked", "bad"],
};

/** @param {Verdict} verdict */
export const verdictBadge = (verdict) =>
  badge([icon(verdicts[verdict].icon), verdicts[verdict].label], verdicts[verdict].tone);

/** @param {Status} status */
export const statusBadge = (status) => badge(...statuses[status]);

/** @param {unknown} value */
const valueText = (value) => (typeof value === "string" ? value : JSON.stringify(value));

/** @param {Arguments} given */
export const argumentsInBrief = (given) => h("small.clamp.muted", Object.values(given).map(valueText).join(" · "));

/**
 * Lists arguments in full, under their exact names: a person approves what stands here.
 * @param {Arguments | null} given
 */
export const argumentList = (given) =>
  h(
    "dl.facts.arguments",
    Object.entries(given ?? {}).map(([name, value]) => [h("dt", name), h("dd", valueText(value))]),
  );

/**
 * Says what the gate decided, why, and by which part of the policy.
 * @param {Decision} decision
 */
export function ruling({ verdict, reason, risk, policy = "" }) {
  const [part, ...name] = policy.split(":");
  const grounds = [risk && `${words(risk)} risk`, part && `by ${part} ${name.length ? `“${name.join(":")}”` : ""}`];
  return h(
    "div.ruling",
    h("div.row", verdictBadge(verdict), h("small.muted", grounds.filter(Boolean).join(" · "))),
    h("p", explain(reason)),
  );
}

/**
 * Says who decided on a call, and what came of it.
 * @param {Call} call
 */
export function outcome({ status, review, result }) {
  const cause = result?.cause ?? (result?.error && words(result.error));
  return [
    review &&
      h(
        "p.soft",
        `${review.approved ? "Approved" : "Rejected"} by ${review.approverName}, `,
        timeAgo(review.at),
        review.note && `: “${review.note}”`,
      ),
    status === "expired" && h("p.soft", "Nobody acted in time, so it never ran."),
    status === "failed" && cause && notice("bad", explain(cause)),
    status === "unknown" &&
      notice(
        "warn",
        "It was sent, but no answer was recorded, and it will not be sent again. Check in the other system whether it took effect.",
        cause && h("p.muted", explain(cause)),
      ),
    result?.data != null && h("details.disclosure", h("summary", "Result"), jsonBlock(result.data)),
  ];
}
