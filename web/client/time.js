import { ApiError } from "./error.js";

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
