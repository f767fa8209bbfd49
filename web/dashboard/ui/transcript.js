/** @import { Rating } from "../lib/types.js" */
import { h, stylesheet } from "../lib/dom.js";
import { dateTime } from "../lib/format.js";
import { badge } from "./content.js";
import { icon } from "./icons.js";

await stylesheet(import.meta.resolve("../styles/transcript.css"));

/**
 * One line of a conversation. A notice's text is claim, release or resolve.
 * @typedef {object} Entry
 * @property {string} id
 * @property {"customer" | "bot" | "staff" | "note" | "notice"} role
 * @property {string} text
 * @property {string} createdAt
 * @property {string} [author]
 * @property {string} [ticketId]
 * @property {Rating} [rating]
 */

/** @type {Record<string, string>} */
const deeds = { claim: "claimed", release: "released", resolve: "resolved" };
const clock = new Intl.DateTimeFormat(undefined, { timeStyle: "short" });

/**
 * Shows a line as staff see it: the customer on the left, the store on the right.
 * @param {Entry} entry
 */
export function transcriptLine({ role, text, createdAt, author, ticketId, rating }) {
  const sentAt = new Date(createdAt);
  const isToday = sentAt.toDateString() === new Date().toDateString();
  const time = h("time", { datetime: createdAt }, isToday ? clock.format(sentAt) : dateTime(sentAt));
  const isNotice = role === "notice";
  const byline = {
    customer: "Customer",
    bot: "Bot",
    staff: author,
    note: `Note by ${author}`,
    notice: `${author} ${deeds[text]} ${ticketId}`,
  }[role];
  return h(
    "div.line",
    { "data-role": role },
    !isNotice && h("p.bubble", text),
    h("small", byline, " · ", time, rating && ratingBadge(rating)),
    rating?.comment && h("small", h("q", rating.comment)),
  );
}

/** @param {Rating} rating */
const ratingBadge = ({ helpful }) =>
  helpful ? badge([icon("thumbUp"), "Helpful"], "good") : badge([icon("thumbDown"), "Not helpful"], "bad");
