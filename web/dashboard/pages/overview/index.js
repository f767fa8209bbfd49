/** @import { Page } from "../../lib/router.js" */
/** @import { Report } from "./report.js" */
import { api, isAbort } from "../../lib/api.js";
import { fill, h, stylesheet } from "../../lib/dom.js";
import { can } from "../../lib/session.js";
import { linkButton } from "../../ui/button.js";
import { emptyState, failure, pageHeader } from "../../ui/content.js";
import { agentFilter, selectFilter } from "../../ui/filters.js";
import { figures } from "./report.js";

await stylesheet(import.meta.resolve("./overview.css"));

/** @type {Record<string, [label: string, days: number]>} */
const periods = {
  today: ["Today", 1],
  "": ["Last 7 days", 7],
  month: ["Last 30 days", 30],
  quarter: ["Last 90 days", 90],
};

/** @param {Page} page */
export async function render(page) {
  const { query, signal } = page;
  const content = h("div.stack");
  let latest = 0;

  async function refresh() {
    const turn = ++latest;
    const [, days] = periods[query.period ?? ""] ?? periods[""];
    const now = new Date();
    const from = new Date(now.getFullYear(), now.getMonth(), now.getDate() + 1 - days).toISOString();
    const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
    try {
      /** @type {Report} */
      const report = await api.get("/api/overview", { signal, query: { agentId: query.agentId, from, timeZone } });
      if (turn === latest) fill(content, report.messages ? figures(report) : h("div.card", quiet()));
    } catch (error) {
      if (!isAbort(error)) fill(content, failure(error, refresh));
    }
  }

  await refresh();
  const options = Object.fromEntries(Object.entries(periods).map(([key, [label]]) => [key, label]));
  const actions = [
    agentFilter(page, refresh),
    selectFilter(page, { name: "period", label: "Period", options }, refresh),
  ];
  return [
    pageHeader({ title: "Overview", text: "How your customers were helped. Test chats are not counted.", actions }),
    content,
  ];
}

const quiet = () =>
  emptyState({
    icon: "chart",
    title: "No conversations in this period",
    text: "The figures appear once customers write. An agent’s page has the snippet that puts the chat on your store.",
    actions: can("manage") && linkButton("Go to agents", "/agents", { kind: "primary" }),
  });
