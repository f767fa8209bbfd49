/** @import { CallOptions, ConnectionOptions, Problem, Query } from "./types.js" */

/** A refusal by the API or, with status 0, the lack of an answer. */
export class ApiError extends Error {
  name = "ApiError";

  /**
   * @param {number} status
   * @param {Problem} problem
   * @param {{ body?: unknown, retryAfter?: number }} [reply] retryAfter is in seconds.
   */
  constructor(status, { code, message, field = "", details = [] }, { body, retryAfter = 0 } = {}) {
    super(message);
    this.status = status;
    this.code = code;
    this.field = field;
    this.details = details;
    this.body = body;
    this.retryAfter = retryAfter;
  }

  /** Whether the same call may succeed later. */
  get transient() {
    return [0, 408, 429, 502, 503, 504].includes(this.status);
  }
}

/**
 * Makes the handler for a failure of the network. It drops the cause, which may quote the request.
 * @param {AbortSignal} [signal]
 * @returns {(error: { cause?: { code?: string } }) => never}
 */
export const lost = (signal) => (error) => {
  signal?.throwIfAborted();
  const why = error.cause?.code ?? "check your connection";
  throw new ApiError(0, { code: "offline", message: `The server cannot be reached: ${why}.` });
};

export const unreadable = () => new ApiError(0, { code: "unreadable", message: "The reply is not Sahayak's." });

/**
 * Aborts with the signal, or after a time without a restart.
 * @param {number} milliseconds
 * @param {AbortSignal} [signal]
 */
export function deadline(milliseconds, signal) {
  const own = new AbortController();
  const expire = () => own.abort(new ApiError(0, { code: "timeout", message: `No answer in ${milliseconds} ms.` }));
  /** @type {ReturnType<typeof setTimeout>} */
  let timer;
  const restart = () => {
    clearTimeout(timer);
    if (milliseconds < 2 ** 31) timer = setTimeout(expire, milliseconds);
  };
  const end = () => {
    clearTimeout(timer);
    own.abort();
  };
  restart();
  return { signal: signal ? AbortSignal.any([signal, own.signal]) : own.signal, restart, end };
}

/**
 * Waits, until the signal aborts or a browser's network comes back.
 * @param {number} milliseconds
 * @param {AbortSignal} [signal]
 */
export async function pause(milliseconds, signal) {
  const limit = deadline(milliseconds, signal);
  await new Promise((resume) => {
    if (limit.signal.aborted) resume(null);
    limit.signal.onabort = resume;
    globalThis.addEventListener?.("online", resume, { signal: limit.signal });
  });
  limit.end();
}

/**
 * The pause after some failures in a row.
 * @param {number} failures
 * @param {number} [retryAfter] In seconds.
 */
export const backoff = (failures, retryAfter = 0) =>
  Math.max(Math.min(250 * 2 ** failures, 15_000), Math.min(retryAfter, 60) * 1000) * (1 + Math.random() / 2);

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
