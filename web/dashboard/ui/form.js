/** @import { Child } from "../lib/dom.js" */
import { ApiError, isAbort } from "../lib/api.js";
import { fill, h, uniqueId } from "../lib/dom.js";
import { explain } from "../lib/format.js";
import { button, whileBusy } from "./button.js";
import { notice } from "./content.js";

/**
 * @typedef {object} FormOptions
 * @property {string} submit The button's label.
 * @property {() => unknown} onSubmit What it throws is shown beside the field that it names. Nothing typed is lost.
 * @property {() => unknown} [onCancel] Adds a Cancel button.
 * @property {Child} [extra] Further buttons, at the other end of the row.
 * @property {boolean} [guarded] Asks before unsaved changes are left behind.
 * @property {boolean} [readOnly] For a role that may look but not change.
 */

/**
 * @param {FormOptions} options
 * @param {...Child} content
 */
export function form({ submit, onSubmit, onCancel, extra, guarded, readOnly }, ...content) {
  const save = button(submit, { kind: "primary", submit: true });
  const summary = h("div.form-summary");
  const actions = h(
    "div.form-actions",
    h("div.row", extra),
    guarded && h("span.unsaved", "Unsaved changes"),
    onCancel && button("Cancel", { onClick: onCancel }),
    save,
  );
  const element = h(
    "form.form",
    h("fieldset.stack", { disabled: readOnly }, ...content),
    summary,
    !readOnly && actions,
  );

  async function attempt() {
    clearErrors(element);
    fill(summary);
    // onSubmit may well leave the page, and must not be asked whether it means to.
    const wasUnsaved = element.hasAttribute("data-unsaved");
    element.removeAttribute("data-unsaved");
    try {
      await onSubmit();
    } catch (error) {
      element.toggleAttribute("data-unsaved", wasUnsaved);
      if (isAbort(error) || showBesideField(element, error)) return;
      fill(summary, notice("bad", explain(error)));
      summary.scrollIntoView({ block: "center" });
    }
  }
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    whileBusy(save, attempt);
  });
  element.addEventListener("input", ({ target }) => {
    if (!(target instanceof Element) || target.matches("[type=search]")) return;
    element.toggleAttribute("data-unsaved", Boolean(guarded));
    clearErrors(target.closest("[data-field]"));
  });
  return element;
}

/**
 * Returns an error that a form shows beside the named field, as it does the API's.
 * @param {string} field
 * @param {string} message
 */
export const invalid = (field, message) => new ApiError(400, { code: "invalid", field, message });

/** @param {Element | null} within */
function clearErrors(within) {
  for (const message of within?.querySelectorAll(".field-error") ?? []) message.remove();
  for (const control of within?.querySelectorAll("[aria-invalid]") ?? []) control.ariaInvalid = null;
}

/**
 * Looks for the field that an error names or else for what holds it: source.request.url, then source.request.
 * rules[2].when is looked for in that row. Without an index, a name that several rows share leaves it to their holder.
 * @param {HTMLFormElement} within
 * @param {unknown} error
 */
function showBesideField(within, error) {
  if (!(error instanceof ApiError)) return false;
  for (const selector of selectors(error.field)) {
    const named = within.querySelectorAll(selector);
    const [field, another] = [...named].filter((candidate) => !candidate.closest("[hidden]"));
    if (!field || another) continue;

    const id = uniqueId();
    field.append(h("p.field-error", { id, role: "alert" }, explain(error, error.field)));
    field.closest("details")?.setAttribute("open", "");
    const control = field.querySelector("input, textarea, select");
    // In a group of controls, nothing says which one is wrong.
    if (field.matches("div.field")) {
      control?.setAttribute("aria-invalid", "true");
      control?.setAttribute("aria-errormessage", id);
    }
    if (control instanceof HTMLElement) control.focus({ preventScroll: true });
    field.lastElementChild?.scrollIntoView({ block: "center" });
    return true;
  }
  return false;
}

/**
 * Yields where a field's error may be shown, best first.
 * @param {string} field
 */
function* selectors(field) {
  /** @param {string} name */
  const named = (name) => `[data-field="${CSS.escape(name)}"]`;
  const [, list, index, inner] = /^(.+?)\[(\d+)\]\.(\w+)/.exec(field) ?? [];
  if (list) yield `${named(list)} > .repeater > :nth-child(${Number(index) + 1}) ${named(inner)}`;
  for (const parts = field.split(/[.[]/); parts[0]; parts.pop()) yield named(parts.join("."));
}
