/** @import { Agent } from "../../lib/types.js" */
import { currentAgent } from "../../lib/agents.js";
import { h } from "../../lib/dom.js";
import { percent, words } from "../../lib/format.js";
import { can } from "../../lib/session.js";
import { button } from "../../ui/button.js";
import { badge, emptyState, pageHeader } from "../../ui/content.js";
import { icon } from "../../ui/icons.js";
import { guide } from "./guide.js";
import { createAgent } from "./lifecycle.js";

/** @param {Agent} agent */
export function statusBadge(agent) {
  if (agent.humanOnly) return badge("People only", "warn");
  return agent.public ? badge("Public", "good") : badge("Private");
}

/** @param {Agent[]} agents */
export function agentList(agents) {
  const current = currentAgent();
  const create = () =>
    can("manage") && button("New agent", { icon: "plus", kind: "primary", onClick: () => createAgent() });
  return [
    pageHeader({
      title: "Agents",
      text: "Each agent serves one store, with its own knowledge, tools and rules.",
      actions: create(),
    }),
    agents.length
      ? h("div.agent-grid", agents.map(agentCard))
      : emptyState({
          icon: "lamp",
          title: "Create your first agent",
          text: "It starts out knowing how customers ask about orders, refunds and delivery. You add your store’s answers.",
          actions: create(),
        }),
    current && can("manage") && guide(current),
  ];
}

/** @param {Agent} agent */
function agentCard(agent) {
  const figures = {
    Safety: words(agent.safetyMode),
    Threshold: percent(agent.confidenceThreshold),
    Version: agent.version,
  };
  return h(
    "a.card",
    { href: `/agents/${agent.id}` },
    h(
      "div.agent-title",
      h("span.emblem", icon("lamp")),
      h("div", h("h2.truncate", agent.name), h("small.muted.truncate", agent.id)),
      statusBadge(agent),
    ),
    h(
      "dl",
      Object.entries(figures).map(([term, value]) => h("div", h("dt", term), h("dd", value))),
    ),
  );
}
