/** @import { Page } from "../../lib/router.js" */
/** @import { List, Run } from "../../lib/types.js" */
/** @import { Column } from "../../ui/table.js" */
import { agentName, allAgents } from "../../lib/agents.js";
import { api, download, path } from "../../lib/api.js";
import { h, stylesheet } from "../../lib/dom.js";
import { duration, percent, words } from "../../lib/format.js";
import { button, linkButton } from "../../ui/button.js";
import { badge, emptyState, pageHeader } from "../../ui/content.js";
import { switchField } from "../../ui/fields.js";
import { live } from "../../ui/live.js";
import { actionBadge, safetyBadge } from "../../ui/status.js";
import { pagedTable } from "../../ui/table.js";
import { toastError } from "../../ui/toast.js";
import { filterBar, isFiltered, runFilter } from "./filters.js";
import { openRun } from "./run.js";

await stylesheet(import.meta.resolve("./logs.css"));

const pageSize = 50;
/** A page that is left open starts afresh once this many runs have arrived. */
const mostArrivals = 1000;

const moment = new Intl.DateTimeFormat(undefined, {
  month: "short",
  day: "numeric",
  hour: "numeric",
  minute: "2-digit",
});

/** @type {Column<Run>[]} */
const columns = [
  {
    title: "Time",
    cell: ({ createdAt }) => h("time.muted", { datetime: createdAt }, moment.format(new Date(createdAt))),
  },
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

/** @param {Page} page */
export async function render(page) {
  const { query, signal } = page;
  /** @type {(cursor: string) => Promise<List<Run>>} */
  const load = (cursor) => api.get("/api/logs", { signal, query: { ...runFilter(query), limit: pageSize, cursor } });
  const list = pagedTable({
    label: "Runs",
    columns,
    load,
    empty: () => empty(page),
    onOpen: (run) => openRun(page, run),
  });
  const paused = switchField({ name: "paused", label: "Pause", onchange: () => catchUp().catch(toastError) });
  let arrivals = 0;

  async function catchUp() {
    if (paused.read()) return;
    const filter = JSON.stringify(runFilter(query));
    const { items } = await load("");
    if (filter !== JSON.stringify(runFilter(query))) return;
    const known = new Set(list.items().map((run) => run.runId));
    const fresh = items.filter((run) => !known.has(run.runId));
    arrivals += fresh.length;
    // If every run is new, more may lie between them and those that are shown.
    if (fresh.length < items.length && arrivals < mostArrivals) return list.prepend(fresh);
    arrivals = 0;
    if (fresh.length) await list.refresh();
  }

  const [filters] = await Promise.all([filterBar(page, list.refresh), list.refresh()]);
  if (query.run) {
    /** @type {Promise<Run>} */
    const linked = api.get(path`/api/logs/${query.run}`, { signal });
    linked.then((run) => openRun(page, run), toastError);
  }
  const exportRuns = () => download("/api/logs/export", { signal, query: runFilter(query) });
  return [
    pageHeader({
      title: "Logs",
      text: "Every message, and how the bot came to its reply.",
      actions: [live("runs", signal, catchUp), paused, button("Export CSV", { icon: "download", onClick: exportRuns })],
    }),
    filters,
    list.element,
  ];
}

/** @param {Page} page */
const empty = ({ query }) =>
  isFiltered(query)
    ? emptyState({
        icon: "search",
        title: "No messages match",
        text: "Try fewer filters.",
        actions: linkButton("Clear filters", "/logs"),
      })
    : emptyState({
        icon: "list",
        title: "No messages yet",
        text: "Each one appears here the moment that it is answered.",
      });
