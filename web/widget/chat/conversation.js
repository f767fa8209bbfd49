/** @import { Entry, Owner, Transcript } from "./transcript.js" */
import { Client, Refusal } from "./client.js";
import { tellHost } from "./host.js";
import { customerOf, Kept, randomUUID } from "./memory.js";

/** @typedef {{ key: string, text: string, body: string }} Outgoing A repeat must have the same key and body. */
/**
 * @typedef {Pick<Entry, "ticketId" | "responseSource" | "suggestions" | "awaiting"> & {
 *   runId: string, sessionId: string, finalResponse: string, conversationOwner: Owner,
 *   intentClassification: { language: string } }} Reply
 */

/** One customer's conversation with one agent. */
export class Conversation {
  #ended = new AbortController();
  #following = false;
  #lastStaffEntry = "";

  /**
   * @param {string} agentId
   * @param {string} identity
   * @param {Transcript} view
   */
  constructor(agentId, identity, view) {
    this.agentId = agentId;
    this.identity = identity;
    this.view = view;
    this.client = new Client(this.#ended.signal, (connected) => view.setState({ connected }));
    const name = `sahayak:${agentId}:${customerOf(identity)}`;
    /** @type {Kept<string>} */
    this.session = new Kept("localStorage", name);
    /** @type {Kept<Outgoing>} The message on its way, which a reload sends again. */
    this.outgoing = new Kept("sessionStorage", name);
    view.clear();
    /** Messages go one at a time, each in the session that the one before returned. */
    this.turns = this.#restore().catch((error) => this.#report(error));
  }

  /** @param {boolean} forget Also makes the conversation unreachable from this browser. */
  end(forget) {
    this.#ended.abort();
    if (forget) this.session.value = this.outgoing.value = null;
  }

  /** @param {string} text */
  say(text) {
    const bubble = this.view.addOwn(text);
    this.turns = this.turns.then(() => {
      const body = {
        message: text,
        agentId: this.agentId,
        sessionId: this.session.value ?? "",
        identity: this.identity,
      };
      return this.#deliver({ key: randomUUID(), text, body: JSON.stringify(body) }, bubble);
    });
  }

  /**
   * @param {string} runId
   * @param {boolean} helpful
   */
  rate(runId, helpful) {
    const call = { ...this.#inSession(), method: "POST", body: JSON.stringify({ runId, helpful }) };
    this.client.json(this.#url("rating"), call).catch((error) => this.#report(error));
  }

  async #restore() {
    if (this.session.value) {
      /** @type {{ conversationOwner: Owner, items: Entry[] } | null} */
      const history = await this.client.json(this.#url("history"), this.#inSession()).catch((error) => {
        if (error.status !== 404) throw error;
        return (this.session.value = null);
      });
      if (history) {
        this.view.restore(history.items, history.conversationOwner);
        this.#lastStaffEntry = history.items.findLast(({ role }) => role === "staff" || role === "notice")?.id ?? "";
        if (history.items.some((entry) => entry.ticketId)) this.#followStaff();
      }
    }
    const unsent = this.outgoing.value;
    if (unsent) await this.#deliver(unsent, this.view.addOwn(unsent.text));
  }

  /**
   * @param {Outgoing} message
   * @param {HTMLElement} bubble
   */
  async #deliver(message, bubble) {
    if (this.#ended.signal.aborted) return;
    this.outgoing.value = message;
    this.view.setState({ busy: true });
    try {
      const call = { method: "POST", headers: { "Idempotency-Key": message.key }, body: message.body };
      /** @type {Reply} */
      const reply = await this.client.json("api/run", call);
      this.session.value = reply.sessionId;
      const { runId: id, finalResponse: text, intentClassification } = reply;
      // A reload may have found the message in the history already.
      if (this.view.has("customer", id)) bubble.remove();
      if (text) this.view.add({ ...reply, id, text, role: "bot", language: intentClassification.language });
      this.view.setState({ owner: reply.conversationOwner });
      if (reply.ticketId || reply.conversationOwner !== "bot") this.#followStaff();
    } catch (error) {
      if (this.#ended.signal.aborted) return;
      const identityRefused = error instanceof Refusal && error.field === "identity";
      if (identityRefused) tellHost("identity-refused");
      const cause = identityRefused ? "Not sent: please sign in to the store again." : "Not sent.";
      this.view.markFailed(bubble, cause, () => this.say(message.text));
    }
    this.outgoing.value = null;
    this.view.setState({ busy: false });
  }

  /** Only a conversation with a ticket can hear from staff, so no other holds a connection. */
  #followStaff() {
    if (this.#following) return;
    this.#following = true;
    /** @param {Entry} entry */
    const show = (entry) => {
      this.#lastStaffEntry = entry.id;
      if (!this.view.add(entry)) return;
      this.view.setState({ owner: entry.role === "staff" ? "person" : "bot" });
      if (entry.role === "staff") tellHost("reply");
    };
    this.client
      .follow(() => this.#url("events", { after: this.#lastStaffEntry }), this.#inSession(), show)
      .catch(() => (this.#following = false));
  }

  /** @param {unknown} error */
  #report(error) {
    if (error instanceof Refusal) this.view.addNotice("Something went wrong. Please try again.");
  }

  /**
   * @param {string} name
   * @param {Record<string, string>} [query]
   */
  #url(name, query) {
    return `api/chat/${name}?${new URLSearchParams({ agentId: this.agentId, ...query })}`;
  }

  #inSession() {
    return { headers: { "X-Session-ID": this.session.value ?? "" } };
  }
}
