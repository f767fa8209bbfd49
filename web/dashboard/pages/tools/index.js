/** @import { Page } from "../../lib/router.js" */
/** @import { Tool } from "../../lib/types.js" */
/** @import { Standing } from "../../gate/types.js" */
/** @import { Column } from "../../ui/table.js" */
import { verdictBadge } from "../../gate/call.js";
import { haltNotice, loadPolicy } from "../../gate/policy.js";
import { api, listAll, path } from "../../lib/api.js";
import { h, stylesheet } from "../../lib/dom.js";
import { count, duration } from "../../lib/format.js";
import { can } from "../../lib/session.js";
import { button } from "../../ui/button.js";
import { badge, pageHeader } from "../../ui/content.js";
import { table } from "../../ui/table.js";
import { toast, toastError } from "../../ui/toast.js";
import { categories, editTool } from "./editor.js";
import { orderSource } from "./order-source.js";
import { orderTest } from "./order-test.js";

await stylesheet(import.meta.resolve("./tools.css"));

/** @param {Page} page */
export async function render({ agent, signal }) {
  /** @type {Tool[]} */
  const tools = await listAll("/api/tools", { signal, query: { agentId: agent.id } });
  const { policy, tools: standings } = await loadPolicy(agent.id, signal);
  const lookup = /** @type {Tool} */ (tools.find(({ name }) => name === "order_lookup"));

  /** @type {Column<Tool>[]} */
  const columns = [
    {
      title: "Tool",
      kind: "main",
      cell: ({ name, description }) => [h("strong", name), h("span.clamp.muted", description)],
    },
    { title: "Effect", cell: ({ category }) => badge(categories[category].label, categories[category].tone) },
    {
      title: "At the gate",
      cell: (tool) => [
        atTheGate(standings.find(({ name }) => name === tool.name)),
        h("div.while-off", verdictBadge("block")),
      ],
    },
    { title: "Timeout", kind: "number", cell: ({ timeoutMs }) => duration(timeoutMs) },
    { title: "Retries", kind: "number", cell: ({ retries }) => retries },
    { title: "Enabled", kind: "actions", cell: (tool) => enabledSwitch(agent.id, tool) },
  ];
  return [
    pageHeader({
      title: "Tools",
      text: `What ${agent.name} can look up or do for a customer. The gate blocks any tool that is off, or is not listed here.`,
      actions:
        can("manage") && button("New HTTP tool", { icon: "plus", kind: "primary", onClick: () => editTool(agent.id) }),
    }),
    haltNotice(agent.id, policy),
    table({ label: "Tools", columns, onOpen: (tool) => editTool(agent.id, tool) }, tools),
    h("div.orders", orderSource(agent.id, lookup), can("manage") && orderTest(agent.id)),
  ];
}

/**
 * Says what the gate does with a tool when no rule holds, and which rules may.
 * @param {Standing} [standing]
 */
const atTheGate = (standing) =>
  standing &&
  h(
    "div.row.while-on",
    verdictBadge(standing.verdict),
    standing.rules.length > 0 &&
      h("a", { href: "/policies", title: standing.rules.join(", ") }, h("small", count(standing.rules.length, "rule"))),
  );

/**
 * @param {string} agentId
 * @param {Tool} tool
 */
function enabledSwitch(agentId, tool) {
  const input = h("input.switch", {
    type: "checkbox",
    role: "switch",
    checked: tool.enabled,
    disabled: !can("manage"),
    "aria-label": `Enable ${tool.name}`,
  });
  input.addEventListener("change", async () => {
    const enabled = input.checked;
    try {
      await api.patch(path`/api/tools/${tool.name}`, { query: { agentId }, body: { enabled } });
      toast(`${tool.name} is ${enabled ? "on" : "off"}`);
    } catch (error) {
      input.checked = !enabled;
      toastError(error);
    }
  });
  return h("label.row", input);
}
