/**
 * @import { CallOptions, Cancel, ChatOptions, ConnectionOptions, FollowOptions, ReportedEvent, Scores, Suite }
 *   from "./types.js"
 */
import { Approvals } from "./approvals.js";
import { Chat, randomUUID } from "./chat.js";
import { Connection } from "./connection.js";
import { follow } from "./events.js";
import { Gate } from "./gate.js";
import { list } from "./paths.js";

/** A client of one Sahayak server. */
export class Sahayak {
  #connection;
  #agentId;

  /** @param {ConnectionOptions & { agentId?: string }} options agentId is for every call but the generic ones. */
  constructor({ agentId, ...options }) {
    this.#connection = new Connection(options);
    this.#agentId = agentId;
    /** @readonly */
    this.gate = new Gate(this.#connection, agentId);
    /** @readonly */
    this.approvals = new Approvals(this.#connection, agentId);
  }

  /**
   * Starts a conversation or, with a sessionId, continues one.
   * @param {ChatOptions} [options]
   */
  chat(options) {
    return new Chat(this.#connection, { ...options, agentId: options?.agentId ?? this.#agentId });
  }

  /**
   * Scores a suite's outputs. A missed threshold is a result, not an error.
   * @param {Suite} suite
   * @param {Cancel} [options]
   * @returns {Promise<Scores>}
   */
  evaluate(suite, options) {
    return this.request("POST", "/api/evaluations/score", { ...options, body: suite, repeat: true });
  }

  /**
   * Reports the app's own trace events. Each gets an id if it has none, so that a repeat stores nothing twice.
   * @param {ReportedEvent | ReportedEvent[]} events
   * @param {{ agentId?: string } & Cancel} [options]
   * @returns {Promise<{ accepted: number, repeated: number, runIds: string[] }>}
   */
  report(events, { agentId = this.#agentId, ...options } = {}) {
    const body = [events].flat().map((event) => ({ ...event, id: event.id || randomUUID() }));
    return this.request("POST", "/api/events", { ...options, query: { agentId }, body, repeat: true });
  }

  /**
   * Calls any operation that answers with JSON, or with nothing.
   * @template [T=unknown]
   * @param {string} method
   * @param {string} path
   * @param {CallOptions} [options]
   * @returns {Promise<T>}
   */
  request(method, path, options) {
    return this.#connection.json(method, path, options);
  }

  /**
   * Calls any operation once, and returns its successful response unread, such as an export.
   * @param {string} method
   * @param {string} path
   * @param {Omit<CallOptions, "timeout" | "repeat">} [options]
   */
  send(method, path, options) {
    return this.#connection.send(method, path, options);
  }

  /**
   * Yields the items of any list, through all its pages.
   * @template [T=unknown]
   * @param {string} path
   * @param {CallOptions} [options]
   * @returns {AsyncGenerator<T, void>}
   */
  list(path, options) {
    return list(this.#connection, path, options);
  }

  /**
   * Yields the events of any stream, until the signal aborts.
   * @template [T=unknown]
   * @param {string} path
   * @param {FollowOptions} [options]
   * @returns {AsyncGenerator<T, void>}
   */
  follow(path, options) {
    return follow(this.#connection, path, options);
  }
}
