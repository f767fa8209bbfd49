import { api } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { dateTime, explain, words } from "../../lib/format.js";
import { button } from "../../ui/button.js";
import { jsonBlock } from "../../ui/code.js";
import { badge, card, emptyState, facts, timeAgo } from "../../ui/content.js";
import { openDrawer } from "../../ui/dialog.js";
import { pagedTable } from "../../ui/table.js";
import { toast } from "../../ui/toast.js";

/**
 * @typedef {object} Delivery
 * @property {string} id
 * @property {string} type
 * @property {"pending" | "delivered" | "failed"} status
 * @property {number} attempts
 * @property {number} replays
 * @property {number} [lastStatus]
 * @property {string} [lastError]
 * @property {string} [nextAttemptAt]
 * @property {string} createdAt
 * @property {unknown} body
 */

const tones = /** @type {const} */ ({ pending: "warn", delivered: "good", failed: "bad" });

/**
 * @param {string} url The webhook's, in the API.
 * @param {AbortSignal} signal
 */
export async function deliveries(url, signal) {
  const list = pagedTable({
    label: "Deliveries",
    columns: [
      {
        title: "Event",
        kind: "main",
        cell: ({ type, lastError }) => [h("strong", type), lastError && h("small.muted", explain(lastError))],
      },
      { title: "Status", cell: statusBadge },
      { title: "Attempts", kind: "number", cell: ({ attempts }) => attempts },
      { title: "Created", cell: ({ createdAt }) => timeAgo(createdAt) },
      {
        title: "",
        kind: "actions",
        cell: ({ id }) =>
          button("Replay", { small: true, onClick: () => queue(`deliveries/${id}/replay`, "Queued again") }),
      },
    ],
    load: (cursor) => api.get(`${url}/deliveries`, { signal, query: { cursor, limit: 50 } }),
    empty: () =>
      emptyState({ icon: "send", title: "Nothing sent yet", text: "Send a test event to check the endpoint." }),
    onOpen: inspect,
  });

  let timer = 0;
  /** Looks again, ever less often, while a delivery awaits its first attempt. */
  async function watch(pause = 500) {
    clearTimeout(timer);
    await list.refresh();
    const unsent = list.items().some(({ status, attempts }) => status === "pending" && !attempts);
    if (unsent && !signal.aborted) timer = setTimeout(watch, pause, pause * 2);
  }
  /** @type {(action: string, message: string) => Promise<void>} */
  async function queue(action, message) {
    await api.post(`${url}/${action}`);
    toast(message);
    await watch();
  }

  await watch();
  const actions = [
    button("Refresh", { kind: "quiet", onClick: () => watch() }),
    button("Send a test", { icon: "send", onClick: () => queue("test", "Test event queued") }),
  ];
  return card({ title: "Deliveries", text: "Kept for 30 days.", actions }, list.element);
}

/** @param {Delivery} delivery */
const statusBadge = ({ status, attempts }) =>
  badge(status === "pending" && attempts ? "Retrying" : words(status), tones[status]);

/** @param {Delivery} delivery */
const inspect = (delivery) =>
  openDrawer({
    title: delivery.type,
    subtitle: dateTime(delivery.createdAt),
    content: () => [
      facts({
        Status: statusBadge(delivery),
        ID: h("code", delivery.id),
        Attempts: delivery.attempts,
        Replays: delivery.replays || null,
        "HTTP status": delivery.lastStatus,
        Error: delivery.lastError && explain(delivery.lastError),
        "Next attempt": delivery.nextAttemptAt && dateTime(delivery.nextAttemptAt),
      }),
      jsonBlock(delivery.body),
    ],
  });
