/** @import { Scope } from "./lib/types.js" */
/** @import { IconName } from "./ui/icons.js" */
import { waitingCounter } from "./gate/waiting.js";

/**
 * A route is served at /NAME by pages/NAME/index.js, which exports `render(page)`.
 * @typedef {object} Route
 * @property {string} name
 * @property {string} title
 * @property {IconName} icon
 * @property {string} group Its heading in the navigation.
 * @property {Scope} scope What a user needs in order to see it.
 * @property {boolean} [needsAgent] It has nothing to show while there is no agent.
 * @property {() => HTMLElement} [counter] Stands beside its title in the navigation.
 */

/** @type {Route[]} The first is the home page. */
export const routes = [
  { name: "overview", title: "Overview", icon: "chart", group: "Support", scope: "read" },
  { name: "inbox", title: "Inbox", icon: "inbox", group: "Support", scope: "read" },
  { name: "logs", title: "Logs", icon: "list", group: "Support", scope: "read" },
  { name: "review", title: "Run review", icon: "route", group: "Gate", scope: "read", needsAgent: true },
  { name: "approvals", title: "Approvals", icon: "stamp", group: "Gate", scope: "read", counter: waitingCounter },
  { name: "policies", title: "Policies", icon: "file", group: "Gate", scope: "read", needsAgent: true },
  { name: "security", title: "Security", icon: "shield", group: "Gate", scope: "read", needsAgent: true },
  { name: "traces", title: "Traces", icon: "history", group: "Gate", scope: "read" },
  { name: "gateway", title: "MCP gateway", icon: "code", group: "Gate", scope: "manage", needsAgent: true },
  { name: "console", title: "Test console", icon: "chat", group: "Build", scope: "run", needsAgent: true },
  { name: "agents", title: "Agents", icon: "lamp", group: "Build", scope: "read" },
  { name: "knowledge", title: "Knowledge", icon: "book", group: "Build", scope: "read", needsAgent: true },
  { name: "tools", title: "Tools", icon: "plug", group: "Build", scope: "read", needsAgent: true },
  { name: "improve", title: "Improve", icon: "sparkle", group: "Build", scope: "read", needsAgent: true },
  { name: "models", title: "Models", icon: "chip", group: "Build", scope: "read" },
  { name: "settings", title: "Settings", icon: "sliders", group: "Admin", scope: "admin" },
];
