/** @import { Child } from "../lib/dom.js" */
import { h, stylesheet, svg } from "../lib/dom.js";
import { number } from "../lib/format.js";
import { table } from "./table.js";

await stylesheet(import.meta.resolve("../styles/charts.css"));

// The drawings are hidden from screen readers. Every figure also stands as text, in a list or a table.

/** @typedef {{ label: string, color: 1 | 2 | 3 | 4 | 5 | 6 }} Series Its colour is a --chart token. */
/** @typedef {{ label: string, tick?: string, values: number[] }} Datum It has a value for each series. */
/** @typedef {{ label: string, series: Series[], data: Datum[], format?: (value: number) => string }} Chart */

const gridLines = 4;
const mostTicks = 7;

/** @param {number[]} values */
const sum = (values) => values.reduce((total, value) => total + value, 0);

/** @param {number} share */
const along = (share) => `${(share * 100).toFixed(3)}%`;

/** @param {Series} series */
const paint = ({ color }) => ({ "--color": `var(--chart-${color})` });

/** @param {Series} series */
const swatch = (series) => h("i.swatch", { style: paint(series) });

/** @param {Series[]} series */
const legend = (series) =>
  series.length > 1 &&
  h(
    "ul.legend",
    series.map((one) => h("li", swatch(one), one.label)),
  );

/**
 * Returns the least round step that takes the grid to the peak.
 * @param {number} peak
 * @param {boolean} whole The values are counts.
 */
function gridStep(peak, whole) {
  const least = Math.max(peak / gridLines, whole ? 1 : 0);
  const magnitude = 10 ** Math.floor(Math.log10(least));
  return [1, 2, 3, 4, 5, 6, 8].map((digit) => digit * magnitude).find((step) => step >= least) ?? 10 * magnitude;
}

/**
 * Stacked columns over time. Positions are percentages, so it fits any width without scaling its text.
 * @param {Chart} chart
 */
export function columnChart(chart) {
  const { series, data, format = number } = chart;
  const totals = data.map(({ values }) => sum(values));
  const step = gridStep(Math.max(...totals), totals.every(Number.isInteger));
  const [top, slot, tickEvery] = [step * gridLines, 1 / data.length, Math.ceil(data.length / mostTicks)];

  const grid = Array.from({ length: gridLines + 1 }, (_, line) => {
    const y = along(1 - line / gridLines);
    return svg("g.grid", svg("line", { x2: "100%", y1: y, y2: y }), svg("text", { x: -8, y }, format(line * step)));
  });
  const axis = Math.max(...grid.map((line) => line.textContent?.length ?? 0));
  const columns = data.map(({ label, tick = label, values }, at) => [
    values.map((value, layer) =>
      svg("rect", {
        style: paint(series[layer]),
        x: along((at + 0.18) * slot),
        y: along(1 - sum(values.slice(0, layer + 1)) / top),
        width: along(0.64 * slot),
        height: along(value / top),
      }),
    ),
    at % tickEvery === 0 && svg("text.tick", { x: along((at + 0.5) * slot), y: "100%", dy: 20 }, tick),
  ]);
  const tips = data.map(({ label, values }, at) =>
    h(
      "div",
      { class: at < data.length / 2 ? "early" : "late" },
      h(
        "div.tip",
        h("strong", label),
        series.map((one, layer) => h("p", swatch(one), one.label, h("b", format(values[layer])))),
      ),
    ),
  );
  return h(
    "figure.chart",
    h(
      "div.plot",
      { "aria-hidden": true, style: { "--axis": `${axis}ch` } },
      svg("svg", grid, columns),
      h("div.tips", tips),
    ),
    legend(series),
    asTable(chart),
  );
}

/** @param {Chart} chart */
function asTable({ label, series, data, format = number }) {
  const figures = series.map((one, layer) => ({
    title: one.label,
    kind: /** @type {const} */ ("number"),
    cell: (/** @type {Datum} */ { values }) => format(values[layer]),
  }));
  return h(
    "details.disclosure",
    h("summary", "Show as a table"),
    table({ label, columns: [{ title: "When", kind: "main", cell: (datum) => datum.label }, ...figures] }, data),
  );
}

/**
 * Bars that compare things, each with its figure.
 * @param {Chart & { figure?: (values: number[]) => Child }} chart
 */
export function barChart({ label, series, data, format = number, figure = (values) => format(sum(values)) }) {
  const peak = Math.max(...data.map(({ values }) => sum(values))) || 1;
  /** @param {number[]} values */
  const bar = (values) =>
    values.map((value, layer) =>
      svg("rect", {
        style: paint(series[layer]),
        x: along(sum(values.slice(0, layer)) / peak),
        width: along(value / peak),
        height: "100%",
      }),
    );
  const rows = data.map((datum) =>
    h(
      "li",
      h("span.truncate", datum.label),
      h("span.figure", figure(datum.values)),
      svg("svg", { "aria-hidden": true }, bar(datum.values)),
    ),
  );
  return h("figure.chart", h("ol.ranked", { "aria-label": label }, rows), legend(series));
}

/**
 * The parts of a whole.
 * @param {{ label: string, parts: (Series & { value: number })[], format?: (value: number) => string }} chart
 */
export function ringChart({ label, parts, format = number }) {
  const values = parts.map(({ value }) => value);
  const total = sum(values) || 1;
  const arcs = parts.map((part, at) =>
    svg("circle", {
      style: paint(part),
      r: 44,
      pathLength: total,
      "stroke-dasharray": `${part.value} ${total}`,
      "stroke-dashoffset": -sum(values.slice(0, at)),
    }),
  );
  const rows = parts.map((part) =>
    h(
      "li",
      swatch(part),
      part.label,
      h("b", format(part.value)),
      h("span.muted", `${Math.round((100 * part.value) / total)}%`),
    ),
  );
  return h(
    "figure.ring",
    h("div", svg("svg", { viewBox: "-50 -50 100 100", "aria-hidden": true }, arcs), h("strong", format(sum(values)))),
    h("ul", { "aria-label": label }, rows),
  );
}

/**
 * A headline figure.
 * @param {string} label
 * @param {string} value
 * @param {Child} note
 */
export const stat = (label, value, note) =>
  h("div.card.stat", h("h2", label), h("strong", value), h("small.muted", note));
