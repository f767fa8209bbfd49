/** @import { Page } from "../../lib/router.js" */
import { api } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { callerName } from "../../lib/callers.js";
import { linkButton } from "../../ui/button.js";
import { emptyState } from "../../ui/content.js";
import { periodDays } from "../../ui/report.js";

/** @typedef {"key" | "useCase" | "provider" | "model" | "region"} Dimension */
/** @typedef {Record<"calls" | "failures" | "cacheHits" | "inputTokens" | "outputTokens" | "cost" | "totalLatencyMs", number>} Totals */
/** @typedef {Totals & Partial<Record<Dimension | "time", string>>} Row */

export const day = 86_400_000;

/**
 * Usage is kept in UTC days, as budgets are.
 * @param {Page} page
 */
export const periodStart = (page) => (Math.floor(Date.now() / day) + 1 - periodDays(page)) * day;

/**
 * @param {Page} page
 * @param {...(Dimension | "hour" | "day")} groups
 * @returns {Promise<{ items: Row[], total: Totals }>}
 */
export const loadTotals = (page, ...groups) =>
  api.get("/api/usage", {
    signal: page.signal,
    query: { groupBy: groups.join(), from: new Date(periodStart(page)).toISOString() },
  });

/**
 * A call that was refused has no provider, region or model.
 * @param {Dimension} dimension
 * @param {string} [value]
 */
export function nameOf(dimension, value) {
  if (!value) return dimension === "useCase" ? "Unlabelled" : "Refused";
  return dimension === "key" ? callerName(value) : value;
}

/** @param {string} text */
export const noCalls = (text) =>
  h(
    "div.card",
    emptyState({
      icon: "chart",
      title: "No calls in this period",
      text,
      actions: linkButton("Go to providers", "/models/providers"),
    }),
  );
