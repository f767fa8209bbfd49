/** @import { Child } from "../lib/dom.js" */
/** @import { Page, Visit } from "../lib/router.js" */
/** @import { User } from "../lib/types.js" */
/** @import { Route } from "../routes.js" */
import { currentAgent, selectAgent } from "../lib/agents.js";
import { fill, h } from "../lib/dom.js";
import { navigate, reload } from "../lib/router.js";
import { can } from "../lib/session.js";
import { routes } from "../routes.js";
import { linkButton } from "../ui/button.js";
import { emptyState, failure, loading } from "../ui/content.js";
import { removeDialogs } from "../ui/dialog.js";
import { sidebar } from "./sidebar.js";

/** How long the last page stays while the next one loads, in milliseconds. */
const patience = 200;

/**
 * Returns what surrounds every page, and the function that shows a page in it.
 * @param {User} user
 */
export function frame(user) {
  const main = h("main", { id: "main", tabindex: -1 });
  const side = sidebar(user);
  const element = h("div.frame", h("a.skip-link", { href: "#main" }, "Skip to content"), side.elements, main);
  let shownPath = "";

  /** @param {Visit} visit */
  async function show(visit) {
    if (!visit.name) return navigate(`/${routes[0].name}`, { replace: true });
    if (visit.query.agentId) selectAgent(visit.query.agentId);
    const route = routes.find(({ name }) => name === visit.name);
    const [isFirst, isReload, scrolled] = [!shownPath, shownPath === location.pathname, scrollY];
    shownPath = location.pathname;
    document.title = `${route?.title ?? "Not found"} · Sahayak`;
    side.markCurrent(visit.name);
    removeDialogs();

    const slow = setTimeout(() => visit.signal.aborted || fill(main, loading()), patience);
    const content = await render(route, visit).catch((error) => failure(error, reload));
    clearTimeout(slow);
    if (visit.signal.aborted) return;
    main.dataset.page = visit.name;
    fill(main, content);
    scrollTo(0, isReload ? scrolled : 0);
    if (!isReload) main.querySelector(".tabs [aria-current]")?.scrollIntoView({ block: "nearest", inline: "center" });
    const start = main.querySelector("[autofocus]") ?? (isFirst ? null : main);
    if (start instanceof HTMLElement) start.focus({ preventScroll: true });
  }
  return { element, show };
}

/**
 * @param {Route | undefined} route
 * @param {Visit} visit
 * @returns {Promise<Child>}
 */
async function render(route, visit) {
  const agent = currentAgent();
  if (!route) return emptyState({ icon: "search", title: "There is no such page", text: "Check the address." });
  if (!can(route.scope)) {
    return emptyState({
      icon: "lock",
      title: "Your role does not include this page",
      text: "An admin can change your role.",
    });
  }
  if (route.needsAgent && !agent) {
    const actions = linkButton("Go to agents", "/agents", { kind: "primary" });
    return emptyState({
      icon: "lamp",
      title: "There is no agent yet",
      text: "This page works on one agent at a time.",
      actions,
    });
  }
  /** @type {{ render: (page: Page) => Child | Promise<Child> }} */
  const module = await import(`../pages/${route.name}/index.js`);
  return module.render(/** @type {Page} */ ({ ...visit, agent }));
}
