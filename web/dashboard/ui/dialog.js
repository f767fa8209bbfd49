/** @import { Child } from "../lib/dom.js" */
import { fill, h, uniqueId } from "../lib/dom.js";
import { button } from "./button.js";

/**
 * @typedef {object} DialogOptions
 * @property {string} title
 * @property {Child} [subtitle]
 * @property {(close: () => void) => Child} content
 * @property {boolean} [wide]
 * @property {() => void} [onClose] Not called when the user leaves the page.
 */

/**
 * Opens a modal dialog in the middle of the window.
 * @param {DialogOptions} options
 */
export const openDialog = (options) => open("dialog", options);

/**
 * Opens a modal panel at the side of the window.
 * @param {DialogOptions} options
 */
export const openDrawer = (options) => open("drawer", options);

/** Removes every dialog, as the page that opened them goes. */
export function removeDialogs() {
  for (const dialog of document.querySelectorAll("body > dialog")) dialog.remove();
}

/**
 * Asks before something that is hard to undo.
 * @param {{ title: string, text: Child, action: string, kind?: "danger" | "primary" }} question
 * @returns {Promise<boolean>}
 */
export function confirm({ title, text, action, kind = "danger" }) {
  return new Promise((answer) =>
    openDialog({
      title,
      onClose: () => answer(false),
      content(close) {
        const agree = () => {
          answer(true);
          close();
        };
        return [
          h("p.soft", text),
          h("div.form-actions", button("Cancel", { onClick: close }), button(action, { kind, onClick: agree })),
        ];
      },
    }),
  );
}

/**
 * @param {string} shape
 * @param {DialogOptions} options
 */
function open(shape, { title, subtitle, content, wide, onClose }) {
  const id = uniqueId();
  const body = h("div.dialog-body");
  const close = () => dialog.close();
  const dialog = h(
    "dialog",
    { class: wide ? `${shape} wide` : shape, "aria-labelledby": id },
    h(
      "header",
      h("div", h("h2", { id }, title), subtitle ? h("p.muted", subtitle) : null),
      button("Close", { icon: "close", iconOnly: true, kind: "quiet", onClick: dismiss }),
    ),
    body,
  );

  async function dismiss() {
    const question = { title: "Discard your changes?", text: "What you typed has not been saved.", action: "Discard" };
    if (!dialog.querySelector("form[data-unsaved]") || (await confirm(question))) close();
  }
  dialog.addEventListener("cancel", (event) => {
    if (event.target !== dialog) return; // a file picker's cancel bubbles
    event.preventDefault();
    dismiss();
  });
  dialog.addEventListener("mousedown", (event) => event.target === dialog && dismiss());
  dialog.addEventListener("close", () => {
    dialog.remove();
    onClose?.();
  });

  fill(body, content(close));
  document.body.append(dialog);
  dialog.showModal();
  return { close, body };
}
