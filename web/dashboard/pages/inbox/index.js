/** @import { Page } from "../../lib/router.js" */
import { fill, h, stylesheet } from "../../lib/dom.js";
import { emptyState, pageHeader } from "../../ui/content.js";
import { agentFilter } from "../../ui/filters.js";
import { live } from "../../ui/live.js";
import { conversation } from "./conversation.js";
import { queue } from "./queue.js";

await stylesheet(import.meta.resolve("./inbox.css"));

/** @param {Page} page */
export async function render(page) {
  const { query, setQuery, signal } = page;
  const list = queue(page, select);
  const pane = h("div.pane");
  const element = h("div.inbox", list.element, pane);
  /** @type {ReturnType<typeof conversation> | undefined} */
  let open;

  /** @param {string} [id] */
  async function select(id) {
    const last = query.ticket;
    setQuery({ ticket: id });
    list.markSelected();
    element.toggleAttribute("data-open", Boolean(id));
    open = id ? conversation(id, { signal, onChange: list.refresh, onBack: () => select() }) : undefined;
    const text = "The most urgent come first, and then those that have waited longest.";
    fill(pane, open?.element ?? emptyState({ icon: "chat", title: "Choose a conversation", text }));
    await open?.refresh();
    // In a narrow window one pane takes the other's place, and the focus must follow.
    if (!id && last) list.focus(last);
    else if (element.isConnected && !list.element.checkVisibility()) open?.focus();
  }

  await Promise.all([list.refresh(), select(query.ticket)]);
  const status = live("tickets", signal, () => Promise.all([list.refresh(), open?.refresh()]));
  return [pageHeader({ title: "Inbox", actions: [status, agentFilter(page, list.restart)] }), element];
}
