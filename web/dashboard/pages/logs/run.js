/** @import { Page } from "../../lib/router.js" */
/** @import { Run } from "../../lib/types.js" */
import { agentName } from "../../lib/agents.js";
import { withQuery } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { dateTime } from "../../lib/format.js";
import { linkButton } from "../../ui/button.js";
import { openDrawer } from "../../ui/dialog.js";
import { trace } from "../../ui/trace.js";
import { transcriptLine } from "../../ui/transcript.js";

/**
 * Opens a run's trace, at a URL that can be shared.
 * @param {Page} page
 * @param {Run} run
 */
export function openRun({ setQuery }, run) {
  const { runId: id, createdAt, conversationId, ticketId, rating } = run;
  setQuery({ run: id });
  openDrawer({
    title: run.test ? "Trace of a test" : "Trace",
    subtitle: `${agentName(run.agentId)} · ${dateTime(createdAt)}`,
    onClose: () => setQuery({ run: null }),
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
      ),
      trace(run),
    ],
  });
}
