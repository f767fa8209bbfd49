// Finds things by the words that a person sees. Each finder throws until it succeeds.
/* exported text, noText, control, value, filePicker, focusedField, chosenOption */

const tidy = (words) => (words ?? "").replace(/\s+/g, " ").trim();
const shown = () => tidy(document.body.innerText);

const fail = (cause) => {
  throw `${cause}. The page reads: ${shown()}`;
};

/** Lists what matches, in open shadow roots too. A dialog hides whatever is behind it. */
const all = (selector, root = [...document.querySelectorAll("dialog:modal")].at(-1) ?? document) =>
  [...root.querySelectorAll("*")].flatMap((element) => [
    ...(element.matches(selector) ? [element] : []),
    ...(element.shadowRoot ? all(selector, element.shadowRoot) : []),
  ]);

const named = (selector, name) => {
  const nameOf = (element) => tidy(element.ariaLabel ?? element.labels?.[0]?.textContent ?? element.innerText);
  const visible = all(selector).filter((element) => element.checkVisibility());
  return (
    visible.find((element) => nameOf(element) === name) ??
    visible.find((element) => nameOf(element).includes(name)) ??
    fail("nothing has that name")
  );
};

const text = (words) => shown().includes(tidy(words)) || fail("it is not shown");
const noText = (words) => !shown().includes(tidy(words)) || fail("it is still shown");

const control = (name) => {
  const element = named("button, a, label, summary", name);
  if (element.disabled || element.ariaBusy) fail("it is disabled or busy");
  const isOnTop = () => {
    const { x, y, width, height } = element.getClientRects()[0];
    return element.contains(element.getRootNode().elementFromPoint(x + width / 2, y + height / 2));
  };
  if (!isOnTop()) element.scrollIntoView({ block: "center" });
  return isOnTop() ? element : fail("something covers it");
};

const field = (label) => named("input, textarea, select", label);
const value = (label, wanted) => field(label).value === wanted || fail(`it holds "${field(label).value}"`);
const filePicker = () => all("input[type=file]")[0] ?? fail("there is no file picker");

const focusedField = (label) => {
  const element = field(label);
  element.focus();
  element.select();
  return element.matches(":focus") || fail("it does not take the focus");
};

const chosenOption = (label, name) => {
  const select = field(label);
  const option = [...select.options].find(({ text }) => text === name) ?? fail("there is no such option");
  option.selected = true;
  for (const type of ["input", "change"]) select.dispatchEvent(new Event(type, { bubbles: true }));
};
