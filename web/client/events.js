/** @import { Connection } from "./connection.js" */
/** @import { FollowOptions } from "./types.js" */
import { ApiError, backoff, deadline, lost, pause, unreadable } from "./connection.js";

/** @param {ApiError} error */
const isRefusal = (error) => !error.transient && error.status < 500;

/**
 * Yields the JSON of server-sent events, and resumes after the last of them whenever the stream breaks.
 * EventSource would not do, since it cannot send headers.
 * @template [T=unknown]
 * @param {Connection} connection
 * @param {string} path
 * @param {FollowOptions} [options]
 * @returns {AsyncGenerator<T, void>}
 */
export async function* follow(connection, path, options = {}) {
  const { query, signal, onConnection, patience = 45_000, givesUp = isRefusal } = options;
  for (let after = options.after, failures = 1; !signal?.aborted; failures++) {
    const limit = deadline(patience, signal);
    let retryAfter;
    try {
      const headers = { ...options.headers, ...(after && { "Last-Event-ID": after }) };
      const response = await connection.send("GET", path, { query, headers, signal: limit.signal });
      if (!response.body || !response.headers.get("Content-Type")?.startsWith("text/event-stream")) throw unreadable();
      onConnection?.(true);
      failures = 1;
      const [reader, parse] = [response.body.pipeThrough(new TextDecoderStream()).getReader(), eventParser()];
      for (let text; (text = (await reader.read().catch(lost(limit.signal))).value); limit.restart()) {
        for (const event of parse(text)) {
          if (signal?.aborted) return;
          after = event.id ?? after;
          yield JSON.parse(event.data);
        }
      }
    } catch (error) {
      if (signal?.aborted) return;
      if (!(error instanceof ApiError) || givesUp(error)) throw error;
      onConnection?.(false);
      retryAfter = error.retryAfter;
    } finally {
      limit.end();
    }
    await pause(backoff(failures, retryAfter), signal);
  }
}

/** Makes a function that takes a stream's next text, and yields the events that it completes. */
export function eventParser() {
  let rest = "";
  /** @type {{ id?: string, data: string[] }} */
  let event = { data: [] };
  return function* (/** @type {string} */ text) {
    const lines = text.split("\n");
    lines[0] = rest + lines[0];
    rest = lines.pop() ?? "";
    for (const line of lines) {
      const [whole, field, value] = /^([^:\r]*):? ?([^\r]*)/.exec(line) ?? [];
      if (field === "id") event.id = value;
      if (field === "data") event.data.push(value);
      if (whole) continue;
      if (event.data.length) yield { id: event.id, data: event.data.join("\n") };
      event = { data: [] };
    }
  };
}
