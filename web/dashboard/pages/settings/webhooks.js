/** @import { Page } from "../../lib/router.js" */
/** @import { Webhook } from "./webhook-form.js" */
import { api } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { count } from "../../lib/format.js";
import { navigate } from "../../lib/router.js";
import { button } from "../../ui/button.js";
import { badge, card, emptyState } from "../../ui/content.js";
import { pagedTable } from "../../ui/table.js";
import { agentNames } from "./parts.js";
import { editWebhook } from "./webhook-form.js";
import { webhook } from "./webhook.js";

/** @param {Page} page */
export async function webhooks({ signal, segments: [, id] }) {
  if (id) return webhook(id, signal);
  const list = pagedTable({
    label: "Webhooks",
    columns: [
      {
        title: "Endpoint",
        kind: "main",
        cell: (/** @type {Webhook} */ { url, description }) => [
          h("strong", description || url),
          description && h("small.muted", url),
        ],
      },
      { title: "Events", cell: ({ events }) => (events.length ? count(events.length, "type") : "All") },
      { title: "Agents", cell: ({ agents }) => agentNames(agents) },
      { title: "Status", cell: ({ enabled }) => (enabled ? badge("On", "good") : badge("Off")) },
    ],
    load: (cursor) => api.get("/api/webhooks", { signal, query: { cursor } }),
    empty: () =>
      emptyState({
        icon: "plug",
        title: "No webhooks yet",
        text: "Add one to tell your help desk or team chat about tickets and handovers.",
      }),
    onOpen: ({ id }) => navigate(`/settings/webhooks/${id}`),
  });
  await list.refresh();
  const actions = button("Add webhook", { kind: "primary", icon: "plus", onClick: () => editWebhook() });
  return card(
    { title: "Webhooks", text: "Signed events, retried for three days until your endpoint takes them.", actions },
    list.element,
  );
}
