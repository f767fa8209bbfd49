/** @import { Child } from "../lib/dom.js" */
/** @import { IconName } from "./icons.js" */
import { h } from "../lib/dom.js";
import { button } from "./button.js";

/**
 * Makes a button open a small panel. The browser closes it on Escape or a click elsewhere.
 * @param {HTMLButtonElement} trigger
 * @param {...Child} items
 */
export function menu(trigger, ...items) {
  const panel = h("div.menu", { popover: "auto" }, ...items);
  trigger.popoverTargetElement = panel;
  panel.addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.closest(".menu-item")) panel.hidePopover();
  });
  panel.addEventListener("beforetoggle", () => {
    const { top, bottom, left, right } = trigger.getBoundingClientRect();
    const [opensUp, opensLeft] = [top > innerHeight * 0.6, left > innerWidth / 2];
    Object.assign(panel.style, {
      top: opensUp ? "auto" : `${bottom + 6}px`,
      bottom: opensUp ? `${innerHeight - top + 6}px` : "auto",
      left: opensLeft ? "auto" : `${left}px`,
      right: opensLeft ? `${document.documentElement.clientWidth - right}px` : "auto",
    });
  });
  return h("div.menu-anchor", trigger, panel);
}

/**
 * @param {string} label
 * @param {IconName} icon
 * @param {() => unknown} onClick
 */
export function menuItem(label, icon, onClick) {
  const item = button(label, { icon, onClick });
  item.className = "menu-item";
  return item;
}
