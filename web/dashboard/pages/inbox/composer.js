/** @import { TicketDetail } from "./ticket.js" */
import { fill, h } from "../../lib/dom.js";
import { currentUser } from "../../lib/session.js";
import { segmented } from "../../ui/choices.js";
import { labelled } from "../../ui/fields.js";
import { form, invalid } from "../../ui/form.js";

/** @typedef {{ kind: string, text: string }} Draft */

/**
 * Where staff write a reply or a note. The draft lasts as long as the tab, and remembers which of the two it is.
 * @param {string} id The ticket's.
 * @param {(action: string, body: { text: string }, headers: Record<string, string>) => Promise<unknown>} send
 */
export function composer(id, send) {
  const key = `draft:${currentUser()?.id}:${id}`;
  /** @type {Draft} */
  const draft = JSON.parse(sessionStorage.getItem(key) ?? "null") ?? { kind: "reply", text: "" };
  const area = h("textarea", { rows: 2, maxlength: 4000, style: { "--rows": 2 } }, draft.text);
  const [kinds, hint] = [h("div"), h("small.muted")];
  const element = form(
    { submit: "Send", onSubmit, extra: [kinds, hint] },
    labelled({ name: "text", label: "Message" }, area),
  );
  element.classList.add("composer");
  element.querySelector("label")?.classList.add("visually-hidden");
  let [resolved, botIsSilent] = [false, false];
  // A send that failed may have arrived, so the same message goes again under the same key.
  let unsent = { message: "", key: "" };

  function update() {
    draft.text = area.value;
    if (draft.text) sessionStorage.setItem(key, JSON.stringify(draft));
    else sessionStorage.removeItem(key);
    const isNote = draft.kind === "note";
    element.dataset.kind = draft.kind;
    area.placeholder = isNote ? "Write a note for your team" : "Write to the customer";
    element.querySelector("[type=submit]")?.replaceChildren(isNote ? "Add note" : "Send");
    const effect = botIsSilent ? "The bot is silent until you resolve." : "Your reply pauses the bot.";
    fill(hint, isNote ? "Only staff see notes." : effect);
  }

  async function onSubmit() {
    const text = area.value;
    if (!text.trim()) throw invalid("text", "Write something first.");
    const message = `${draft.kind}:${text}`;
    if (unsent.message !== message) unsent = { message, key: crypto.getRandomValues(new Uint32Array(4)).join("-") };
    await send(draft.kind, { text }, { "Idempotency-Key": unsent.key });
    unsent.message = "";
    // Whatever was typed while it was being sent stays.
    if (area.value.startsWith(text)) area.value = area.value.slice(text.length);
    update();
    area.focus();
  }

  function drawKinds() {
    const strip = segmented({
      name: "kind",
      label: "Write a",
      value: draft.kind,
      options: resolved ? { note: "Note" } : { reply: "Reply", note: "Note" },
      onChange(kind) {
        draft.kind = kind;
        update();
      },
    });
    strip.querySelector("legend")?.classList.add("visually-hidden");
    fill(kinds, strip);
  }

  /** @param {TicketDetail} ticket */
  function adapt({ status, conversationOwner }) {
    [resolved, botIsSilent] = [status === "resolved", conversationOwner === "person"];
    if (resolved) draft.kind = "note";
    if (resolved || !kinds.firstChild) drawKinds();
    update();
  }

  area.addEventListener("input", update);
  area.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) element.requestSubmit();
  });
  return { element, adapt };
}
