/** @import { Series } from "../../ui/charts.js" */
import { h } from "../../lib/dom.js";
import { count, duration, number, percent, share, words } from "../../lib/format.js";
import { barChart, columnChart, ringChart, stat } from "../../ui/charts.js";
import { card } from "../../ui/content.js";

/** @typedef {"answered" | "handedOver" | "abandoned" | "inProgress"} Ending */
/** @typedef {{ messages: number, conversations: Record<Ending | "total", number> }} Volume */
/** @typedef {{ name: string, count: number }} Count */

/**
 * @typedef {Volume & {
 *   interval: "hour" | "day", series: (Volume & { start: string })[],
 *   intents: Count[], languages: Count[], tools: { name: string, calls: number, succeeded: number, failed: number }[],
 *   latency: { median: number, p95: number }, ratings: { helpful: number, unhelpful: number }
 * }} Report
 */

/** @type {(Series & { key: Ending })[]} */
const endings = [
  { key: "answered", label: "Answered", color: 1 },
  { key: "handedOver", label: "Handed over", color: 2 },
  { key: "abandoned", label: "Abandoned", color: 4 },
  { key: "inProgress", label: "In progress", color: 6 },
];
const mostIntents = 8;

/** @param {Report} report */
export const figures = (report) => [
  headlines(report),
  h(
    "div.figures",
    volume(report),
    card(
      { title: "How they ended", text: "Abandoned: the customer left after a question, a refusal or no answer." },
      ringChart({
        label: "Endings",
        parts: endings.map((ending) => ({ ...ending, value: report.conversations[ending.key] })),
      }),
    ),
    intents(report),
    h("div.stack", languages(report), latency(report)),
    h("div.stack", tools(report), ratings(report)),
  ),
];

/** @param {Report} report */
function headlines({ messages, conversations: { total, answered, handedOver, abandoned }, ratings }) {
  const rated = ratings.helpful + ratings.unhelpful;
  return h(
    "div.columns.headlines",
    stat("Conversations", number(total), count(messages, "message")),
    stat("Answered", share(answered, total), `${number(answered)} by the bot alone`),
    stat("Handed over", share(handedOver, total), `${number(handedOver)} to your team`),
    stat("Abandoned", share(abandoned, total), `${number(abandoned)} left unhelped`),
    stat("Rated helpful", share(ratings.helpful, rated), `of ${count(rated, "rating")}`),
  );
}

/** @param {Report} report */
function volume({ series, interval }) {
  /** @type {Intl.DateTimeFormatOptions} */
  const brief = interval === "hour" ? { hour: "numeric" } : { day: "numeric", month: "short" };
  const data = series.map(({ start, conversations }) => ({
    label: new Date(start).toLocaleString(undefined, { weekday: "short", ...brief }),
    tick: new Date(start).toLocaleString(undefined, brief),
    values: endings.map(({ key }) => conversations[key]),
  }));
  const label = `Conversations by ${interval}`;
  return card({ title: label }, columnChart({ label, series: endings, data }));
}

/**
 * Keeps the first few of a ranking, and adds up the rest.
 * @param {Count[]} counts
 * @param {number} most
 */
function leaders(counts, most) {
  if (counts.length <= most) return counts;
  const rest = counts.slice(most - 1).reduce((total, { count }) => total + count, 0);
  return [...counts.slice(0, most - 1), { name: "the rest", count: rest }];
}

/** @param {Report} report */
function intents({ intents }) {
  const data = leaders(intents, mostIntents).map(({ name, count }) => ({ label: words(name), values: [count] }));
  return card(
    { title: "Intents", text: "What the messages were about." },
    barChart({ label: "Intents", series: [{ label: "Messages", color: 1 }], data }),
  );
}

/** @param {Report} report */
function languages({ languages }) {
  const data = languages.map(({ name, count }) => ({ label: words(name), values: [count] }));
  return card(
    { title: "Languages" },
    barChart({ label: "Languages", series: [{ label: "Messages", color: 2 }], data }),
  );
}

/** @param {Report} report */
function latency({ latency: { median, p95 } }) {
  const data = [
    { label: "Half of replies within", values: [median] },
    { label: "95% within", values: [p95] },
  ];
  return card(
    { title: "Time to reply" },
    barChart({ label: "Time to reply", series: [{ label: "Time", color: 3 }], data, format: duration }),
  );
}

/** @param {Report} report */
function tools({ tools }) {
  const chart = barChart({
    label: "Tool success",
    series: [
      { label: "Succeeded", color: 1 },
      { label: "Failed", color: 4 },
    ],
    data: tools.map(({ name, calls, succeeded, failed }) => ({
      label: `${words(name)} · ${count(calls, "call")}`,
      values: [succeeded / calls, failed / calls],
    })),
    figure: ([succeeded]) => percent(succeeded),
  });
  return card({ title: "Tool success" }, tools.length ? chart : h("p.muted", "No tool was called."));
}

/** @param {Report} report */
function ratings({ ratings: { helpful, unhelpful } }) {
  const chart = barChart({
    label: "Ratings",
    series: [
      { label: "Helpful", color: 1 },
      { label: "Not helpful", color: 4 },
    ],
    data: [{ label: "Replies rated", values: [helpful, unhelpful] }],
    figure: () => `${number(helpful)} helpful, ${number(unhelpful)} not`,
  });
  return card({ title: "Ratings" }, helpful + unhelpful ? chart : h("p.muted", "No reply was rated."));
}
