/** @import { Page } from "../../lib/router.js" */
/** @import { Column } from "../../ui/table.js" */
/** @import { Upstream } from "./upstream-form.js" */
import { listAll, path, withQuery } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { navigate } from "../../lib/router.js";
import { can } from "../../lib/session.js";
import { button } from "../../ui/button.js";
import { copyable } from "../../ui/code.js";
import { card, emptyState } from "../../ui/content.js";
import { table } from "../../ui/table.js";
import { editUpstream } from "./upstream-form.js";
import { accessBadge, addressOf, upstream } from "./upstream.js";

/** @type {Column<Upstream>[]} */
const columns = [
  { title: "Upstream", kind: "main", cell: (item) => [h("strong", item.name), h("small.muted", addressOf(item))] },
  { title: "Access", cell: accessBadge },
];

/** @param {Page} page */
export async function upstreams({ agent, signal, segments: [, name] }) {
  if (name) return upstream(name, signal);
  /** @type {Upstream[]} */
  const all = await listAll("/api/upstreams", { signal });
  const own = all.filter(({ agentId }) => agentId === agent.id);
  const url = location.origin + withQuery("/mcp", { agentId: agent.id });
  const client = { mcpServers: { sahayak: { type: "http", url, headers: { Authorization: "Bearer KEY" } } } };
  return [
    card(
      {
        title: "Upstreams",
        text: "The MCP servers whose tools this agent offers, each call through the gate.",
        actions:
          can("admin") &&
          button("Connect a server", { kind: "primary", icon: "plus", onClick: () => editUpstream(agent.id) }),
      },
      own.length
        ? table({ label: "Upstreams", columns, onOpen: ({ name }) => navigate(path`/gateway/upstreams/${name}`) }, own)
        : emptyState({
            icon: "plug",
            title: "No upstreams yet",
            text: "An admin connects a server by its URL. Its tools stay blocked until each has a category.",
          }),
    ),
    card(
      { title: "Point a client here", text: "Use a key that has only the scope gate." },
      copyable(JSON.stringify(client, null, 2)),
    ),
  ];
}
