/** @import { Query } from "./api.js" */
/** @import { Agent } from "./types.js" */
import { confirm } from "../ui/dialog.js";
import { withQuery } from "./api.js";

/**
 * One visit to a URL.
 * @typedef {object} Visit
 * @property {string} name The path's first segment.
 * @property {string[]} segments The others: ["demo", "intents"] for /agents/demo/intents.
 * @property {Record<string, string | undefined>} query Kept up to date by setQuery.
 * @property {(changes: Query) => void} setQuery Writes filters to the URL without rendering again. A blank removes one.
 * @property {AbortSignal} signal Aborts on leaving: pass it to calls, streams and listeners.
 */

/**
 * What a page's render function is given. Only a route with needsAgent can count on the agent.
 * @typedef {Visit & { agent: Agent }} Page
 */

/** @type {(visit: Visit) => Promise<void>} */
let show;
let leaving = new AbortController();
let shownUrl = "";

const currentUrl = () => location.pathname + location.search;
const hasUnsavedWork = () => document.querySelector("form[data-unsaved]") != null;

const mayLeave = async () =>
  !hasUnsavedWork() ||
  confirm({ title: "Leave without saving?", text: "Your changes on this page will be lost.", action: "Leave" });

/** @param {typeof show} render */
export function startRouter(render) {
  show = render;
  addEventListener("click", followLink);
  addEventListener("beforeunload", (event) => hasUnsavedWork() && event.preventDefault());
  addEventListener("popstate", async () => {
    if (currentUrl() === shownUrl) return;
    if (await mayLeave()) reload();
    else history.pushState(null, "", shownUrl);
  });
  reload();
}

/**
 * Goes to another page, unless the user would rather keep unsaved changes.
 * @param {string} url
 */
export async function navigate(url, { replace = false } = {}) {
  if (!(await mayLeave())) return;
  history[replace || url === currentUrl() ? "replaceState" : "pushState"](null, "", url);
  await reload();
}

/** Renders the current URL afresh. */
export function reload() {
  leaving.abort();
  leaving = new AbortController();
  shownUrl = currentUrl();
  const { signal } = leaving;
  const [name = "", ...segments] = location.pathname.split("/").filter(Boolean).map(decodeURIComponent);
  /** @type {Visit["query"]} */
  const query = Object.fromEntries(new URLSearchParams(location.search));

  /** @param {Query} changes */
  function setQuery(changes) {
    if (signal.aborted) return;
    for (const [key, value] of Object.entries(changes)) {
      if (value == null || value === "") delete query[key];
      else query[key] = String(value);
    }
    shownUrl = withQuery(location.pathname, query);
    history.replaceState(null, "", shownUrl);
  }
  return show({ name, segments, query, setQuery, signal });
}

/** @param {MouseEvent} event */
function followLink(event) {
  const link = event.target instanceof Element && event.target.closest("a[href]");
  if (!(link instanceof HTMLAnchorElement) || link.origin !== location.origin || link.target || link.hash) return;
  if (event.defaultPrevented || event.metaKey || event.ctrlKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  navigate(link.pathname + link.search);
}
