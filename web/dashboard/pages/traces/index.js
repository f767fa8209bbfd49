/** @import { Page } from "../../lib/router.js" */
/** @import { Column } from "../../ui/table.js" */
/** @import { TraceHeader } from "./trace.js" */
import { agentName } from "../../lib/agents.js";
import { api, path } from "../../lib/api.js";
import { loadToolCallers } from "../../lib/callers.js";
import { h, stylesheet } from "../../lib/dom.js";
import { navigate } from "../../lib/router.js";
import { emptyState, pageHeader, timeAgo } from "../../ui/content.js";
import { agentFilter, selectFilter } from "../../ui/filters.js";
import { pagedTable } from "../../ui/table.js";
import { callerOf, kindBadge, kinds, titleOf } from "./trace.js";
import { viewer } from "./viewer.js";

await stylesheet(import.meta.resolve("./traces.css"));

/** @type {Column<TraceHeader>[]} */
const columns = [
  { title: "Task", kind: "main", cell: (run) => h("span.clamp", titleOf(run)) },
  { title: "Caller", cell: callerOf },
  { title: "Agent", cell: ({ agentId }) => agentName(agentId) },
  { title: "Kind", cell: kindBadge },
  { title: "Started", cell: ({ createdAt }) => timeAgo(createdAt) },
];

/** @param {Page} page */
export async function render(page) {
  const { query, segments, signal } = page;
  await loadToolCallers(signal);
  if (segments[0]) return viewer(segments[0], signal);
  const list = pagedTable({
    label: "Traces",
    columns,
    load: (cursor) => api.get("/api/traces", { signal, query: { agentId: query.agentId, kind: query.kind, cursor } }),
    empty: () =>
      emptyState({
        icon: "history",
        title: "No traces here",
        text: "One appears when an agent calls through the gateway, or an app reports its events.",
      }),
    onOpen: ({ runId }) => navigate(path`/traces/${runId}`),
  });
  await list.refresh();
  const kind = { name: "kind", label: "Kind", options: { "": "Every kind", ...kinds } };
  return [
    pageHeader({
      title: "Traces",
      text: "What each outside agent could know, and what it did.",
      actions: [agentFilter(page, list.refresh), selectFilter(page, kind, list.refresh)],
    }),
    list.element,
  ];
}
