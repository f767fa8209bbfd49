/** @import { Page } from "../../lib/router.js" */
import { stylesheet } from "../../lib/dom.js";
import { tabbedPage } from "../../ui/tabbed.js";
import { changes } from "./changes.js";
import { keys } from "./keys.js";
import { privacy } from "./privacy.js";
import { users } from "./users.js";
import { webhooks } from "./webhooks.js";

await stylesheet(import.meta.resolve("./settings.css"));

const sections = [
  { name: "users", label: "Users", render: users },
  { name: "keys", label: "API keys", render: keys },
  { name: "webhooks", label: "Webhooks", render: webhooks },
  { name: "privacy", label: "Privacy", render: privacy },
  { name: "changes", label: "Changes", render: changes },
];

/** @param {Page} page */
export const render = (page) => tabbedPage(page, { title: "Settings" }, sections);
