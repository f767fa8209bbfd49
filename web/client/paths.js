/** @import { Connection } from "./connection.js" */
/** @import { CallOptions, Page } from "./types.js" */

/**
 * A template tag that keeps each value within its path segment: path`/api/intents/${name}`.
 * @param {TemplateStringsArray} parts
 * @param {...(string | number)} values
 */
export const path = (parts, ...values) => String.raw(parts, ...values.map(segment));

/** @param {string | number} value */
function segment(value) {
  // These would name another path, and a URL parser undoes any escaping of dots.
  if (["", ".", ".."].includes(String(value ?? ""))) throw new TypeError(`path: "${value}" cannot be part of a path`);
  return encodeURIComponent(value);
}

/**
 * Yields the items of a list, fetching each page when it is needed.
 * @template [T=unknown]
 * @param {Connection} connection
 * @param {string} url
 * @param {CallOptions} [options]
 * @returns {AsyncGenerator<T, void>}
 */
export async function* list(connection, url, options = {}) {
  let cursor = options.query?.cursor;
  do {
    /** @type {Page<T>} */
    const page = await connection.json("GET", url, { ...options, query: { ...options.query, cursor } });
    yield* page.items;
    cursor = page.nextCursor;
  } while (cursor);
}
