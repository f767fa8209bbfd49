/** @import { Call } from "../../gate/types.js" */
import { argumentList, outcome, ruling, statusBadge, statuses } from "../../gate/call.js";
import { decisionControls } from "../../gate/decide.js";
import { agentName, allAgents } from "../../lib/agents.js";
import { withQuery } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { timeAgo } from "../../ui/content.js";

/**
 * Shows held calls in full, each beside the reason and the decision.
 * @param {Call[]} calls
 * @param {() => unknown} onDecided
 */
export const heldCalls = (calls, onDecided) =>
  h(
    "ol.calls",
    calls.map((call) =>
      h(
        "li",
        { "data-tone": statuses[call.status][1] },
        h(
          "div.action",
          h("div.row", h("h3", call.tool), call.status !== "pending" && statusBadge(call.status)),
          argumentList(call.arguments),
          call.masked && h("small.muted", "Personal data in these arguments is masked."),
          origin(call),
        ),
        h("div.verdict", ruling(call), call.status === "pending" && decisionControls(call, onDecided), outcome(call)),
      ),
    ),
  );

/** @param {Call} call */
function origin({ door, principal, createdAt, agentId, runId, conversationId }) {
  const where = {
    chat: h("a", { href: withQuery("/logs", { conversationId }) }, "in a chat"),
    plan: h("a", { href: withQuery("/review", { agentId, plan: runId }) }, "in a plan"),
    gate: runId ? h("a", { href: withQuery("/logs", { kind: "gate", run: runId }) }, "in a run") : "through the API",
  };
  return h(
    "small.muted",
    `Asked by ${principal.name} `,
    where[door],
    ", ",
    timeAgo(createdAt),
    allAgents().length > 1 && ` · ${agentName(agentId)}`,
  );
}
