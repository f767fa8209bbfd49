/** @import { Page } from "../../lib/router.js" */
/** @import { Series } from "../../ui/charts.js" */
/** @import { Dimension, Row, Totals } from "./totals.js" */
import { h } from "../../lib/dom.js";
import { count, duration, money, number, share } from "../../lib/format.js";
import { loadCallers } from "../../lib/callers.js";
import { barChart, columnChart, stat } from "../../ui/charts.js";
import { card } from "../../ui/content.js";
import { selectFilter } from "../../ui/filters.js";
import { periodDays, periodFilter, reportArea } from "../../ui/report.js";
import { day, loadTotals, nameOf, noCalls, periodStart } from "./totals.js";

/** @typedef {{ label: string, of: (totals: Totals) => number, format: (value: number) => string }} Measure */
/** @typedef {{ label: string, rows: Row[] }} Group */

const compact = new Intl.NumberFormat("en", { notation: "compact", maximumFractionDigits: 1 }).format;

/** @type {Record<string, Measure>} */
const measures = {
  "": { label: "Cost", of: ({ cost }) => cost, format: money },
  calls: { label: "Calls", of: ({ calls }) => calls, format: number },
  tokens: { label: "Tokens", of: ({ inputTokens, outputTokens }) => inputTokens + outputTokens, format: compact },
};

/** @type {Record<string, { dimension: Dimension, noun: string }>} */
const splits = {
  "": { dimension: "provider", noun: "provider" },
  model: { dimension: "model", noun: "model" },
  key: { dimension: "key", noun: "key" },
  useCase: { dimension: "useCase", noun: "use case" },
};

/** @type {Series["color"][]} */
const colors = [1, 2, 3, 5, 4, 6];

/** @param {Page} page */
export async function usage(page) {
  await loadCallers(page.signal);
  const { element, refresh } = await reportArea(() => report(page));
  /** @type {<T>(name: string, label: string, choices: Record<string, T>, word: (choice: T) => string) => HTMLElement} */
  const select = (name, label, choices, word) => {
    const options = Object.fromEntries(Object.entries(choices).map(([key, choice]) => [key, word(choice)]));
    return selectFilter(page, { name, label, options }, refresh);
  };
  const filters = h(
    "div.row",
    select("measure", "Measure", measures, ({ label }) => label),
    select("by", "Split", splits, ({ noun }) => `By ${noun}`),
    periodFilter(page, refresh),
  );
  return [
    h("div.lead-in", h("p.muted", "Tokens as providers count them, at your prices. Days are in UTC."), filters),
    element,
  ];
}

/** @param {Page} page */
async function report(page) {
  const measure = measures[page.query.measure ?? ""] ?? measures[""];
  const split = splits[page.query.by ?? ""] ?? splits[""];
  const interval = periodDays(page) === 1 ? "hour" : "day";
  const [{ items, total }, ...rankings] = await Promise.all([
    loadTotals(page, interval, split.dimension),
    ...Object.values(splits).map(({ dimension }) => loadTotals(page, dimension)),
  ]);
  if (!total.calls)
    return noCalls("Cost and tokens appear once an agent or an app calls a model. A connection test counts too.");

  const title = `${measure.label} by ${interval} and ${split.noun}`;
  const nothing =
    !measure.of(total) &&
    h(
      "p.muted",
      measure === measures[""] ? "Nothing was charged. A model without prices counts as free." : "There were none.",
    );
  const groups = leaders(items, split.dimension, measure);
  return [
    headlines(total),
    card({ title }, nothing || timeline(title, groups, measure, periodStart(page), interval)),
    !nothing &&
      h(
        "div.halves",
        Object.values(splits).map((one, at) => ranking(one, rankings[at].items, measure)),
      ),
  ];
}

/** @param {Totals} totals */
const headlines = ({ cost, calls, failures, cacheHits, inputTokens, outputTokens, totalLatencyMs }) =>
  h(
    "div.columns.headlines",
    stat("Cost", money(cost), `${money(cost / calls)} a call`),
    stat("Calls", number(calls), `${duration(totalLatencyMs / calls)} on average`),
    stat("Tokens", compact(inputTokens + outputTokens), `${compact(inputTokens)} in, ${compact(outputTokens)} out`),
    stat("From cache", share(cacheHits, calls), `${count(cacheHits, "call")} at no cost`),
    stat("Failed", share(failures, calls), `${number(failures)} failed or refused`),
  );

/** @type {(rows: Row[], measure: Measure) => number} */
const sum = (rows, measure) => rows.reduce((total, row) => total + measure.of(row), 0);

/**
 * Groups rows by a dimension, largest first. Those past the last colour become one group.
 * @param {Row[]} rows
 * @param {Dimension} dimension
 * @param {Measure} measure
 * @returns {Group[]}
 */
function leaders(rows, dimension, measure) {
  const groups = [...Map.groupBy(rows.filter(measure.of), (row) => row[dimension])]
    .map(([value, rows]) => ({ label: nameOf(dimension, value), rows, total: sum(rows, measure) }))
    .sort((a, b) => b.total - a.total);
  if (groups.length <= colors.length) return groups;
  const rest = groups.splice(colors.length - 1);
  return [...groups, { label: "The rest", rows: rest.flatMap(({ rows }) => rows) }];
}

/**
 * @param {string} label
 * @param {Group[]} groups
 * @param {Measure} measure
 * @param {number} start
 * @param {"hour" | "day"} interval
 */
function timeline(label, groups, measure, start, interval) {
  const step = interval === "hour" ? day / 24 : day;
  /** @type {Intl.DateTimeFormatOptions} */
  const brief = interval === "hour" ? { hour: "numeric" } : { day: "numeric", month: "short" };
  const when = new Intl.DateTimeFormat(undefined, { ...brief, timeZone: "UTC" });
  const slots = groups.map(({ rows }) => Map.groupBy(rows, ({ time = "" }) => (Date.parse(time) - start) / step));
  const length = interval === "hour" ? 24 : Math.floor((Date.now() - start) / day) + 1;
  const data = Array.from({ length }, (_, at) => ({
    label: when.format(start + at * step),
    values: slots.map((slot) => sum(slot.get(at) ?? [], measure)),
  }));
  const series = groups.map(({ label }, at) => ({ label, color: colors[at] }));
  return columnChart({ label, series, data, format: measure.format });
}

/** @type {(split: (typeof splits)[string], rows: Row[], measure: Measure) => HTMLElement} */
function ranking({ dimension, noun }, rows, measure) {
  const label = `${measure.label} by ${noun}`;
  const data = leaders(rows, dimension, measure).map(({ label, rows }) => ({ label, values: [sum(rows, measure)] }));
  return card(
    { title: label },
    barChart({ label, series: [{ label: measure.label, color: 1 }], data, format: measure.format }),
  );
}
