/** @import { Page } from "../../lib/router.js" */
/** @import { Agent, Comparison, Revision } from "../../lib/types.js" */
/** @import { Column } from "../../ui/table.js" */
import { api } from "../../lib/api.js";
import { fill, h } from "../../lib/dom.js";
import { dateTime } from "../../lib/format.js";
import { reload } from "../../lib/router.js";
import { can } from "../../lib/session.js";
import { button } from "../../ui/button.js";
import { changeList } from "../../ui/changes.js";
import { segmented } from "../../ui/choices.js";
import { badge, failure, loading, timeAgo } from "../../ui/content.js";
import { confirm, openDrawer } from "../../ui/dialog.js";
import { pagedTable } from "../../ui/table.js";
import { toast } from "../../ui/toast.js";

/** @param {Page} page */
export async function versions({ agent, signal }) {
  /** @type {Column<Revision>[]} */
  const columns = [
    {
      title: "Version",
      cell: ({ version }) =>
        version === agent.version ? badge(`v${version} · current`, "brand") : badge(`v${version}`),
    },
    { title: "Change", kind: "main", cell: ({ summary }) => summary },
    { title: "By", cell: ({ author }) => author },
    { title: "When", cell: ({ createdAt }) => h("span.muted", timeAgo(createdAt)) },
  ];
  const list = pagedTable({
    label: "Versions",
    columns,
    onOpen: (revision) => openVersion(agent, revision),
    load: (cursor) => api.get(`/api/agents/${agent.id}/versions`, { signal, query: { cursor } }),
    empty: () => null,
  });
  await list.refresh();
  return h(
    "div.stack",
    h(
      "p.muted",
      "Every change to the settings, intents, FAQs, tools or policy is a version. Open one to compare it or roll back.",
    ),
    list.element,
  );
}

/**
 * @param {Agent} agent
 * @param {Revision} revision
 */
function openVersion(agent, { version, summary, author, createdAt }) {
  const url = `/api/agents/${agent.id}/versions/${version}`;
  const changes = h("div.stack", loading());
  const view = segmented({
    name: "against",
    label: "Show",
    value: "previous",
    options: { previous: "What it changed", current: "What rolling back would change" },
    onChange: compare,
  });

  async function compare() {
    const shown = view.read();
    try {
      /** @type {Comparison} */
      const comparison = await api.get(url, { query: { against: shown === "current" ? agent.version : null } });
      if (shown === view.read()) fill(changes, changeList(comparison.changes));
    } catch (error) {
      fill(changes, failure(error, compare));
    }
  }

  async function restore() {
    const text =
      "The settings, intents, FAQs, tools and policy all go back. This makes a new version, so it can be undone.";
    if (!(await confirm({ title: `Roll back to version ${version}?`, text, action: "Roll back", kind: "primary" })))
      return;
    await api.post(`${url}/restore`);
    toast(`Rolled back to version ${version}`);
    await reload();
  }

  openDrawer({
    title: `Version ${version}`,
    subtitle: `${summary} · ${author}, ${dateTime(createdAt)}`,
    wide: true,
    content: () => [
      version !== agent.version &&
        h(
          "div.toolbar",
          view,
          can("manage") && h("div.push", button("Roll back to this", { icon: "history", onClick: restore })),
        ),
      changes,
    ],
  });
  compare();
}
