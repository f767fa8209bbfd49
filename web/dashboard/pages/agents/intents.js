/** @import { Page } from "../../lib/router.js" */
/** @import { Imported, Intent, Tool } from "../../lib/types.js" */
/** @import { Column } from "../../ui/table.js" */
import { api, listAll } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { count, number } from "../../lib/format.js";
import { can } from "../../lib/session.js";
import { button } from "../../ui/button.js";
import { emptyState } from "../../ui/content.js";
import { searchBox } from "../../ui/fields.js";
import { actionBadge } from "../../ui/status.js";
import { pagedTable } from "../../ui/table.js";
import { toast } from "../../ui/toast.js";
import { exportMenu, openImport } from "../../ui/transfer.js";
import { editIntent } from "./intent-editor.js";

/** @type {Column<Intent>[]} */
const columns = [
  {
    title: "Intent",
    kind: "main",
    cell: ({ name, examples }) => [h("strong", name), h("span.clamp.muted", examples?.[0] && `“${examples[0]}”`)],
  },
  { title: "Action", cell: ({ action }) => actionBadge(action) },
  { title: "Tool", cell: ({ action, tool }) => action === "tool_call" && h("code", tool) },
  { title: "Examples", kind: "number", cell: ({ examples }) => number(examples?.length ?? 0) },
];

/** @param {Page} page */
export async function intents({ agent, query, setQuery, signal }) {
  const agentId = agent.id;
  /** @type {Tool[]} */
  const tools = await listAll("/api/tools", { signal, query: { agentId } });

  /** @type {(intent?: Intent) => void} */
  const open = (intent) => editIntent({ agentId, intent, tools, onChange: list.refresh });
  const list = pagedTable({
    label: "Intents",
    columns,
    onOpen: open,
    load: (cursor) => api.get("/api/intents", { signal, query: { agentId, q: query.q, cursor } }),
    empty: () =>
      query.q
        ? emptyState({ icon: "search", title: "No intent matches", text: `No name or example holds “${query.q}”.` })
        : emptyState({
            icon: "chat",
            title: "No intents yet",
            text: "An intent is something that customers want, with examples of how they ask.",
          }),
  });
  await list.refresh();

  /** @param {string} q */
  function onSearch(q) {
    setQuery({ q });
    list.refresh();
  }
  const actions = h(
    "div.row.push",
    exportMenu("/api/examples/export", { agentId }),
    can("manage") && [
      button("Import", { icon: "upload", onClick: () => importExamples(agentId, list.refresh) }),
      button("New intent", { icon: "plus", kind: "primary", onClick: () => open() }),
    ],
  );
  return h(
    "div.stack",
    h("div.toolbar", searchBox({ label: "Search names and examples", value: query.q, onSearch }), actions),
    list.element,
  );
}

/**
 * @param {string} agentId
 * @param {() => unknown} onChange
 */
const importExamples = (agentId, onChange) =>
  openImport({
    title: "Import examples",
    help: [
      "A sheet with the columns ",
      h("code", "text"),
      " and ",
      h("code", "intent"),
      ", or a Rasa NLU file. Missing intents are created.",
    ],
    url: "/api/intents/import",
    agentId,
    takesYaml: true,
    onDone(/** @type {Imported} */ { created, unchanged }) {
      toast(`Added ${count(created, "example")}; ${number(unchanged)} already known`);
      onChange();
    },
  });
