/** @import { TicketDetail } from "./ticket.js" */
import { agentName } from "../../lib/agents.js";
import { api, isAbort, path, withQuery } from "../../lib/api.js";
import { fill, h } from "../../lib/dom.js";
import { words } from "../../lib/format.js";
import { can } from "../../lib/session.js";
import { button, linkButton } from "../../ui/button.js";
import { failure, loading } from "../../ui/content.js";
import { toast } from "../../ui/toast.js";
import { transcriptLine } from "../../ui/transcript.js";
import { composer } from "./composer.js";
import { particulars } from "./particulars.js";
import { priorityBadge, statusBadge, subject } from "./ticket.js";

/** How close to the end, in pixels, a reader must be for new lines to scroll into view. */
const nearEnd = 80;

/**
 * One ticket and its conversation. A refresh touches only what has changed, so it leaves the draft,
 * the focus and the scroll position alone.
 * @param {string} id
 * @param {{ signal: AbortSignal, onChange: () => Promise<unknown>, onBack: () => unknown }} options
 */
export function conversation(id, { signal, onChange, onBack }) {
  const url = path`/api/tickets/${id}`;
  const back = button("Back to the list", { icon: "back", iconOnly: true, kind: "quiet", onClick: onBack });
  back.classList.add("back");
  const [header, about] = [h("header"), h("div")];
  const lines = h("div.transcript", { role: "log", "aria-label": "Transcript", tabindex: 0 });
  const writer = composer(id, act);
  const element = h("section.conversation", { "aria-label": id }, loading());
  /** @type {Set<string>} */
  const shown = new Set();
  let [latest, drawn] = [0, ""];

  async function refresh() {
    const turn = ++latest;
    try {
      /** @type {TicketDetail} */
      const ticket = await api.get(url, { signal });
      if (turn === latest) draw(ticket);
    } catch (error) {
      if (drawn) throw error;
      if (!isAbort(error)) fill(element, h("header", back), failure(error, refresh));
    }
  }

  /**
   * @param {string} action
   * @param {{ text: string }} [body]
   * @param {Record<string, string>} [headers]
   */
  async function act(action, body, headers) {
    await api.post(`${url}/${action}`, { body, headers });
    if (action === "resolve") toast(`${id} is resolved`);
    lines.scrollTop = lines.scrollHeight;
    // The deed is done. Should a refresh fail, the next notice makes up for it.
    await Promise.allSettled([refresh(), onChange()]);
  }

  /** @param {TicketDetail} ticket */
  function draw(ticket) {
    const wasAtEnd = lines.scrollHeight - lines.scrollTop - lines.clientHeight < nearEnd;
    if (!drawn) fill(element, header, about, lines, can("support") && writer.element);
    const state = JSON.stringify({ ...ticket, transcript: null, updatedAt: null });
    if (state !== drawn) {
      const hadFocus = header.contains(document.activeElement);
      fill(header, back, heading(ticket), controls(ticket, act));
      fill(about, particulars(ticket, signal));
      writer.adapt(ticket);
      if (hadFocus) lines.focus();
    }
    drawn = state;
    for (const entry of ticket.transcript ?? []) {
      const key = entry.role + entry.id;
      if (!shown.has(key)) lines.append(transcriptLine(entry));
      shown.add(key);
    }
    if (wasAtEnd) requestAnimationFrame(() => (lines.scrollTop = lines.scrollHeight));
  }
  return { element, refresh, focus: () => back.focus() };
}

/** @param {TicketDetail} ticket */
const heading = (ticket) =>
  h(
    "div.heading",
    h("div.row", h("h2", subject(ticket)), priorityBadge(ticket), statusBadge(ticket)),
    h("small.muted", [ticket.id, agentName(ticket.agentId), words(ticket.language)].join(" · ")),
  );

/**
 * @param {TicketDetail} ticket
 * @param {(action: string) => unknown} act
 */
const controls = ({ status, conversationId }, act) =>
  h(
    "div.row",
    linkButton("Logs", withQuery("/logs", { conversationId }), { kind: "quiet", icon: "list" }),
    can("support") && [
      status === "open" && button("Claim", { icon: "user", onClick: () => act("claim") }),
      status === "claimed" && button("Release", { onClick: () => act("release") }),
      status !== "resolved" && button("Resolve", { icon: "check", onClick: () => act("resolve") }),
    ],
  );
