import { follow } from "../../client/events.js";
import { connection } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { toastError } from "./toast.js";

/**
 * Calls refresh whenever the server says that something has changed, never twice at once.
 * Returns a badge that says whether the page is up to date.
 * @param {"runs" | "tickets" | "gate"} topic
 * @param {AbortSignal} signal
 * @param {() => Promise<unknown>} refresh
 */
export function live(topic, signal, refresh) {
  const element = h("span.badge.live", { role: "status", "data-tone": "neutral" }, "Connecting");
  let [busy, stale] = [false, false];

  async function onEvent() {
    stale = true;
    if (busy) return;
    for (busy = true; stale;) {
      stale = false;
      await refresh().catch(toastError);
    }
    busy = false;
  }
  /** @param {boolean} connected */
  function onConnection(connected) {
    element.textContent = connected ? "Live" : "Reconnecting";
    element.dataset.tone = connected ? "good" : "warn";
  }
  async function listen() {
    // A 401 passes when the user signs in again.
    const givesUp = (/** @type {{ status: number }} */ { status }) => [400, 403, 404].includes(status);
    const notices = follow(connection, `/api/events/${topic}`, { signal, onConnection, givesUp });
    while (!(await notices.next()).done) onEvent();
  }
  listen().catch(() => onConnection(false));
  return element;
}
