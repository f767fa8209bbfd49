/**
 * What the store's page may tell the chat.
 * @typedef {{ type: "identify", identity: string, theme: string } | { type: "show" } | { type: "ask", text: string }} Command
 */

const allowed = [location.origin, ...(document.documentElement.dataset.origins ?? "").toLowerCase().split(" ")];
let hostOrigin = "";

/**
 * Passes on commands from the page that holds the iframe, if it is on an allowed site.
 * @param {(command: Command) => void} obey
 */
export function listenToHost(obey) {
  addEventListener("message", ({ source, origin, data }) => {
    if (source !== parent || !data?.type || !(allowed.includes(origin) || allowed.includes("*"))) return;
    hostOrigin = origin;
    obey(data);
  });
}

/**
 * The page learns that something happened, and never what was said.
 * @param {"ready" | "close" | "reply" | "identity-refused"} news
 */
export function tellHost(news) {
  if (hostOrigin) parent.postMessage(news, hostOrigin);
}
