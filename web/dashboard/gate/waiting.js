/** @import { List } from "../lib/types.js" */
/** @import { Call } from "./types.js" */
import { api } from "../lib/api.js";
import { h } from "../lib/dom.js";

const mostCounted = 99;
/** The count is polled, since a stream would take one of the browser's few connections in every tab. */
const pollMilliseconds = 20_000;

const counter = h("span.badge.push", { "data-tone": "warn", title: "Waiting for approval", hidden: true });

/** Brings the navigation's count of pending calls up to date. If that fails, the last count stands. */
export async function countWaiting() {
  /** @type {Promise<List<Call>>} */
  const asked = api.get("/api/gate/calls", { query: { status: "pending", limit: mostCounted } });
  const page = await asked.catch(() => null);
  if (!page) return;
  counter.hidden = !page.items.length;
  counter.textContent = `${page.items.length}${page.nextCursor ? "+" : ""}`;
}

/** Returns the count, which keeps itself up to date while the tab is visible. */
export function waitingCounter() {
  const poll = () => document.hidden || countWaiting();
  setInterval(poll, pollMilliseconds);
  document.addEventListener("visibilitychange", poll);
  countWaiting();
  return counter;
}
