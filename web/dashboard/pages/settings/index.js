/** @import { Child } from "../../lib/dom.js" */
/** @import { Page } from "../../lib/router.js" */
import { stylesheet } from "../../lib/dom.js";
import { pageHeader, tabs } from "../../ui/content.js";
import { changes } from "./changes.js";
import { keys } from "./keys.js";
import { users } from "./users.js";
import { webhooks } from "./webhooks.js";

await stylesheet(import.meta.resolve("./settings.css"));

/** @type {{ name: string, label: string, render: (page: Page) => Promise<Child> }[]} */
const sections = [
  { name: "users", label: "Users", render: users },
  { name: "keys", label: "API keys", render: keys },
  { name: "webhooks", label: "Webhooks", render: webhooks },
  { name: "changes", label: "Changes", render: changes },
];

/** @param {Page} page */
export async function render(page) {
  const current = sections.find(({ name }) => name === page.segments[0]) ?? sections[0];
  const links = sections.map(({ name, label }) => ({
    label,
    href: `/settings/${name}`,
    current: name === current.name,
  }));
  return [pageHeader({ title: "Settings" }), tabs("Settings", links), await current.render(page)];
}
