/** @import { Query } from "./api.js" */
import { ApiError, send } from "./api.js";

const firstPause = 1000;
const longestPause = 30_000;

/**
 * Follows a stream of server-sent events, reconnecting until the signal aborts or the API refuses for good.
 * EventSource would not do, since it cannot carry the CSRF token.
 * @template T
 * @param {string} url
 * @param {object} options
 * @param {AbortSignal} options.signal
 * @param {Query} [options.query]
 * @param {(data: T) => void} options.onEvent
 * @param {(live: boolean) => void} [options.onStatus] Told of each connection and each loss.
 */
export async function follow(url, { signal, query, onEvent, onStatus }) {
  /** @type {Record<string, string>} */
  const headers = {};
  for (let pause = firstPause; !signal.aborted; pause = Math.min(pause * 2, longestPause)) {
    try {
      const response = await send("GET", url, { signal, query, headers });
      onStatus?.(true);
      pause = firstPause;
      for await (const line of lines(response)) {
        if (line.startsWith("id: ")) headers["Last-Event-ID"] = line.slice(4);
        if (line.startsWith("data: ")) onEvent(JSON.parse(line.slice(6)));
      }
    } catch (error) {
      if (signal.aborted) return;
      onStatus?.(false);
      if (error instanceof ApiError && [400, 403, 404].includes(error.status)) return;
    }
    await new Promise((resume) => setTimeout(resume, pause));
  }
}

/** @param {Response} response */
async function* lines(response) {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = ""; reader;) {
    const { done, value } = await reader.read();
    if (done) return;
    const parts = (rest + value).split("\n");
    rest = parts.pop() ?? "";
    yield* parts;
  }
}
