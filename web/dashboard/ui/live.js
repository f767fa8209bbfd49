import { h } from "../lib/dom.js";
import { follow } from "../lib/events.js";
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
  function onStatus(connected) {
    element.textContent = connected ? "Live" : "Reconnecting";
    element.dataset.tone = connected ? "good" : "warn";
  }
  follow(`/api/events/${topic}`, { signal, onEvent, onStatus });
  return element;
}
