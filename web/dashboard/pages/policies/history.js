/** @import { Page } from "../../lib/router.js" */
/** @import { Comparison, Revision } from "../../lib/types.js" */
/** @import { Policy, PolicyView } from "../../gate/types.js" */
import { api, path } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { dateTime } from "../../lib/format.js";
import { can } from "../../lib/session.js";
import { button } from "../../ui/button.js";
import { changeList } from "../../ui/changes.js";
import { badge, emptyState, timeAgo } from "../../ui/content.js";
import { openDrawer } from "../../ui/dialog.js";
import { pagedTable } from "../../ui/table.js";
import { tryPolicy } from "./trial.js";

/** @typedef {Revision & { policy: Policy }} Version */

/**
 * @param {Page} page
 * @param {PolicyView} current
 */
export async function history({ agent, signal }, current) {
  /** @type {(revision: Version) => boolean} */
  const inForce = (revision) => revision === list.items()[0];

  /** @param {Version} revision */
  async function open(revision) {
    const { version, summary, author, createdAt, policy } = revision;
    /** @type {Comparison} */
    const { changes } = await api.get(path`/api/agents/${agent.id}/versions/${version}`, { signal });
    const restore = () => tryPolicy(agent.id, current, policy, `Went back to the policy of version ${version}`);
    openDrawer({
      title: `Version ${version}`,
      subtitle: `${summary} · ${author}, ${dateTime(createdAt)}`,
      wide: true,
      content: () => [
        can("manage") &&
          !inForce(revision) &&
          h("div", button("Go back to this", { icon: "history", onClick: restore })),
        h("div.stack", changeList(changes.filter(({ kind }) => kind === "policy"))),
      ],
    });
  }
  const list = pagedTable({
    label: "Versions of the policy",
    columns: [
      {
        title: "Version",
        cell: (/** @type {Version} */ revision) =>
          inForce(revision) ? badge(`v${revision.version} · in force`, "brand") : badge(`v${revision.version}`),
      },
      { title: "Change", kind: "main", cell: ({ summary }) => summary },
      { title: "By", cell: ({ author }) => author },
      { title: "When", cell: ({ createdAt }) => h("span.muted", timeAgo(createdAt)) },
    ],
    onOpen: open,
    load: (cursor) => api.get("/api/policy/history", { signal, query: { agentId: agent.id, cursor } }),
    empty: () =>
      emptyState({
        icon: "history",
        title: "The policy has never been changed",
        text: "Each tool’s effect decides. Every change will be kept here, with its author.",
      }),
  });
  await list.refresh();
  return list.element;
}
