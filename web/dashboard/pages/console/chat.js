/** @import { Agent, Reply } from "../../lib/types.js" */
import { h } from "../../lib/dom.js";
import { duration, percent } from "../../lib/format.js";
import { emptyState } from "../../ui/content.js";
import { openDrawer } from "../../ui/dialog.js";
import { actionBadge, safetyBadge } from "../../ui/status.js";
import { trace } from "../../ui/trace.js";

/** @typedef {(message: string) => unknown} Say */

const samples = ["Where is my order ORD-1042?", "COD milega kya?", "रिटर्न कैसे करें?", "I want to talk to a person"];

/** @type {(texts: string[], say: Say) => HTMLElement[]} */
const chips = (texts, say) => texts.map((text) => h("button.chip", { type: "button", onclick: () => say(text) }, text));

/**
 * What an empty chat shows.
 * @param {Agent} agent
 * @param {Say} say
 */
export const starters = (agent, say) =>
  emptyState({
    icon: "chat",
    title: `Chat with ${agent.name}`,
    text: "Write in English, Hinglish or Hindi, or start with one of these.",
    actions: chips(samples, say),
  });

/**
 * A message, its reply, and a summary that opens the trace: beside the chat if there is room, or else in a drawer.
 * @param {string} message
 * @param {Reply} reply
 * @param {{ say: Say, inspect: (reply: Reply) => void }} actions
 */
export function exchange(message, reply, { say, inspect }) {
  const { intent, confidence } = reply.intentClassification;
  function onclick() {
    if (document.querySelector(".inspector")?.checkVisibility()) inspect(reply);
    else openDrawer({ title: "Why this reply", content: () => trace(reply) });
  }
  const verdict = h(
    "button.verdict",
    { type: "button", title: "Show the trace", "data-run": reply.runId, onclick },
    actionBadge(reply.actionDecision),
    reply.safetyCheck.status === "flagged" && safetyBadge("flagged"),
    `${intent} · ${percent(confidence)} · ${duration(reply.latencyBreakdown.total)}`,
  );
  return h(
    "div.exchange",
    h("p.bubble.customer", message),
    reply.finalResponse
      ? h("p.bubble", reply.finalResponse)
      : h("p.muted", "The bot stays silent: a person has this conversation."),
    reply.suggestions &&
      h(
        "div.row",
        chips(
          reply.suggestions.map(({ text }) => text),
          say,
        ),
      ),
    verdict,
  );
}
