// Finds things by the words that a person sees. Each finder throws until it succeeds.
/* exported text, noText, control, value, filePicker, focusedField, chosenOption */

/** @typedef {HTMLElement & Partial<Pick<HTMLInputElement, "labels" | "disabled" | "value">>} Control */

/** @param {string | null | undefined} words */
const tidy = (words) => (words ?? "").replace(/\s+/g, " ").trim();
const shown = () => tidy(document.body.innerText);

/** @type {(cause: string) => never} */
const fail = (cause) => {
  throw `${cause}. The page reads: ${shown()}`;
};

/**
 * Lists what matches, in open shadow roots too. A dialog hides whatever is behind it.
 * @type {(selector: string, root?: ParentNode) => Element[]}
 */
const all = (selector, root = [...document.querySelectorAll("dialog:modal")].at(-1) ?? document) =>
  [...root.querySelectorAll("*")].flatMap((element) => [
    ...(element.matches(selector) ? [element] : []),
    ...(element.shadowRoot ? all(selector, element.shadowRoot) : []),
  ]);

/** @type {(selector: string, name: string) => Control} */
const named = (selector, name) => {
  /** @param {Control} element */
  const nameOf = (element) => tidy(element.ariaLabel ?? element.labels?.[0]?.textContent ?? element.innerText);
  const visible = /** @type {Control[]} */ (all(selector)).filter((element) => element.checkVisibility());
  return (
    visible.find((element) => nameOf(element) === name) ??
    visible.find((element) => nameOf(element).includes(name)) ??
    fail("nothing has that name")
  );
};

/** @param {string} words */
const text = (words) => shown().includes(tidy(words)) || fail("it is not shown");
/** @param {string} words */
const noText = (words) => !shown().includes(tidy(words)) || fail("it is still shown");

/** @param {string} name */
const control = (name) => {
  const element = named("button, a, label, summary", name);
  if (element.disabled || element.ariaBusy) fail("it is disabled or busy");
  const isOnTop = () => {
    const { x, y, width, height } = element.getClientRects()[0];
    const root = /** @type {Document | ShadowRoot} */ (element.getRootNode());
    return element.contains(root.elementFromPoint(x + width / 2, y + height / 2));
  };
  if (!isOnTop()) element.scrollIntoView({ block: "center" });
  return isOnTop() ? element : fail("something covers it");
};

/** @param {string} label */
const field = (label) => named("input, textarea, select", label);
/** @type {(label: string, wanted: string) => boolean} */
const value = (label, wanted) => field(label).value === wanted || fail(`it holds "${field(label).value}"`);
const filePicker = () => all("input[type=file]")[0] ?? fail("there is no file picker");

/** @param {string} label */
const focusedField = (label) => {
  const element = /** @type {HTMLInputElement} */ (field(label));
  element.focus();
  element.select();
  return element.matches(":focus") || fail("it does not take the focus");
};

/** @type {(label: string, name: string) => void} */
const chosenOption = (label, name) => {
  const select = /** @type {HTMLSelectElement} */ (field(label));
  const option = [...select.options].find(({ text }) => text === name) ?? fail("there is no such option");
  option.selected = true;
  for (const type of ["input", "change"]) select.dispatchEvent(new Event(type, { bubbles: true }));
};
