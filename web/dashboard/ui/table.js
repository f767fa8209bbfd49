/** @import { Child } from "../lib/dom.js" */
/** @import { List } from "../lib/types.js" */
import { isAbort } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { button } from "./button.js";
import { failure, loading } from "./content.js";
import { toastError } from "./toast.js";

/** How long a page that has something to show may go on filling, in milliseconds. */
const fillingTime = 1000;

/**
 * @template T
 * @typedef {object} Column
 * @property {string} title May be blank, for a column of buttons.
 * @property {(item: T) => Child} cell
 * @property {"main" | "number" | "actions"} [kind] The main column takes the spare width, and heads the row on a phone.
 */

/**
 * @template T
 * @typedef {object} TableOptions
 * @property {string} label
 * @property {Column<T>[]} columns
 * @property {(item: T) => unknown} [onOpen] Makes each row open on a click, and its main cell a button.
 */

/**
 * Returns a table whose rows become stacked cards on a phone.
 * @template T
 * @param {TableOptions<T>} options
 * @param {T[]} items
 */
export function table(options, items) {
  const headings = options.columns.map(({ title, kind }) => h("th", { scope: "col", class: kind }, title));
  const rows = items.map((item) => tableRow(options, item));
  return h("div.table", h("table", { "aria-label": options.label }, h("thead", h("tr", headings)), h("tbody", rows)));
}

/**
 * Returns a table that fetches a page at a time. Call refresh to load it, and again when a filter changes.
 * @template T
 * @param {TableOptions<T> & { load: (cursor: string) => Promise<List<T>>, empty: () => Child, pageSize?: number }} options
 */
export function pagedTable(options) {
  const element = h("div.paged", loading());
  /** @type {T[]} */
  let items = [];
  /** @type {string | null} */
  let next = null;
  let latest = 0;
  let readOn = false;

  const more = button("Show more", { onClick: () => fetchPage(next ?? "") });
  const footer = h("div.table-more", more);

  function draw() {
    footer.hidden = next == null;
    fill(element, items.length ? table(options, items) : options.empty(), footer);
  }

  /**
   * Reads on past a search's short pages, and past its empty ones for as long as it takes.
   * @param {string} cursor
   * @param {number} ticket
   */
  async function gather(cursor, ticket) {
    const until = Date.now() + fillingTime;
    const found = await options.load(cursor);
    const isShort = () => found.items.length < (options.pageSize ?? 0) && Date.now() < until;
    while (found.nextCursor && ticket === latest && (!found.items.length || isShort())) {
      const page = await options.load(found.nextCursor);
      [found.items, found.nextCursor] = [[...found.items, ...page.items], page.nextCursor];
    }
    return found;
  }

  /** @param {string} cursor */
  async function fetchPage(cursor) {
    const ticket = ++latest;
    const slow = setTimeout(() => !cursor && ticket === latest && fill(element, loading()), fillingTime);
    const page = await gather(cursor, ticket).finally(() => clearTimeout(slow));
    if (ticket !== latest) return;
    items = cursor ? [...items, ...page.items] : page.items;
    next = page.nextCursor;
    readOn = Boolean(cursor);
    draw();
    if (cursor) more.focus({ preventScroll: true });
  }

  /** @returns {Promise<void>} */
  const refresh = () =>
    fetchPage("").catch((error) => {
      if (!isAbort(error)) fill(element, failure(error, refresh));
    });

  /**
   * Puts new items on top, leaving the other rows and the focus alone.
   * @param {T[]} fresh
   */
  function prepend(fresh) {
    items = [...fresh, ...items];
    const body = element.querySelector("tbody");
    if (body) body.prepend(...fresh.map((item) => tableRow(options, item)));
    else draw();
  }

  /** Loads the first page again and shows it if it has changed, unless the user has read on past it. */
  async function catchUp() {
    if (readOn) return;
    const ticket = latest;
    const page = await gather("", ticket);
    if (ticket !== latest || JSON.stringify(page.items) === JSON.stringify(items)) return;
    [items, next] = [page.items, page.nextCursor];
    draw();
  }
  return { element, refresh, catchUp, prepend, items: () => items };
}

/**
 * @template T
 * @param {TableOptions<T>} options
 * @param {T} item
 */
function tableRow({ columns, onOpen }, item) {
  const cells = columns.map(({ title, cell, kind }) =>
    h(
      "td",
      { class: kind, "data-title": title },
      onOpen && kind === "main" ? h("button.row-opener", { type: "button" }, cell(item)) : cell(item),
    ),
  );
  /** @param {MouseEvent} event */
  async function open({ target }) {
    if (target instanceof Element && !target.closest("a, label, button:not(.row-opener)")) await onOpen?.(item);
  }
  return h("tr", onOpen && { class: "opens", onclick: (event) => open(event).catch(toastError) }, cells);
}
