/** @import { Connection } from "./connection.js" */
/** @import { Call, CallStatus, Cancel } from "./types.js" */
import { list, path } from "./paths.js";
import { pause } from "./connection.js";

/** The calls that wait for a person. */
export class Approvals {
  #connection;
  #agentId;

  /**
   * @param {Connection} connection
   * @param {string} [agentId]
   */
  constructor(connection, agentId) {
    this.#connection = connection;
    this.#agentId = agentId;
  }

  /**
   * Yields held calls, newest first. Without a status, decided ones too.
   * @param {{ status?: CallStatus, principal?: string, agentId?: string } & Cancel} [filter]
   * @returns {AsyncGenerator<Call, void>}
   */
  list({ signal, timeout, ...filter } = {}) {
    const query = { agentId: this.#agentId, ...filter };
    return list(this.#connection, "/api/gate/approvals", { query, signal, timeout });
  }

  /**
   * @param {string} id
   * @param {Cancel} [options]
   * @returns {Promise<Call>}
   */
  async get(id, options) {
    return this.#connection.json("GET", path`/api/gate/approvals/${id}`, options);
  }

  /**
   * @param {string} id
   * @param {{ note?: string } & Cancel} [options]
   * @returns {Promise<Call>}
   */
  async approve(id, { note, ...options } = {}) {
    return this.#connection.json("POST", path`/api/gate/approvals/${id}/approve`, { ...options, body: { note } });
  }

  /**
   * @param {string} id
   * @param {{ note?: string } & Cancel} [options]
   * @returns {Promise<Call>}
   */
  async deny(id, { note, ...options } = {}) {
    return this.#connection.json("POST", path`/api/gate/approvals/${id}/reject`, { ...options, body: { note } });
  }

  /**
   * Polls until the call is decided or expires. After `wait` milliseconds it returns the call still pending.
   * @param {string} id
   * @param {{ wait?: number, interval?: number, signal?: AbortSignal }} [options]
   */
  async wait(id, { wait = Infinity, interval = 1000, signal } = {}) {
    const end = performance.now() + wait;
    for (;;) {
      const call = await this.get(id, { signal });
      const left = end - performance.now();
      if (call.status !== "pending" || !(left > 0)) return call;
      await pause(Math.min(interval, left), signal);
    }
  }
}
