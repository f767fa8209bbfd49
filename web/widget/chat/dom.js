/**
 * Finds an element that the page is known to have.
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 */
export function find(selector, type) {
  const found = document.querySelector(selector);
  if (found instanceof type) return found;
  throw new Error(`The page has no ${selector}.`);
}

/**
 * Makes an element. Strings among its children stay text.
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Partial<HTMLElementTagNameMap[K]>} properties
 * @param {...(Node | string)} children
 */
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * Splits text into plain stretches and web links. A sentence's closing punctuation is no part of a link.
 * @param {string} text
 */
export const withLinks = (text) =>
  text
    .split(/(https?:\/\/[^\s<>"]*[^\s<>".,;:!?'()।])/)
    .map((part, i) =>
      i % 2 ? element("a", { href: part, target: "_blank", rel: "noopener noreferrer" }, part) : part,
    );

/**
 * Lets a screen reader pick its voice, and the browser its font.
 * @param {string} text
 */
export const languageOf = (text) => (/\p{Script=Devanagari}/u.test(text) ? "hi" : "en");
