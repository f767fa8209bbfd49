/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | (Leaf | (Leaf | Leaf[])[])[]} Child Strings become text. false, null and undefined are left out. */

/**
 * Attributes, listeners such as onclick, and style properties. An attribute that is false or missing is left out.
 * @typedef {{ [E in keyof HTMLElementEventMap as `on${E}`]?: (event: HTMLElementEventMap[E]) => unknown }
 *   & { style?: Record<string, string | number>, [attribute: string]: unknown }} Props
 */

/**
 * @template {string} S
 * @typedef {S extends `${infer Tag}.${string}` ? Tag : S} TagOf
 */

/**
 * Builds an element: `h("a.button", { href }, "Open")`. No string is ever parsed as HTML.
 * @template {string} S
 * @param {S} selector A tag and its classes.
 * @param {Props | Child} [props]
 * @param {...Child} children
 * @returns {HTMLElementTagNameMap[TagOf<S> & keyof HTMLElementTagNameMap]}
 */
export function h(selector, props, ...children) {
  const [tag, ...classes] = selector.split(".");
  return /** @type {never} */ (build(document.createElement(tag), classes, props, children));
}

/**
 * Is to SVG what h is to HTML.
 * @param {string} selector
 * @param {Props | Child} [props]
 * @param {...Child} children
 */
export function svg(selector, props, ...children) {
  const [tag, ...classes] = selector.split(".");
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), classes, props, children);
}

/**
 * Replaces an element's children.
 * @param {Element} parent
 * @param {...Child} children
 */
export function fill(parent, ...children) {
  const kept = children.flat(4).filter((child) => child != null && child !== false);
  parent.replaceChildren(...kept.map((child) => (child instanceof Node ? child : String(child))));
}

/**
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {string[]} classes
 * @param {Props | Child} props
 * @param {Child[]} children
 */
function build(element, classes, props, children) {
  const hasProps = props?.constructor === Object;
  for (const [name, value] of Object.entries(hasProps ? props : {})) {
    if (value == null || value === false) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "style") for (const property in value) element.style.setProperty(property, value[property]);
    else element.setAttribute(name, value === true && !name.startsWith("aria-") ? "" : value);
  }
  if (classes.length) element.classList.add(...classes);
  fill(element, !hasProps && /** @type {Child} */ (props), ...children);
  return element;
}

let lastId = 0;

/** Returns an id that no other element has. */
export const uniqueId = () => `e${++lastId}`;

/**
 * Loads a page's own styles: `await stylesheet(import.meta.resolve("./logs.css"))`.
 * @param {string} href
 */
export const stylesheet = (href) =>
  new Promise((done) => document.head.append(h("link", { rel: "stylesheet", href, onload: done, onerror: done })));

/**
 * Returns a function that calls action once its own calls have paused.
 * @param {() => unknown} action
 */
export function debounce(action, milliseconds = 250) {
  let timer = 0;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(action, milliseconds);
  };
}
