/** @import { Page } from "../../lib/router.js" */
/** @import { SecurityEvent } from "../../gate/types.js" */
import { eventBadge, eventTypes } from "../../gate/events.js";
import { api } from "../../lib/api.js";
import { callerName, loadToolCallers } from "../../lib/callers.js";
import { h } from "../../lib/dom.js";
import { explain } from "../../lib/format.js";
import { card, emptyState, pageHeader, timeAgo } from "../../ui/content.js";
import { selectFilter } from "../../ui/filters.js";
import { live } from "../../ui/live.js";
import { pagedTable } from "../../ui/table.js";
import { killSwitch, quarantines, receipts } from "./controls.js";

/** @param {Page} page */
export async function render(page) {
  const { agent, query, signal } = page;
  const [halt] = await Promise.all([killSwitch(page), loadToolCallers(signal)]);
  const barred = quarantines(signal);
  const events = pagedTable({
    label: "Security events",
    columns: [
      { title: "Event", cell: (/** @type {SecurityEvent} */ { type }) => eventBadge(type) },
      { title: "What happened", kind: "main", cell: ({ detail }) => explain(detail) },
      { title: "Who", cell: ({ principal }) => h("span", { title: principal }, callerName(principal)) },
      { title: "When", cell: ({ createdAt }) => h("span.muted", timeAgo(createdAt)) },
    ],
    load: (cursor) => api.get("/api/gate/events", { signal, query: { agentId: agent.id, type: query.type, cursor } }),
    empty: () =>
      emptyState({
        icon: "shield",
        title: query.type ? "No event of this kind" : "Nothing to report",
        text: "Denied calls, injected instructions, leaked secrets and quarantines appear here as they happen.",
      }),
  });
  const options = Object.fromEntries(Object.entries(eventTypes).map(([type, [label]]) => [type, label]));
  const kinds = selectFilter(
    page,
    { name: "type", label: "Event", options: { "": "All events", ...options } },
    events.refresh,
  );

  await Promise.all([barred.refresh(), events.refresh()]);
  return [
    pageHeader({
      title: "Security",
      text: `What the gate has stopped for ${agent.name}, and how to stop more.`,
      actions: live("gate", signal, () => Promise.all([barred.refresh(), events.catchUp()])),
    }),
    h("div.columns", { style: { "--column": "22rem" } }, halt, receipts()),
    barred.element,
    card({ title: "Events", actions: kinds }, events.element),
  ];
}
