/** @import { Page } from "../../lib/router.js" */
/** @import { Agent } from "../../lib/types.js" */
import { loadAgents, selectAgent } from "../../lib/agents.js";
import { withQuery } from "../../lib/api.js";
import { h, stylesheet } from "../../lib/dom.js";
import { can } from "../../lib/session.js";
import { linkButton } from "../../ui/button.js";
import { emptyState, pageHeader, tabs } from "../../ui/content.js";
import { behaviour } from "./behaviour.js";
import { hours } from "./hours.js";
import { intents } from "./intents.js";
import { agentMenu } from "./lifecycle.js";
import { agentList, statusBadge } from "./list.js";
import { model } from "./model.js";
import { replies } from "./replies.js";
import { versions } from "./versions.js";
import { widget } from "./widget.js";

await stylesheet(import.meta.resolve("./agents.css"));

const sections = [
  { name: "", label: "Behaviour", render: behaviour },
  { name: "intents", label: "Intents", render: intents },
  { name: "replies", label: "Replies", render: replies },
  { name: "model", label: "Model", render: model },
  { name: "hours", label: "Hours", render: hours },
  { name: "widget", label: "Widget", render: widget },
  { name: "versions", label: "Versions", render: versions },
];

/** @param {Page} page */
export async function render(page) {
  const [id, sectionName = ""] = page.segments;
  const agents = await loadAgents();
  if (!id) return agentList(agents);

  const agent = agents.find((candidate) => candidate.id === id);
  const section = sections.find(({ name }) => name === sectionName);
  if (!agent || !section) {
    const actions = linkButton("All agents", "/agents");
    return emptyState({
      icon: "search",
      title: "There is nothing here",
      text: "The agent may have been deleted.",
      actions,
    });
  }
  selectAgent(id);
  const links = sections.map(({ name, label }) => ({
    label,
    href: `/agents/${id}${name && `/${name}`}`,
    current: name === sectionName,
  }));
  return [header(agent), tabs("Agent", links), await section.render({ ...page, agent })];
}

/** @param {Agent} agent */
const header = (agent) =>
  pageHeader({
    title: h("span.row", agent.name, statusBadge(agent)),
    text: [h("a", { href: "/agents" }, "Agents"), " / ", agent.id],
    actions: [
      can("run") && linkButton("Test", withQuery("/console", { agentId: agent.id }), { icon: "chat" }),
      can("manage") && agentMenu(agent),
    ],
  });
