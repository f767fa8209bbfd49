/** @import { Run } from "../../lib/types.js" */
/** @import { Column } from "../../ui/table.js" */
/** @import { Kind } from "./kinds.js" */
import { agentName, allAgents } from "../../lib/agents.js";
import { withQuery } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { dateTime, duration, percent, words } from "../../lib/format.js";
import { linkButton } from "../../ui/button.js";
import { badge } from "../../ui/content.js";
import { actionBadge, safetyBadge } from "../../ui/status.js";
import { trace } from "../../ui/trace.js";
import { transcriptLine } from "../../ui/transcript.js";
import { judgeReply, saveAsCase } from "./evaluate.js";

/** @type {Column<Run>[]} */
const columns = [
  {
    title: "Message and reply",
    kind: "main",
    cell: (run) => [h("span.clamp", run.message), h("small.clamp.muted", run.finalResponse || "Left for a person")],
  },
  {
    title: "Intent",
    cell: ({ intentClassification: { intent, confidence }, agentId }) => [
      words(intent),
      h("small.aside.muted", percent(confidence), allAgents().length > 1 && ` · ${agentName(agentId)}`),
    ],
  },
  {
    title: "Outcome",
    cell: (run) =>
      h(
        "div.row",
        run.gap && run.actionDecision === "answer" ? badge(words(run.gap), "warn") : actionBadge(run.actionDecision),
        run.safetyCheck.status === "flagged" && safetyBadge("flagged"),
        run.rating?.helpful === false && badge("Not helpful", "bad"),
        run.test && badge("Test"),
      ),
  },
  { title: "Took", kind: "number", cell: (run) => duration(run.latencyBreakdown.total) },
];

/** @param {Run} run */
function drawer(run) {
  const { runId: id, createdAt, conversationId, ticketId, rating } = run;
  return {
    title: run.test ? "Trace of a test" : "Trace",
    subtitle: `${agentName(run.agentId)} · ${dateTime(createdAt)}`,
    content: () => [
      h(
        "div.transcript.excerpt",
        transcriptLine({ id, createdAt, role: "customer", text: run.message }),
        run.finalResponse && transcriptLine({ id, createdAt, rating, role: "bot", text: run.finalResponse }),
      ),
      h(
        "div.row",
        linkButton("Whole conversation", withQuery("/logs", { conversationId }), { icon: "chat", small: true }),
        ticketId &&
          !run.test &&
          linkButton(ticketId, withQuery("/inbox", { ticket: ticketId }), { icon: "inbox", small: true }),
        saveAsCase(run),
        judgeReply(run),
      ),
      trace(run),
    ],
  };
}

/** @type {Kind<Run>} */
export const chats = {
  label: "Chats",
  plural: "messages",
  whenEmpty: "Each one appears here the moment that it is answered.",
  columns,
  drawer,
};
