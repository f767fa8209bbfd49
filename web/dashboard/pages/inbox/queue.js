/** @import { Page } from "../../lib/router.js" */
/** @import { List } from "../../lib/types.js" */
/** @import { Ticket } from "./ticket.js" */
import { api } from "../../lib/api.js";
import { fill, h } from "../../lib/dom.js";
import { ago, number } from "../../lib/format.js";
import { button } from "../../ui/button.js";
import { segmented } from "../../ui/choices.js";
import { emptyState, timeAgo } from "../../ui/content.js";
import { toastError } from "../../ui/toast.js";
import { priorityBadge, statusBadge, subject } from "./ticket.js";

const pageSize = 50;
const longestList = 1000;

/** @type {Record<string, [title: string, text: string]>} */
const nothingTo = {
  "": ["All caught up", "When the bot hands a customer over or takes a request, it appears here at once."],
  open: ["Nobody is waiting", "Every conversation has been claimed or resolved."],
  resolved: ["Nothing resolved yet", "Finished conversations are kept here."],
};

/**
 * The list of tickets.
 * @param {Page} page
 * @param {(id: string) => unknown} onSelect
 */
export function queue({ query, setQuery, signal }, onSelect) {
  const list = h("div.tickets");
  const [unresolved, waiting] = [h("span.figure.count"), h("span.figure.count")];
  let limit = pageSize;
  let latest = 0;
  let drawn = "";

  async function refresh() {
    const turn = ++latest;
    const { agentId, status } = query;
    /** @type {[Promise<List<Ticket>>, Promise<{ waiting: number, claimed: number }>]} */
    const calls = [
      api.get("/api/tickets", { signal, query: { agentId, status, limit, queue: status !== "resolved" } }),
      api.get("/api/tickets/count", { signal, query: { agentId } }),
    ];
    const [tickets, counts] = await Promise.all(calls);
    if (turn !== latest) return;
    fill(unresolved, number(counts.waiting + counts.claimed));
    fill(waiting, number(counts.waiting));
    draw(tickets);
  }

  /** @param {List<Ticket>} tickets */
  function draw({ items, nextCursor }) {
    const state = JSON.stringify([query.status, items, nextCursor]);
    if (state === drawn) return;
    drawn = state;
    const focused = rows().find((row) => row === document.activeElement)?.value;
    const [title, text] = nothingTo[query.status ?? ""] ?? nothingTo[""];
    fill(
      list,
      items.length ? items.map((ticket) => row(ticket, onSelect)) : emptyState({ icon: "inbox", title, text }),
      nextCursor && limit < longestList && button("Show more", { kind: "quiet", onClick: showMore }),
    );
    markSelected();
    focus(focused);
  }

  function showMore() {
    limit += pageSize;
    return refresh();
  }

  function restart() {
    limit = pageSize;
    refresh().catch(toastError);
  }

  const rows = () => [...list.querySelectorAll("button")].filter((row) => row.value);

  /** @param {string} [id] */
  const focus = (id) =>
    rows()
      .find((row) => row.value === id)
      ?.focus({ preventScroll: true });

  function markSelected() {
    for (const row of rows()) row.ariaCurrent = row.value === query.ticket ? "true" : null;
  }

  const ageing = setInterval(
    () => list.querySelectorAll("time").forEach((time) => fill(time, ago(time.dateTime))),
    30_000,
  );
  signal.addEventListener("abort", () => clearInterval(ageing));

  const views = segmented({
    name: "status",
    label: "Show",
    value: query.status ?? "",
    options: { "": ["To do", unresolved], open: ["Waiting", waiting], resolved: "Resolved" },
    onChange(status) {
      setQuery({ status });
      restart();
    },
  });
  views.querySelector("legend")?.classList.add("visually-hidden");
  return {
    element: h("section.queue", { "aria-label": "Tickets" }, views, list),
    refresh,
    restart,
    markSelected,
    focus,
  };
}

/**
 * @param {Ticket} ticket
 * @param {(id: string) => unknown} onSelect
 */
const row = (ticket, onSelect) =>
  h(
    "button.ticket",
    { type: "button", value: ticket.id, onclick: () => onSelect(ticket.id) },
    h("span.ticket-title", h("strong.truncate", subject(ticket)), timeAgo(ticket.createdAt)),
    h("span.clamp.soft", ticket.summary),
    h("span.row", priorityBadge(ticket), statusBadge(ticket), h("small.muted", ticket.id)),
  );
