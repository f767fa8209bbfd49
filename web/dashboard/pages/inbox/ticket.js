/** @import { Priority } from "../../lib/types.js" */
/** @import { Entry } from "../../ui/transcript.js" */
import { words } from "../../lib/format.js";
import { badge } from "../../ui/content.js";

/**
 * @typedef {object} Ticket
 * @property {string} id
 * @property {string} agentId
 * @property {string} conversationId
 * @property {"handoff" | "request"} kind
 * @property {string} reason
 * @property {string} summary
 * @property {string} language
 * @property {Priority} priority
 * @property {"open" | "claimed" | "resolved"} status
 * @property {string} [orderId]
 * @property {Record<string, string>} [details]
 * @property {string} [assignee]
 * @property {string} createdAt
 */

/** @typedef {{ id?: string, phone?: string, email?: string }} Contact */

/**
 * @typedef {Ticket & {
 *   conversationOwner: "bot" | "waiting" | "person", customer?: Contact, detailsContact?: Contact,
 *   transcript: Entry[] | null
 * }} TicketDetail
 */

/** @type {Record<string, string>} */
const reasons = {
  human_request: "Asked for a person",
  human_only: "New conversation",
  low_confidence: "Not understood",
  unanswered: "No answer found",
  unbacked_reply: "Reply withheld",
  ticket_creation: "Support request",
};

/** @param {Ticket} ticket */
export const subject = ({ reason }) => reasons[reason] ?? words(reason);

/**
 * Returns nothing for the normal priority, so that the others stand out.
 * @param {Ticket} ticket
 */
export const priorityBadge = ({ priority }) =>
  priority !== "normal" &&
  badge(words(priority), priority === "urgent" ? "bad" : priority === "high" ? "warn" : "neutral");

/** @param {Ticket} ticket */
export function statusBadge({ status, assignee }) {
  if (status === "claimed") return badge(assignee, "brand");
  return status === "open" ? badge("Waiting", "info") : badge("Resolved", "good");
}
