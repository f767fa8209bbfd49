/** @import { IconName } from "./icons.js" */
import { h } from "../lib/dom.js";
import { icon } from "./icons.js";
import { toastError } from "./toast.js";

/**
 * @typedef {object} ButtonOptions
 * @property {"primary" | "quiet" | "danger"} [kind]
 * @property {IconName} [icon]
 * @property {boolean} [iconOnly] The label is only a tooltip and the accessible name.
 * @property {boolean} [small]
 */

/**
 * Returns a button that is busy while its action runs, and shows the action's error as a toast.
 * @param {string} label
 * @param {ButtonOptions & { onClick?: () => unknown, submit?: boolean }} [options]
 */
export function button(label, { onClick, submit, ...look } = {}) {
  const element = h("button.button", { type: submit ? "submit" : "button", ...props(label, look) }, face(label, look));
  if (onClick) element.addEventListener("click", () => whileBusy(element, onClick).catch(toastError));
  return element;
}

/**
 * Returns a link that looks like a button.
 * @param {string} label
 * @param {string} href
 * @param {ButtonOptions & { newTab?: boolean }} [options]
 */
export const linkButton = (label, href, { newTab, ...look } = {}) =>
  h("a.button", { href, target: newTab && "_blank", ...props(label, look) }, face(label, look));

/**
 * Runs an action unless the control is still busy with the last. The control is not disabled, which would take its focus.
 * @param {HTMLElement} control
 * @param {() => unknown} action
 */
export async function whileBusy(control, action) {
  if (control.ariaBusy) return;
  control.ariaBusy = "true";
  try {
    await action();
  } finally {
    control.ariaBusy = null;
  }
}

/** @type {(label: string, look: ButtonOptions) => Record<string, unknown>} */
const props = (label, { kind, iconOnly, small }) => ({
  class: [kind, iconOnly && "icon-only", small && "small"].filter(Boolean).join(" "),
  "aria-label": iconOnly && label,
  title: iconOnly && label,
});

/** @param {string} label @param {ButtonOptions} look */
const face = (label, look) => [look.icon && icon(look.icon), !look.iconOnly && label];
