/** @import { CallOptions as Options } from "../../client/types.js" */
import { ApiError, Connection } from "../../client/connection.js";
import { list } from "../../client/paths.js";
import { h } from "./dom.js";

export { withQuery } from "../../client/connection.js";
export { path } from "../../client/paths.js";
export { ApiError };

/** @typedef {import("../../client/types.js").Query} Query */

/** The client library's connection, with the signed-in user's session in place of a key. */
class SignedIn extends Connection {
  csrfToken = "";
  onSignedOut = () => {};

  /** @type {Connection["send"]} */
  async send(method, url, options) {
    try {
      const headers = { "X-CSRF-Token": this.csrfToken, ...options?.headers };
      return await super.send(method, url, { ...options, headers });
    } catch (error) {
      if (error instanceof ApiError && error.status === 401 && !error.field) this.onSignedOut();
      throw error;
    }
  }
}

// A person sees a failure at once, and decides how long to wait.
export const connection = new SignedIn({ url: location.origin, attempts: 1, timeout: Infinity });

/**
 * Reports whether a call failed only because the user left the page.
 * @param {unknown} error
 */
export const isAbort = (error) => error instanceof DOMException && error.name === "AbortError";

/**
 * @param {string} method
 * @returns {<T = void>(url: string, options?: Options) => Promise<T>}
 */
const caller = (method) => (url, options) => connection.json(method, url, options);

/** Calls that answer with JSON. The variable that takes the result gives its type. */
export const api = {
  get: caller("GET"),
  post: caller("POST"),
  put: caller("PUT"),
  patch: caller("PATCH"),
  delete: caller("DELETE"),
};

/**
 * Fetches every page of a list.
 * @template T
 * @param {string} url
 * @param {Options} [options]
 * @returns {Promise<T[]>}
 */
export async function listAll(url, options = {}) {
  const items = [];
  for await (const item of list(connection, url, { ...options, query: { ...options.query, limit: 1000 } })) {
    items.push(/** @type {T} */ (item));
  }
  return items;
}

/**
 * Saves a file from the API. A plain link would not do, since it cannot carry the CSRF token.
 * @param {string} url
 * @param {Options} [options]
 */
export async function download(url, options) {
  const response = await connection.send("GET", url, options);
  const name = /filename="([^"]+)"/.exec(response.headers.get("Content-Disposition") ?? "")?.[1] ?? "export";
  saveFile(name, await response.blob());
}

/**
 * Hands the browser a file to save.
 * @param {string} name
 * @param {Blob} content
 */
export function saveFile(name, content) {
  const href = URL.createObjectURL(content);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
