/** @import { ErrorDetail, List } from "./types.js" */
import { h } from "./dom.js";

/** @typedef {Record<string, string | number | boolean | null | undefined>} Query Blank values are left out. */
/** @typedef {{ query?: Query, body?: unknown, headers?: Record<string, string>, signal?: AbortSignal }} Options */

/** What the session lends to every call. */
export const connection = { csrfToken: "", onSignedOut() {} };

/** A refusal by the API or, with status 0, a failure to reach it. */
export class ApiError extends Error {
  /**
   * @param {number} status
   * @param {{ code: string, message: string, field?: string, details?: ErrorDetail[] }} cause
   */
  constructor(status, { code, message, field = "", details = [] }) {
    super(message);
    this.status = status;
    this.code = code;
    this.field = field;
    this.details = details;
  }
}

/**
 * Reports whether a call failed only because the user left the page.
 * @param {unknown} error
 */
export const isAbort = (error) => error instanceof DOMException && error.name === "AbortError";

/**
 * @param {string} path
 * @param {Query} [query]
 */
export function withQuery(path, query = {}) {
  const given = Object.entries(query).filter(([, value]) => value != null && value !== "");
  return given.length ? `${path}?${new URLSearchParams(given.map(([name, value]) => [name, String(value)]))}` : path;
}

/**
 * A template tag that keeps each value within its path segment: path`/api/intents/${name}`.
 * @param {TemplateStringsArray} parts
 * @param {...(string | number)} values
 */
export const path = (parts, ...values) => String.raw(parts, ...values.map(encodeURIComponent));

/**
 * Makes a call, and throws an ApiError unless it succeeds. A Blob is sent as it is, any other body as JSON.
 * @param {string} method
 * @param {string} url
 * @param {Options} [options]
 */
export async function send(method, url, { query, body, headers, signal } = {}) {
  const isJson = body !== undefined && !(body instanceof Blob);
  const response = await fetch(withQuery(url, query), {
    method,
    signal,
    body: isJson ? JSON.stringify(body) : body,
    headers: {
      "X-CSRF-Token": connection.csrfToken,
      ...(isJson && { "Content-Type": "application/json" }),
      ...headers,
    },
  }).catch((error) => {
    const message = "The server cannot be reached. Check your connection and try again.";
    throw isAbort(error) ? error : new ApiError(0, { code: "offline", message });
  });
  if (response.ok) return response;

  // A proxy's error page is not JSON.
  const problem = await response.json().catch(() => null);
  const cause = problem?.error ?? {
    code: "unavailable",
    message: `The server answered with status ${response.status}.`,
  };
  if (response.status === 401 && !cause.field) connection.onSignedOut();
  throw new ApiError(response.status, cause);
}

/**
 * @param {string} method
 * @returns {<T = void>(url: string, options?: Options) => Promise<T>}
 */
const caller = (method) => async (url, options) => {
  const response = await send(method, url, options);
  return response.status === 204 ? undefined : response.json();
};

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
  for (let cursor = /** @type {string | null} */ (""); cursor != null;) {
    /** @type {List<T>} */
    const page = await api.get(url, { ...options, query: { ...options.query, limit: 1000, cursor } });
    items.push(...page.items);
    cursor = page.nextCursor;
  }
  return items;
}

/**
 * Saves a file from the API. A plain link would not do, since it cannot carry the CSRF token.
 * @param {string} url
 * @param {Options} [options]
 */
export async function download(url, options) {
  const response = await send("GET", url, options);
  const name = /filename="([^"]+)"/.exec(response.headers.get("Content-Disposition") ?? "")?.[1] ?? "export";
  saveFile(name, await response.blob());
}

/**
 * @param {string} name
 * @param {Blob} content
 */
export function saveFile(name, content) {
  const href = URL.createObjectURL(content);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
