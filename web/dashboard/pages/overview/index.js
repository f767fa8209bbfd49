/** @import { Page } from "../../lib/router.js" */
/** @import { Report } from "./report.js" */
import { api } from "../../lib/api.js";
import { h, stylesheet } from "../../lib/dom.js";
import { can } from "../../lib/session.js";
import { linkButton } from "../../ui/button.js";
import { emptyState, pageHeader } from "../../ui/content.js";
import { agentFilter } from "../../ui/filters.js";
import { periodDays, periodFilter, reportArea } from "../../ui/report.js";
import { figures } from "./report.js";

await stylesheet(import.meta.resolve("./overview.css"));

/** @param {Page} page */
export async function render(page) {
  const { query, signal } = page;
  const { element, refresh } = await reportArea(async () => {
    const now = new Date();
    const from = new Date(now.getFullYear(), now.getMonth(), now.getDate() + 1 - periodDays(page)).toISOString();
    const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
    /** @type {Report} */
    const report = await api.get("/api/overview", { signal, query: { agentId: query.agentId, from, timeZone } });
    return report.messages ? figures(report) : h("div.card", quiet());
  });
  const actions = [agentFilter(page, refresh), periodFilter(page, refresh)];
  return [
    pageHeader({ title: "Overview", text: "How your customers were helped. Test chats are not counted.", actions }),
    element,
  ];
}

const quiet = () =>
  emptyState({
    icon: "chart",
    title: "No conversations in this period",
    text: "The figures appear once customers write. An agent’s page has the snippet that puts the chat on your store.",
    actions: can("manage") && linkButton("Go to agents", "/agents", { kind: "primary" }),
  });
