/** @import { Page } from "../../lib/router.js" */
/** @import { List } from "../../lib/types.js" */
/** @import { AnyRun } from "./kinds.js" */
import { api, download, path } from "../../lib/api.js";
import { stylesheet } from "../../lib/dom.js";
import { button, linkButton } from "../../ui/button.js";
import { emptyState, pageHeader, tabs } from "../../ui/content.js";
import { switchField } from "../../ui/fields.js";
import { live } from "../../ui/live.js";
import { pagedTable } from "../../ui/table.js";
import { toastError } from "../../ui/toast.js";
import { filterBar, isFiltered, runFilter, unfiltered } from "./filters.js";
import { kindName, kinds, openRun, timeColumn } from "./kinds.js";

await stylesheet(import.meta.resolve("./logs.css"));

const pageSize = 50;
/** A page that is left open starts afresh once this many runs have arrived. */
const mostArrivals = 1000;

/** @param {Page} page */
export async function render(page) {
  const { query, signal } = page;
  const kind = kindName(query);
  await kinds[kind].prepare?.(signal);
  /** @type {(cursor: string) => Promise<List<AnyRun>>} */
  const load = (cursor) => api.get("/api/logs", { signal, query: { ...runFilter(query), limit: pageSize, cursor } });
  const list = pagedTable({
    label: "Runs",
    columns: [timeColumn, ...kinds[kind].columns],
    load,
    pageSize,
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
    /** @type {Promise<AnyRun>} */
    const linked = api.get(path`/api/logs/${query.run}`, { signal });
    linked.then((run) => openRun(page, run), toastError);
  }
  const exportRuns = () => download("/api/logs/export", { signal, query: runFilter(query) });
  return [
    pageHeader({
      title: "Logs",
      text: "Every message and call, and how it came to its answer.",
      actions: [
        live("runs", signal, catchUp),
        paused,
        kind === "chat" && button("Export CSV", { icon: "download", onClick: exportRuns }),
      ],
    }),
    tabs(
      "Kind of run",
      Object.entries(kinds).map(([name, { label }]) => ({ label, href: unfiltered(name), current: name === kind })),
    ),
    filters,
    list.element,
  ];
}

/** @param {Page} page */
function empty({ query }) {
  const { plural, whenEmpty } = kinds[kindName(query)];
  if (!isFiltered(query)) return emptyState({ icon: "list", title: `No ${plural} yet`, text: whenEmpty });
  const actions = linkButton("Clear filters", unfiltered(query.kind));
  return emptyState({ icon: "search", title: `No ${plural} match`, text: "Try fewer filters.", actions });
}
