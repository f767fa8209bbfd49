/** @import { Connection } from "./connection.js" */
/** @import { Cancel, ChatOptions, Draft, Entry, FollowOptions, Rating, Reply, Transcript } from "./types.js" */
import { ApiError } from "./connection.js";
import { follow } from "./events.js";

/** crypto.randomUUID is missing on pages without HTTPS. */
export const randomUUID = () =>
  "xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx".replace(/x/g, () =>
    (crypto.getRandomValues(new Uint8Array(1))[0] % 16).toString(16),
  );

/** One customer's conversation with one agent. */
export class Chat {
  #connection;
  #options;
  /** @type {Promise<unknown>} */
  #turns = Promise.resolve();
  /** @type {Set<string>} The ids of the entries that the caller has. */
  #seen = new Set();

  /**
   * @param {Connection} connection
   * @param {ChatOptions} [options]
   */
  constructor(connection, options) {
    this.#connection = connection;
    this.#options = { ...options };
  }

  /** Continues the conversation elsewhere. Treat it as a password. */
  get sessionId() {
    return this.#options.sessionId;
  }

  /** @param {string} identity The same customer's renewed token. */
  identify(identity) {
    this.#options.identity = identity;
  }

  /**
   * Sends a message, after any that are still on their way.
   * @param {string} message
   * @param {Cancel} [options]
   */
  say(message, options) {
    const reply = this.#turns.then(() => this.deliver(this.draft(message), options));
    this.#turns = reply.catch(() => {});
    return reply;
  }

  /**
   * Makes a message that is answered once, however often it is delivered.
   * @param {string} message
   * @returns {Draft}
   */
  draft(message) {
    return { key: randomUUID(), body: { ...this.#options, message } };
  }

  /**
   * @param {Draft} draft
   * @param {Cancel} [options]
   */
  async deliver({ key, body }, options) {
    const call = { ...options, body, headers: { "Idempotency-Key": key }, repeat: true };
    /** @type {Reply} */
    const reply = await this.#connection.json("POST", "/api/run", call);
    this.#options.sessionId = reply.sessionId;
    return reply;
  }

  /**
   * @param {string} runId
   * @param {Rating} rating
   * @param {Cancel} [options]
   * @returns {Promise<void>}
   */
  rate(runId, rating, options) {
    const call = { ...options, ...this.#inSession(), body: { runId, ...rating }, repeat: true };
    return this.#connection.json("POST", "/api/chat/rating", call);
  }

  /**
   * Loads the conversation so far. A session that the server does not know is dropped.
   * @param {Cancel} [options]
   * @returns {Promise<Transcript>}
   */
  async transcript(options) {
    if (this.sessionId) {
      try {
        /** @type {Transcript} */
        const found = await this.#connection.json("GET", "/api/chat/history", { ...options, ...this.#inSession() });
        for (const { id } of found.items) this.#seen.add(id);
        return found;
      } catch (error) {
        if (!(error instanceof ApiError && error.status === 404 && error.field === "X-Session-ID")) throw error;
        this.#options.sessionId = undefined;
      }
    }
    return { conversationOwner: "bot", items: [] };
  }

  /**
   * Yields staff replies, notices and the outcomes of approvals, except those that this chat has given before.
   * @param {Pick<FollowOptions, "signal" | "onConnection" | "after">} [options]
   */
  async *events(options) {
    /** @type {AsyncGenerator<Entry, void>} */
    const entries = follow(this.#connection, "/api/chat/events", { ...options, ...this.#inSession() });
    for await (const entry of entries) {
      if (this.#seen.has(entry.id)) continue;
      this.#seen.add(entry.id);
      yield entry;
    }
  }

  #inSession() {
    const { agentId, test, sessionId = "" } = this.#options;
    return { query: { agentId, test }, headers: { "X-Session-ID": sessionId } };
  }
}
