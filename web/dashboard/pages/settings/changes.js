/** @import { Page } from "../../lib/router.js" */
import { agentName } from "../../lib/agents.js";
import { api } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { card, emptyState, timeAgo } from "../../ui/content.js";
import { pagedTable } from "../../ui/table.js";

/** @typedef {{ createdAt: string, actor: string, method: string, path: string, agentId?: string, summary: string }} Change */

/** @param {Page} page */
export async function changes({ signal }) {
  const list = pagedTable({
    label: "Changes",
    columns: [
      {
        title: "Change",
        kind: "main",
        cell: (/** @type {Change} */ { summary, method, path }) => [summary, h("small.muted", `${method} ${path}`)],
      },
      { title: "Agent", cell: ({ agentId }) => agentId && agentName(agentId) },
      { title: "By", cell: ({ actor }) => actor },
      { title: "When", cell: ({ createdAt }) => timeAgo(createdAt) },
    ],
    load: (cursor) => api.get("/api/audit", { signal, query: { cursor, limit: 50 } }),
    empty: () => emptyState({ icon: "history", title: "No changes yet", text: "Each one is recorded here." }),
  });
  await list.refresh();
  return card(
    { title: "Record of changes", text: "Who changed what, from the dashboard or with a key." },
    list.element,
  );
}
