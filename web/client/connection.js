/** @import { CallOptions, ConnectionOptions, Query } from "./types.js" */
import { ApiError, lost, unreadable } from "./error.js";
import { backoff, deadline, pause } from "./time.js";

/**
 * @param {string} path
 * @param {Query} [query]
 */
export function withQuery(path, query = {}) {
  const given = Object.entries(query).filter(([, value]) => value != null && value !== "");
  const text = new URLSearchParams(given.map(([name, value]) => [name, String(value)]));
  return given.length ? `${path}${path.includes("?") ? "&" : "?"}${text}` : path;
}

/** @param {string} text */
function parse(text) {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Makes requests to one server. Its fields are private, so that logging it shows no key. */
export class Connection {
  #url;
  #key;
  #options;

  /** @param {ConnectionOptions} options */
  constructor({ url, key = "", ...options }) {
    if (!/^https?:\/\/[^/@?#]+(\/[^?#]*)?$/.test(url)) throw new TypeError("url: must be like https://host/");
    this.#url = url.replace(/\/$/, "");
    this.#key = key.trim();
    this.#options = options;
    // fetch would quote it in its own error.
    if (/[^ -~]/.test(this.#key)) throw new TypeError("key: must be printable ASCII");
  }

  /**
   * Makes one request, and throws unless it succeeds.
   * @param {string} method
   * @param {string} path
   * @param {CallOptions} [options]
   */
  async send(method, path, { query, body, headers, signal } = {}) {
    if (!path.startsWith("/")) throw new TypeError("path: must start with /");
    const isJson = body !== undefined && !(body instanceof Blob);
    const request = new Request(this.#url + withQuery(path, query), {
      method,
      redirect: "manual",
      body: isJson ? JSON.stringify(body) : body,
      headers: {
        ...(this.#key && { Authorization: `Bearer ${this.#key}` }),
        ...(isJson && { "Content-Type": "application/json" }),
        ...headers,
      },
    });
    const response = await fetch(request, { signal }).catch(lost(signal));
    if (response.ok) return response;

    const { status } = response;
    const text = await response.text().catch(lost(signal));
    const reply = parse(this.#key ? text.replaceAll(this.#key, "(hidden)") : text);
    const problem = { code: "unavailable", message: `The server answered with status ${status}.`, ...reply?.error };
    throw new ApiError(status, problem, { body: reply, retryAfter: Number(response.headers.get("Retry-After")) || 0 });
  }

  /**
   * Makes a request and reads its JSON, repeating it if that is safe.
   * @template [T=unknown]
   * @param {string} method
   * @param {string} path
   * @param {CallOptions} [options]
   * @returns {Promise<T>}
   */
  async json(method, path, options = {}) {
    const { attempts = 3, timeout = 30_000, onConnection } = this.#options;
    for (let attempt = 1; ; attempt++) {
      const limit = deadline(options.timeout ?? timeout, options.signal);
      let wait;
      try {
        const response = await this.send(method, path, { ...options, signal: limit.signal });
        const reply = parse(await response.text().catch(lost(limit.signal)));
        if (reply === undefined && response.status !== 204) throw unreadable();
        onConnection?.(true);
        return reply;
      } catch (error) {
        if (!(error instanceof ApiError)) throw error;
        onConnection?.(!error.transient);
        if (!error.transient || !(options.repeat ?? method === "GET") || attempt >= attempts) throw error;
        wait = backoff(attempt, error.retryAfter);
      } finally {
        limit.end();
      }
      await pause(wait, options.signal);
    }
  }
}
