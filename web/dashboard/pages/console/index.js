/** @import { Page } from "../../lib/router.js" */
/** @import { Reply } from "../../lib/types.js" */
import { api } from "../../lib/api.js";
import { fill, h, stylesheet } from "../../lib/dom.js";
import { explain } from "../../lib/format.js";
import { reload } from "../../lib/router.js";
import { button, whileBusy } from "../../ui/button.js";
import { segmented, shareField } from "../../ui/choices.js";
import { card, emptyState, notice, pageHeader } from "../../ui/content.js";
import { trace } from "../../ui/trace.js";
import { exchange, starters } from "./chat.js";

await stylesheet(import.meta.resolve("./console.css"));

/**
 * Each agent's test chat, kept while the user goes off to edit the agent.
 * @type {Map<string, { message: string, reply: Reply }[]>}
 */
const chats = new Map();

/** @param {Page} page */
export function render({ agent, query, signal }) {
  const turns = chats.get(agent.id) ?? [];
  chats.set(agent.id, turns);

  const mode = segmented({
    name: "mode",
    label: "Safety mode",
    value: agent.safetyMode,
    options: { strict: "Strict", balanced: "Balanced", permissive: "Permissive" },
  });
  const threshold = shareField({ name: "threshold", label: "Confidence threshold", value: agent.confidenceThreshold });
  const log = h("div.chat-log", { role: "log", "aria-label": "Test chat" });
  const problem = h("div.chat-problem");
  const inspector = card({ title: "Why this reply" });
  const heading = inspector.firstElementChild;
  const input = h("input", {
    name: "message",
    value: query.message,
    maxlength: 4000,
    autocomplete: "off",
    autofocus: true,
    placeholder: "Write as a customer would…",
    "aria-label": "Message",
  });
  const sender = button("Send", { kind: "primary", icon: "send", iconOnly: true, submit: true });

  /** @param {Reply} [reply] */
  function inspect(reply) {
    const text = "Send a message to see its intent, safety check, action and timing.";
    fill(inspector, heading, reply ? trace(reply) : emptyState({ icon: "search", title: "No reply yet", text }));
    for (const verdict of log.querySelectorAll("[data-run]")) {
      verdict.ariaCurrent = verdict.getAttribute("data-run") === reply?.runId ? "true" : null;
    }
  }

  /** @param {string} message */
  async function send(message) {
    const pending = h("div.exchange", h("p.bubble.customer", message), h("p.bubble.muted", "…"));
    fill(problem);
    log.append(pending);
    pending.scrollIntoView({ block: "nearest" });
    try {
      /** @type {Reply} */
      const reply = await api.post("/api/run", {
        signal,
        headers: { "X-Safety-Mode": mode.read() },
        body: {
          agentId: agent.id,
          message,
          test: true,
          sessionId: turns.at(-1)?.reply.sessionId,
          confidenceThreshold: threshold.read(),
        },
      });
      turns.push({ message, reply });
      log.append(exchange(message, reply, { say, inspect }));
      inspect(reply);
    } catch (error) {
      input.value ||= message;
      fill(problem, notice("bad", explain(error)));
    }
    pending.remove();
    log.scrollTop = log.scrollHeight;
  }

  /** @param {string} message */
  function say(message) {
    input.focus();
    return whileBusy(sender, () => send(message));
  }

  /** @param {SubmitEvent} event */
  function onsubmit(event) {
    event.preventDefault();
    const message = input.value.trim();
    if (!message || sender.ariaBusy) return;
    input.value = "";
    say(message);
  }

  function restart() {
    chats.delete(agent.id);
    return reload();
  }

  fill(
    log,
    starters(agent, say),
    turns.map(({ message, reply }) => exchange(message, reply, { say, inspect })),
  );
  inspect(turns.at(-1)?.reply);
  requestAnimationFrame(() => (log.scrollTop = log.scrollHeight));

  return [
    pageHeader({
      title: "Test console",
      text: "Test chats stay out of the inbox and the figures, and change nothing outside.",
      actions: button("New chat", { icon: "plus", onClick: restart }),
    }),
    h(
      "div.console",
      h("section.card.chat", h("div.columns", mode, threshold), log, problem, h("form", { onsubmit }, input, sender)),
      h("div.inspector", inspector),
    ),
  ];
}
