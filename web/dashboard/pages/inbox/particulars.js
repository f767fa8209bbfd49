/** @import { Child } from "../../lib/dom.js" */
/** @import { List, Run } from "../../lib/types.js" */
/** @import { Contact, TicketDetail } from "./ticket.js" */
import { api } from "../../lib/api.js";
import { fill, h } from "../../lib/dom.js";
import { words } from "../../lib/format.js";
import { can } from "../../lib/session.js";
import { badge } from "../../ui/content.js";
import { toastError } from "../../ui/toast.js";

/**
 * Shows what staff need at hand: the order, how to reach the customer, and what the bot collected.
 * @param {TicketDetail} ticket
 * @param {AbortSignal} signal
 */
export function particulars(ticket, signal) {
  const { unverifiedOrder, ...collected } = ticket.details ?? {};
  const summary = h("span.muted");
  if (ticket.orderId) lastKnown(ticket, signal).then((text) => fill(summary, text), toastError);

  /** @type {[term: string, value: Child][]} */
  const entries = [
    ["Order", ticket.orderId && [h("strong", ticket.orderId), summary]],
    ["Order named", unverifiedOrder && [unverifiedOrder, badge("Not verified", "warn")]],
    ["Contact", contact(ticket.customer) ?? h("span.muted", can("support") ? "None given" : "Hidden from your role")],
    ["Contact for this request", contact(ticket.detailsContact)],
  ];
  for (const [name, value] of Object.entries(collected)) entries.push([words(name), value]);
  return h(
    "dl.particulars",
    entries.map(([term, value]) => value && h("div", h("dt.eyebrow", term), h("dd", value))),
  );
}

/** @param {Contact} [customer] */
const contact = (customer) =>
  customer && [
    customer.phone && h("a", { href: `tel:${customer.phone}` }, customer.phone),
    customer.email && h("a", { href: `mailto:${encodeURIComponent(customer.email)}` }, customer.email),
    customer.id && h("span", `Customer ${customer.id}`),
  ];

/**
 * Words the order as the bot last saw it in this conversation.
 * @param {TicketDetail} ticket
 * @param {AbortSignal} signal
 */
async function lastKnown({ conversationId, orderId }, signal) {
  /** @type {List<Run>} */
  const runs = await api.get("/api/logs", { signal, query: { conversationId } });
  const order = runs.items
    .flatMap((run) => [run.toolInvocation, ...(run.earlierToolInvocations ?? [])])
    .map((call) => /** @type {Record<string, string> | undefined} */ (call?.result.data))
    .find((data) => data?.status && data.orderId === orderId && !data.ticketId);
  return [order?.items, order?.status].filter(Boolean).join(" · ");
}
