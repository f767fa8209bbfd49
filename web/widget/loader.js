// Runs on the store's page: adds the launcher and the chat's iframe, and window.Sahayak.
(() => {
  const script = document.currentScript;
  if (!(script instanceof HTMLScriptElement) || "Sahayak" in window) return;
  const { agent = "", theme = "" } = script.dataset;
  const url = new URL(`widget?${new URLSearchParams({ agentId: agent })}`, script.src);
  let identity = script.dataset.identity ?? "";
  let ready = false;
  /** @type {string[]} Questions asked before the chat had loaded. */
  const early = [];

  const styles = new CSSStyleSheet();
  styles.replaceSync(`
    :host { all: initial; color-scheme: ${theme === "light" || theme === "dark" ? theme : "light dark"} }
    [hidden] { display: none !important }
    button, iframe { position: fixed; z-index: 2147483000; right: 20px; border: 0 }
    button {
      bottom: 20px; display: grid; place-items: center; width: 58px; height: 58px; padding: 0; border-radius: 50%;
      background: #0d6660; color: #fff; box-shadow: 0 0 0 1px #ffffff26, 0 6px 20px #0004; cursor: pointer
    }
    button:hover { background: #094f4a }
    button:focus-visible { outline: 3px solid #e99a17; outline-offset: 2px }
    button[data-unread]::after {
      content: attr(data-unread); position: absolute; top: -3px; right: -3px; min-width: 22px; border-radius: 11px;
      background: #f6b13c; color: #25211b; font: 700 12px/22px system-ui, sans-serif
    }
    svg { width: 26px; fill: none; stroke: currentColor; stroke-width: 2; stroke-linecap: round; stroke-linejoin: round }
    iframe {
      bottom: 92px; width: 388px; height: min(660px, 100dvh - 112px); border-radius: 16px;
      box-shadow: 0 0 0 1px #8883, 0 18px 56px #0004
    }
    @media (max-width: 520px), (max-height: 480px) {
      iframe { inset: 0; width: 100%; height: 100dvh; border-radius: 0 }
      button[aria-expanded="true"] { display: none }
    }
    @media (prefers-reduced-motion: no-preference) { iframe { animation: rise 180ms ease-out } }
    @media print { button, iframe { display: none } }
    @keyframes rise { from { opacity: 0; translate: 0 12px } }`);

  const frame = Object.assign(document.createElement("iframe"), { src: url.href, title: "Support chat", hidden: true });
  // The launcher waits for the chat, so a site that is not allowed shows nothing.
  const launcher = Object.assign(document.createElement("button"), { type: "button", hidden: true });
  const icon = launcher.appendChild(document.createElementNS("http://www.w3.org/2000/svg", "svg"));
  const shape = icon.appendChild(document.createElementNS("http://www.w3.org/2000/svg", "path"));
  icon.setAttribute("viewBox", "0 0 24 24");
  icon.ariaHidden = "true";

  let open = false;
  let unread = 0;

  /** @param {import("./chat/host.js").Command} command */
  const tell = (command) => frame.contentWindow?.postMessage(command, url.origin);

  const identify = () => tell({ type: "identify", identity, theme });

  function draw() {
    launcher.hidden = !ready;
    frame.hidden = !ready || !open;
    launcher.ariaExpanded = String(open);
    launcher.ariaLabel = open ? "Close the chat" : `Chat with us${unread ? `, ${unread} unread` : ""}`;
    if (unread) launcher.dataset.unread = String(unread);
    else delete launcher.dataset.unread;
    shape.setAttribute(
      "d",
      open ? "m6 9 6 6 6-6" : "M21 11.5a8.5 8.5 0 0 1-12.4 7.6L3 21l1.9-5.6A8.5 8.5 0 1 1 21 11.5z",
    );
  }

  /** @param {boolean} wanted */
  function setOpen(wanted) {
    open = wanted;
    if (open) unread = 0;
    draw();
    if (open && ready) {
      frame.focus();
      tell({ type: "show" });
    }
  }

  frame.addEventListener("load", identify);
  launcher.addEventListener("click", () => setOpen(!open));
  addEventListener("message", ({ source, origin, data }) => {
    if (source !== frame.contentWindow || origin !== url.origin) return;
    if (data === "ready" && !ready) {
      ready = true;
      identify(); // it may have changed while the chat was answering
      setOpen(open);
      for (const text of early.splice(0)) tell({ type: "ask", text });
    } else if (data === "close") {
      setOpen(false);
      launcher.focus();
    } else if (data === "reply" && !open) {
      unread++;
      draw();
    } else if (data === "identity-refused") {
      dispatchEvent(new Event("sahayak:identity-refused"));
    }
  });

  const Sahayak = {
    open: () => setOpen(true),
    close: () => setOpen(false),
    /** @param {string | null} token The signed-in customer's, or null once they have signed out. */
    identify(token) {
      identity = token ?? "";
      if (ready) identify();
    },
    /** @param {string} text Sent as the customer's own message. */
    ask(text) {
      setOpen(true);
      if (ready) tell({ type: "ask", text });
      else early.push(text);
    },
  };

  function mount() {
    const root = document.body.appendChild(document.createElement("sahayak-chat")).attachShadow({ mode: "open" });
    root.adoptedStyleSheets = [styles];
    root.append(frame, launcher);
  }

  if (document.body) mount();
  else addEventListener("DOMContentLoaded", mount);
  Object.assign(window, { Sahayak });
  dispatchEvent(new Event("sahayak:ready"));
})();
