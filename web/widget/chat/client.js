/** @typedef {{ method?: string, headers?: Record<string, string>, body?: string }} Call */

const firstPause = 1000;
const longestPause = 15_000;
// The server writes to a stream every 20 seconds, so a longer silence is a dead connection.
const patience = 45_000;
const passingStatuses = [429, 502, 503, 504];

/** A refusal that sending again would not change. */
export class Refusal extends Error {
  /**
   * @param {number} status
   * @param {{ message?: string, field?: string }} [cause]
   */
  constructor(status, cause) {
    super(cause?.message);
    this.status = status;
    this.field = cause?.field;
  }
}

/** Calls the API, repeating each call until it is answered or the signal aborts. */
export class Client {
  /**
   * @param {AbortSignal} signal
   * @param {(connected: boolean) => void} onConnection
   */
  constructor(signal, onConnection) {
    this.signal = signal;
    this.onConnection = onConnection;
  }

  /**
   * @template T
   * @param {string} url
   * @param {Call} call It must be safe to repeat.
   * @returns {Promise<T>}
   */
  json(url, call) {
    return this.#persist(url, call, async (response) => (response.status === 204 ? null : response.json()));
  }

  /**
   * Follows server-sent events for good. EventSource would not do, since it cannot send headers.
   * @template T
   * @param {() => string} url
   * @param {Call} call
   * @param {(data: T) => void} onEvent
   */
  async follow(url, call, onEvent) {
    for (; ; await this.#pause(firstPause)) {
      await this.#persist(url(), call, async (response, stillAlive) => {
        const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
        for (let rest = "", chunk; (chunk = (await reader?.read())?.value); stillAlive()) {
          const lines = (rest + chunk).split("\n");
          rest = lines.pop() ?? "";
          for (const line of lines) if (line.startsWith("data: ")) onEvent(JSON.parse(line.slice(6)));
        }
      });
    }
  }

  /**
   * @template T
   * @param {string} url
   * @param {Call} call
   * @param {(response: Response, stillAlive: () => void) => Promise<T>} read
   * @returns {Promise<T>}
   */
  async #persist(url, call, read) {
    for (let pause = firstPause; ; pause = Math.min(pause * 2, longestPause)) {
      const stalled = new AbortController();
      let watchdog = 0;
      const stillAlive = () => {
        clearTimeout(watchdog);
        watchdog = setTimeout(() => stalled.abort(), patience);
      };
      try {
        stillAlive();
        const signal = AbortSignal.any([this.signal, stalled.signal]);
        const headers = { "Content-Type": "application/json", ...call.headers };
        const response = await fetch(url, { ...call, headers, signal, credentials: "omit" });
        if (!passingStatuses.includes(response.status)) {
          this.onConnection(true);
          pause = firstPause;
          if (response.ok) return await read(response, stillAlive);
          throw new Refusal(response.status, (await response.json().catch(() => null))?.error);
        }
      } catch (error) {
        if (error instanceof Refusal || this.signal.aborted) throw error;
      } finally {
        clearTimeout(watchdog);
      }
      this.onConnection(false);
      await this.#pause(pause * (1 + Math.random() / 2));
    }
  }

  /**
   * Waits, but no longer than it takes the network to come back.
   * @param {number} milliseconds
   */
  #pause(milliseconds) {
    return new Promise((resume) => {
      setTimeout(resume, milliseconds);
      addEventListener("online", resume, { signal: AbortSignal.timeout(Math.ceil(milliseconds)) });
    });
  }
}
