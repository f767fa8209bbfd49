/** @import { Page } from "../../lib/router.js" */
import { haltNotice, loadPolicy } from "../../gate/policy.js";
import { stylesheet } from "../../lib/dom.js";
import { pageHeader, tabs } from "../../ui/content.js";
import { policyForm } from "./editor.js";
import { history } from "./history.js";

await stylesheet(import.meta.resolve("./policies.css"));

/** @param {Page} page */
export async function render(page) {
  const { agent, segments, signal } = page;
  const past = segments[0] === "history";
  const view = await loadPolicy(agent.id, signal);
  return [
    pageHeader({ title: "Policies", text: `What may be done with ${agent.name}’s tools, and by whom. Any doubt blocks.` }),
    haltNotice(agent.id, view.policy),
    tabs("Policies", [
      { label: "In force", href: "/policies", current: !past },
      { label: "History", href: "/policies/history", current: past },
    ]),
    await (past ? history : policyForm)(page, view),
  ];
}
