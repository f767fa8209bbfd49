/** @import { Entry as Stored, Owner } from "../../client/types.js" */
import { element, find, languageOf, withLinks } from "./dom.js";

/** @typedef {Omit<Stored, "createdAt"> & { awaiting?: string, language?: string }} Entry */

const speakers = { customer: "You", bot: "Assistant", staff: "Support team" };
const statuses = {
  bot: "Automated assistant",
  waiting: "Waiting for our team",
  person: "You are chatting with our team",
};
/** @type {Record<string, string[]>} */
const yesAndNo = { english: ["Yes", "No"], hinglish: ["Haan", "Nahi"], hindi: ["हाँ", "नहीं"] };
const ratedSources = ["faq", "tool", "model"];

/** Draws the conversation. */
export class Transcript {
  #log = find("#log", HTMLElement);
  #shown = new Set();
  #state = { owner: /** @type {Owner} */ ("bot"), connected: true, busy: false };

  /** @param {{ choose: (text: string) => void, rate: (runId: string, helpful: boolean) => void }} actions */
  constructor(actions) {
    this.actions = actions;
  }

  clear() {
    this.#shown.clear();
    this.#log.replaceChildren();
    this.setState({ owner: "bot", connected: true, busy: false });
  }

  /** @param {{ owner?: Owner, connected?: boolean, busy?: boolean }} change */
  setState(change) {
    const { owner, connected, busy } = Object.assign(this.#state, change);
    const status = find("#status", HTMLElement);
    const text = connected ? statuses[owner] : "Reconnecting…";
    if (status.textContent !== text) status.textContent = text;
    status.className = connected ? owner : "offline";
    find("#typing", HTMLElement).hidden = !busy || !connected || owner === "person";
    // Starting over would leave staff writing to nobody.
    find("#restart", HTMLElement).hidden = owner !== "bot" || !this.#shown.size;
    if ("busy" in change) this.scrollToEnd();
  }

  /**
   * @param {Entry["role"]} role
   * @param {string} id
   */
  has(role, id) {
    return this.#shown.has(role + id);
  }

  /**
   * Draws earlier entries, before anything that was typed while they loaded.
   * @param {Entry[]} entries
   * @param {Owner} owner
   */
  restore(entries, owner) {
    const typed = [...this.#log.children];
    for (const entry of entries) this.add(entry);
    this.#log.append(...typed);
    this.setState({ owner });
  }

  /**
   * Reports whether the entry is new.
   * @param {Entry} entry
   */
  add(entry) {
    const { id, role, suggestions = [] } = entry;
    if (this.has(role, id)) return false;
    this.#shown.add(role + id);
    if (role === "notice") {
      this.addNotice(`Our team has resolved ${entry.ticketId}.`);
      return true;
    }
    // The reply lists its suggestions by number, for clients that have no buttons.
    const listed = suggestions.map(({ text }, i) => `${i + 1}. ${text}`);
    const lines = entry.text.split("\n").filter((line) => !listed.includes(line));
    const message = this.#message(role, lines.join("\n"));
    const asksYesOrNo = entry.awaiting === "confirmation" || entry.awaiting === "handoff";
    const choices = asksYesOrNo ? (yesAndNo[entry.language ?? ""] ?? []) : suggestions.map(({ text }) => text);
    if (choices.length) message.append(this.#choices(choices));
    else if (ratedSources.includes(entry.responseSource ?? "")) message.append(this.#rating(entry));
    this.#append(message);
    return true;
  }

  /** @param {string} text */
  addOwn(text) {
    return this.#append(this.#message("customer", text));
  }

  /** @param {string} text */
  addNotice(text) {
    this.#append(element("p", { className: "notice" }, text));
  }

  /**
   * @param {HTMLElement} message
   * @param {string} cause
   * @param {() => void} retry
   */
  markFailed(message, cause, retry) {
    const onclick = () => {
      message.remove();
      retry();
    };
    message.append(element("p", { className: "failure" }, cause, element("button", { onclick }, "Try again")));
  }

  scrollToEnd() {
    const main = find("main", HTMLElement);
    main.scrollTop = main.scrollHeight;
  }

  /** @param {HTMLElement} item */
  #append(item) {
    for (const button of this.#log.querySelectorAll(".choices button")) button.setAttribute("disabled", "");
    this.#log.append(item);
    this.scrollToEnd();
    return item;
  }

  /**
   * @param {keyof typeof speakers} role
   * @param {string} text
   */
  #message(role, text) {
    return element(
      "div",
      { className: `message ${role}` },
      element("span", { className: "speaker" }, speakers[role]),
      element("p", { className: "bubble", lang: languageOf(text), dir: "auto" }, ...withLinks(text)),
    );
  }

  /** @param {string[]} texts */
  #choices(texts) {
    const buttons = texts.map((text) =>
      element("button", { lang: languageOf(text), onclick: () => this.actions.choose(text) }, text),
    );
    return element("div", { className: "choices", role: "group", ariaLabel: "Suggested replies" }, ...buttons);
  }

  /** @param {Entry} entry */
  #rating({ id, rating }) {
    const group = document.importNode(find("#rating", HTMLTemplateElement).content, true);
    const buttons = group.querySelectorAll("button");
    const thanks = group.querySelector("span");
    /** @param {string} value */
    const press = (value) => buttons.forEach((button) => (button.ariaPressed = String(button.value === value)));
    press(String(rating?.helpful));
    for (const button of buttons) {
      button.onclick = () => {
        press(button.value);
        thanks?.replaceChildren("Thanks for telling us");
        this.actions.rate(id, button.value === "true");
      };
    }
    return group;
  }
}
