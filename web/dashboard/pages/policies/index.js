/** @import { Page } from "../../lib/router.js" */
import { haltNotice, loadPolicy } from "../../gate/policy.js";
import { stylesheet } from "../../lib/dom.js";
import { tabbedPage } from "../../ui/tabbed.js";
import { policyForm } from "./editor.js";
import { history } from "./history.js";

await stylesheet(import.meta.resolve("./policies.css"));

/** @param {Page} page */
export async function render(page) {
  const { agent, signal } = page;
  const view = await loadPolicy(agent.id, signal);
  const text = `What may be done with ${agent.name}’s tools, and by whom. Any doubt blocks.`;
  return tabbedPage(page, { title: "Policies", text }, [
    {
      name: "current",
      label: "In force",
      render: async () => [haltNotice(agent.id, view.policy), await policyForm(page, view)],
    },
    { name: "history", label: "History", render: () => history(page, view) },
  ]);
}
