import { h } from "../lib/dom.js";
import { button } from "./button.js";
import { toast } from "./toast.js";

/**
 * Shows a snippet or a secret, with a button that copies it.
 * @param {string} text
 */
export function copyable(text) {
  const code = h("pre", text);
  async function copy() {
    getSelection()?.selectAllChildren(code);
    // Browsers offer the clipboard only over HTTPS and on localhost.
    if (!isSecureContext) return toast("Selected. Press Ctrl+C to copy it.");
    await navigator.clipboard.writeText(text);
    toast("Copied");
  }
  return h("div.copyable", code, button("Copy", { icon: "copy", small: true, onClick: copy }));
}

/** @param {unknown} value */
export const jsonBlock = (value) => h("pre.json", { tabindex: 0 }, JSON.stringify(value, null, 2));
