/** @import { User } from "../lib/types.js" */
import { agentEvents, allAgents, currentAgent } from "../lib/agents.js";
import { withQuery } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { navigate } from "../lib/router.js";
import { can } from "../lib/session.js";
import { routes } from "../routes.js";
import { button } from "../ui/button.js";
import { icon } from "../ui/icons.js";
import { menu, menuItem } from "../ui/menu.js";
import { brand } from "./brand.js";
import { userMenu } from "./user-menu.js";

/**
 * Returns the navigation. On a phone it is a popover behind a button in the top bar.
 * @param {User} user
 */
export function sidebar(user) {
  const groups = Map.groupBy(
    routes.filter(({ scope }) => can(scope)),
    ({ group }) => group,
  );
  const nav = h(
    "nav",
    { "aria-label": "Main" },
    [...groups].map(([group, members]) => [
      h("p.eyebrow", group),
      members.map((route) => h("a", { href: `/${route.name}` }, icon(route.icon), route.title, route.counter?.())),
    ]),
  );
  const panel = h("aside.sidebar", brand(), agentSwitcher(), nav, userMenu(user));
  const opener = button("Menu", { icon: "menu", iconOnly: true, kind: "quiet" });
  opener.popoverTargetElement = panel;

  const narrow = matchMedia("(width < 56rem)");
  const adapt = () => (panel.popover = narrow.matches ? "auto" : null);
  narrow.addEventListener("change", adapt);
  adapt();

  /** @param {string} name */
  function markCurrent(name) {
    for (const link of nav.querySelectorAll("a")) link.ariaCurrent = link.pathname === `/${name}` ? "page" : null;
    if (panel.popover) panel.togglePopover(false);
  }
  return { elements: [h("header.top-bar", opener, brand(), agentSwitcher()), panel], markCurrent };
}

function agentSwitcher() {
  const element = h("div.agent-switcher");
  function draw() {
    const current = currentAgent();
    if (!current) return fill(element);
    const trigger = h(
      "button.picker",
      h("span", h("small", "Agent"), h("strong.truncate", current.name)),
      icon("down"),
    );
    const items = allAgents().map(({ id, name }) =>
      menuItem(name, id === current.id ? "check" : "lamp", () => switchTo(id)),
    );
    fill(element, menu(trigger, items));
  }
  agentEvents.addEventListener("change", draw);
  draw();
  return element;
}

/**
 * Stays in the same section, but leaves behind whatever belonged to the last agent.
 * @param {string} agentId
 */
function switchTo(agentId) {
  const [, section, openAgent] = location.pathname.split("/");
  return navigate(section === "agents" && openAgent ? `/agents/${agentId}` : withQuery(`/${section}`, { agentId }));
}
