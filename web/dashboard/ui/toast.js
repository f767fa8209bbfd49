import { isAbort } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { explain } from "../lib/format.js";
import { icon } from "./icons.js";

const tray = h("div.toasts", { popover: "manual", role: "status" });
document.body.append(tray);
tray.showPopover();

/**
 * Tells briefly how an action went.
 * @param {string} message
 * @param {"good" | "bad"} [tone]
 */
export function toast(message, tone = "good") {
  const note = h("div.toast", { "data-tone": tone }, icon(tone === "good" ? "check" : "alert"), h("span", message));
  // Showing the tray again lifts it above any dialog that has opened since.
  tray.hidePopover();
  tray.showPopover();
  tray.replaceChildren(...tray.querySelectorAll("[data-tone=bad]"), note);
  setTimeout(() => note.remove(), tone === "good" ? 3500 : 8000);
}

/** @param {unknown} error */
export function toastError(error) {
  if (!isAbort(error)) toast(explain(error), "bad");
}
