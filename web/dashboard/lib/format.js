const relative = new Intl.RelativeTimeFormat("en", { numeric: "auto" });
const absolute = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
const cents = new Intl.NumberFormat("en", { style: "currency", currency: "USD" });
const fractions = new Intl.NumberFormat("en", { style: "currency", currency: "USD", maximumSignificantDigits: 2 });

/** @param {number} value */
export const number = (value) => value.toLocaleString();

/**
 * Returns "1 FAQ" or "2 FAQs".
 * @param {number} amount
 * @param {string} noun
 */
export const count = (amount, noun, plural = `${noun}s`) => `${number(amount)} ${amount === 1 ? noun : plural}`;

/**
 * Rounds down, so that a confidence below the threshold never seems to reach it.
 * @param {number} share From 0 to 1.
 */
export const percent = (share) => `${Math.floor(share * 100 + 1e-9)}%`;

/** @type {(part: number, whole: number) => string} */
export const share = (part, whole) => (whole ? `${Math.round((100 * part) / whole)}%` : "–");

/**
 * One call to a model costs less than a cent, which must not look like nothing.
 * @param {number} dollars
 */
export const money = (dollars) => (dollars < 0.1 ? fractions : cents).format(dollars);

/** @param {number} ms */
export function duration(ms) {
  if (ms < 1) return `${Math.round(ms * 1000)} µs`;
  return ms < 1000 ? `${ms.toFixed(ms < 10 ? 1 : 0)} ms` : `${(ms / 1000).toFixed(1)} s`;
}

/** @param {string | Date} time */
export const dateTime = (time) => absolute.format(new Date(time));

/**
 * Returns "5 minutes ago" or, after a week, the date.
 * @param {string | Date} time
 */
export function ago(time) {
  const minutes = Math.floor((Date.now() - new Date(time).getTime()) / 60_000);
  if (minutes < 1) return "just now";
  if (minutes < 60) return relative.format(-minutes, "minute");
  if (minutes < 24 * 60) return relative.format(-Math.floor(minutes / 60), "hour");
  return minutes < 7 * 24 * 60 ? relative.format(-Math.floor(minutes / (24 * 60)), "day") : dateTime(time);
}

/**
 * Returns "in 5 minutes".
 * @param {string} time
 */
export function until(time) {
  const minutes = Math.max(1, Math.round((new Date(time).getTime() - Date.now()) / 60_000));
  if (minutes < 90) return relative.format(minutes, "minute");
  const hours = Math.round(minutes / 60);
  return hours < 48 ? relative.format(hours, "hour") : relative.format(Math.round(hours / 24), "day");
}

/** @param {string} text */
export const capitalize = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * Turns order_status or orderStatus into "Order status".
 * @param {string} name
 */
export const words = (name) =>
  capitalize(
    name
      .replace(/([a-z])([A-Z])/g, "$1 $2")
      .replaceAll("_", " ")
      .toLowerCase()
      .replace(/\b(faq|id|url|api|sql|pii|otp|upi|eta|http)\b/g, (acronym) => acronym.toUpperCase()),
  );

/**
 * Words an error for the user, without naming the field or item that it is shown beside.
 * @param {unknown} error
 */
export function explain(error, field = "") {
  const message = error instanceof Error ? error.message : String(error);
  const bare = field && message.startsWith(`${field}: `) ? message.slice(field.length + 2) : message;
  const short = field ? bare.replace(/ \((intent|tool) ".*"\)$/, "") : bare;
  // A name such as order_lookup or agentId keeps its case.
  return /^[a-z-]+( |$)/.test(short) ? capitalize(short) : short;
}
