/** @import { Preview } from "./replay.js" */
import { loadAgents } from "../../lib/agents.js";
import { api, withQuery } from "../../lib/api.js";
import { fill, h } from "../../lib/dom.js";
import { count, number } from "../../lib/format.js";
import { openDrawer } from "../../ui/dialog.js";
import { form, invalid } from "../../ui/form.js";
import { toast } from "../../ui/toast.js";
import { replay } from "./replay.js";
import { targetField } from "./target.js";

/** @typedef {{ count: number, unanswered: number, unsure: number, unhelpful: number, lastSeen: string }} Failures */
/** @typedef {Failures & { text: string, runId: string, reply: string, intent: string, suggestions?: { faqId?: string }[] }} Message */
/** @typedef {Failures & { text: string, messages: Message[] }} Group */

/**
 * Opens the panel that turns a group into a lesson. Only a lesson that has just been replayed can be saved.
 * @param {string} agentId
 * @param {Group} group
 * @param {() => Promise<void>} onTaught
 */
export async function teach(agentId, group, onTaught) {
  const target = await targetField(agentId, group);
  const boxes = group.messages.map(({ text }) => h("input", { type: "checkbox", value: text, checked: true }));
  const wordings = group.messages.map(({ text, count }, at) =>
    h("label", boxes[at], h("span", text), h("small.muted", `${number(count)}×`)),
  );
  const outcome = h("div.replay", { "aria-live": "polite" });
  let replayed = "";

  const lesson = () => ({
    agentId,
    messages: boxes.filter((box) => box.checked).map((box) => box.value),
    target: target.read(),
  });

  function adapt() {
    const isCurrent = replayed === JSON.stringify(lesson());
    outcome.hidden = !isCurrent;
    editor.querySelector("[type=submit]")?.replaceChildren(isCurrent ? "Save" : "Preview changes");
  }

  async function onSubmit() {
    const body = lesson();
    if (!body.messages.length) throw invalid("messages", "Tick at least one.");
    if (body.target.kind === "faq" && !body.target.faqId) throw invalid("target.faqId", "Choose an FAQ.");
    if (replayed !== JSON.stringify(body)) {
      /** @type {Preview} */
      const preview = await api.post("/api/improve/preview", { body });
      replayed = JSON.stringify(body);
      fill(outcome, replay(preview, body.messages.length));
      editor.toggleAttribute("data-unsaved", true);
      adapt();
      return outcome.scrollIntoView({ block: "start" });
    }
    await api.post("/api/improve/teach", { body });
    drawer.close();
    toast(`Taught ${count(body.messages.length, "wording")}`);
    await Promise.all([onTaught(), loadAgents()]);
  }

  const editor = form(
    { submit: "Preview changes", onSubmit, onCancel: () => drawer.close(), guarded: true },
    h("fieldset.field", { "data-field": "messages" }, h("legend", "What customers wrote"), h("div.wordings", wordings)),
    lastReply(group.messages[0]),
    target,
    outcome,
  );
  editor.addEventListener("input", adapt);
  editor.addEventListener("change", adapt);
  adapt();
  const drawer = openDrawer({
    title: "Teach the bot",
    subtitle: "You see which answers would change before anything is saved.",
    wide: true,
    content: () => editor,
  });
}

/** @param {Message} message */
const lastReply = ({ reply, runId }) =>
  h(
    "p.hint",
    "The bot last replied ",
    h("q", reply),
    " ",
    h("a", { href: withQuery("/logs", { run: runId }) }, "See why"),
  );
