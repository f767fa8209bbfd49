/** @import { Draft } from "../../client/types.js" */
/** @import { Transcript } from "./transcript.js" */
import { Chat } from "../../client/chat.js";
import { ApiError, Connection } from "../../client/connection.js";
import { tellHost } from "./host.js";
import { customerOf, Kept } from "./memory.js";

/**
 * Only after a ticket or a held request is there more to hear, so no other chat holds a connection.
 * @param {{ ticketId?: string, held?: boolean }} turn
 */
const involvesStaff = (turn) => turn.ticketId || turn.held;

/** Shows a chat, and keeps it across reloads. */
export class Conversation {
  #ended = new AbortController();
  #following = false;

  /**
   * @param {string} agentId
   * @param {string} identity
   * @param {Transcript} view
   */
  constructor(agentId, identity, view) {
    this.identity = identity;
    this.view = view;
    const name = `sahayak:${agentId}:${customerOf(identity)}`;
    /** @type {Kept<string>} */
    this.session = new Kept("localStorage", name);
    /** @type {Kept<Draft>} The message on its way, which a reload sends again. */
    this.outgoing = new Kept("sessionStorage", name);
    this.options = {
      signal: this.#ended.signal,
      onConnection: (/** @type {boolean} */ connected) => view.setState({ connected }),
    };
    const connection = new Connection({ ...this.options, url: new URL(".", location.href).href, attempts: Infinity });
    this.chat = new Chat(connection, { agentId, identity, sessionId: this.session.value ?? undefined });
    view.clear();
    /** Messages go one at a time, each stored before it is sent. */
    this.turns = this.#restore().catch((error) => this.#report(error));
  }

  /** @param {string} identity */
  renew(identity) {
    this.chat.identify((this.identity = identity));
  }

  /** @param {boolean} forget Also makes the conversation unreachable from this browser. */
  end(forget) {
    this.#ended.abort();
    if (forget) this.session.value = this.outgoing.value = null;
  }

  /** @param {string} text */
  say(text) {
    const bubble = this.view.addOwn(text);
    this.turns = this.turns.then(() => this.#deliver(this.chat.draft(text), bubble));
  }

  /**
   * @param {string} runId
   * @param {boolean} helpful
   */
  rate(runId, helpful) {
    this.chat.rate(runId, { helpful }, this.options).catch((error) => this.#report(error));
  }

  async #restore() {
    if (this.chat.sessionId) {
      const { items, conversationOwner } = await this.chat.transcript(this.options);
      this.session.value = this.chat.sessionId ?? null;
      this.view.restore(items, conversationOwner);
      if (items.some(involvesStaff)) this.#followStaff();
    }
    const unsent = this.outgoing.value;
    if (unsent) await this.#deliver(unsent, this.view.addOwn(unsent.body.message));
  }

  /**
   * @param {Draft} draft
   * @param {HTMLElement} bubble
   */
  async #deliver(draft, bubble) {
    if (this.#ended.signal.aborted) return;
    this.outgoing.value = draft;
    this.view.setState({ busy: true });
    try {
      const reply = await this.chat.deliver(draft, this.options);
      this.session.value = reply.sessionId;
      const { runId: id, finalResponse: text, intentClassification } = reply;
      // A reload may have found the message in the history already.
      if (this.view.has("customer", id)) bubble.remove();
      if (text) this.view.add({ ...reply, id, text, role: "bot", language: intentClassification.language });
      this.view.setState({ owner: reply.conversationOwner });
      if (involvesStaff(reply) || reply.conversationOwner !== "bot") this.#followStaff();
    } catch (error) {
      if (this.#ended.signal.aborted) return;
      const identityRefused = error instanceof ApiError && error.field === "identity";
      if (identityRefused) tellHost("identity-refused");
      const cause = identityRefused ? "Not sent: please sign in to the store again." : "Not sent.";
      this.view.markFailed(bubble, cause, () => this.say(draft.body.message));
    }
    this.outgoing.value = null;
    this.view.setState({ busy: false });
  }

  async #followStaff() {
    if (this.#following) return;
    this.#following = true;
    try {
      for await (const entry of this.chat.events(this.options)) {
        this.view.add(entry);
        if (entry.role !== "bot") this.view.setState({ owner: entry.role === "staff" ? "person" : "bot" });
        if (entry.role !== "notice") tellHost("reply");
      }
    } catch {
      this.#following = false;
      this.view.setState({ connected: true });
    }
  }

  /** @param {unknown} error */
  #report(error) {
    if (error instanceof ApiError) this.view.addNotice("Something went wrong. Please try again.");
  }
}
