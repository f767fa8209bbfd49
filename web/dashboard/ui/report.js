/** @import { Child } from "../lib/dom.js" */
/** @import { Page } from "../lib/router.js" */
import { isAbort } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { failure } from "./content.js";
import { selectFilter } from "./filters.js";

/** @type {Record<string, [label: string, days: number]>} */
const periods = {
  today: ["Today", 1],
  "": ["Last 7 days", 7],
  month: ["Last 30 days", 30],
  quarter: ["Last 90 days", 90],
};

/**
 * Returns how many days the chosen period has, today among them.
 * @param {Page} page
 */
export const periodDays = ({ query }) => (periods[query.period ?? ""] ?? periods[""])[1];

/**
 * @param {Page} page
 * @param {() => unknown} onChange
 */
export function periodFilter(page, onChange) {
  const options = Object.fromEntries(Object.entries(periods).map(([key, [label]]) => [key, label]));
  return selectFilter(page, { name: "period", label: "Period", options }, onChange);
}

/**
 * Shows what draw last returned, or why it failed. A slow answer never replaces a later one.
 * @param {() => Promise<Child>} draw
 */
export async function reportArea(draw) {
  const element = h("div.stack");
  let latest = 0;
  async function refresh() {
    const turn = ++latest;
    try {
      const content = await draw();
      if (turn === latest) fill(element, content);
    } catch (error) {
      if (!isAbort(error)) fill(element, failure(error, refresh));
    }
  }
  await refresh();
  return { element, refresh };
}
