/** @import { Faq, Intent, List } from "../../lib/types.js" */
/** @import { Group } from "./teach.js" */
import { api, listAll, path } from "../../lib/api.js";
import { fill, h, uniqueId } from "../../lib/dom.js";
import { capitalize, words } from "../../lib/format.js";
import { choiceField } from "../../ui/choices.js";
import { asField, searchBox, selectField, textArea, textField } from "../../ui/fields.js";
import { toastError } from "../../ui/toast.js";

const faqsShown = 20;

/**
 * Asks what a group's messages should become. It reads as a lesson's target.
 * @param {string} agentId
 * @param {Group} group
 */
export async function targetField(agentId, group) {
  /** @type {Promise<Intent[]>} */
  const loading = listAll("/api/intents", { query: { agentId } });
  const [intents, faq] = await Promise.all([loading, faqPicker(agentId, group)]);
  const intent = selectField({
    name: "target.intent",
    label: "Intent",
    hint: "The messages become its examples.",
    value: group.messages[0].intent,
    options: Object.fromEntries(intents.map(({ name }) => [name, words(name)])),
  });
  const question = textField({ name: "question", label: "Question", value: capitalize(group.text), required: true });
  const answer = textArea({ name: "answer", label: "Answer", hint: "The bot gives it word for word.", required: true });

  /** @type {Record<string, { fields: HTMLElement[], read: () => { question?: string, answer?: string, faqId?: string, intent?: string } }>} */
  const kinds = {
    newFaq: { fields: [question, answer], read: () => ({ question: question.read(), answer: answer.read() }) },
    faq: { fields: [faq], read: () => ({ faqId: faq.read() }) },
    intent: { fields: [intent], read: () => ({ intent: intent.read() }) },
  };
  const details = h("div.stack", kinds.newFaq.fields);
  const kind = choiceField({
    name: "target.kind",
    label: "What should happen",
    value: "newFaq",
    options: {
      newFaq: ["A new FAQ", "Write the answer that is missing."],
      faq: ["An existing FAQ", "They ask it in other words."],
      intent: ["An intent", "They ask for something to be done."],
    },
    onChange: (chosen) => fill(details, kinds[chosen].fields),
  });
  return asField(h("div.stack", kind, details), () => ({ kind: kind.read(), ...kinds[kind.read()].read() }));
}

/**
 * A searchable choice of one FAQ. Those that the bot suggested come first.
 * @param {string} agentId
 * @param {Group} group
 */
async function faqPicker(agentId, group) {
  const [list, name] = [h("div.wordings"), uniqueId()];
  /** @type {Faq | undefined} */
  let chosen;
  let latest = 0;

  /** @param {string} q */
  async function search(q) {
    const turn = ++latest;
    /** @type {List<Faq>} */
    const { items } = await api.get("/api/knowledge", { query: { agentId, q, limit: faqsShown } });
    if (turn !== latest) return;
    const faqs = new Map([...(chosen ? [chosen] : []), ...(q ? [] : suggested), ...items].map((faq) => [faq.id, faq]));
    fill(list, faqs.size ? [...faqs.values()].map(option) : h("p.muted", "No FAQ matches."));
  }

  /** @param {Faq} faq */
  const option = (faq) =>
    h(
      "label",
      h("input", { type: "radio", name, checked: faq.id === chosen?.id, onchange: () => (chosen = faq) }),
      h("span", faq.question, h("small.truncate.muted", faq.answer)),
    );

  const suggested = await suggestedFaqs(agentId, group);
  await search("");
  const box = searchBox({ label: "Search FAQs", onSearch: (q) => search(q).catch(toastError) });
  box.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
  return asField(
    h("fieldset.field.faq-picker", { "data-field": "target.faqId" }, h("legend", "FAQ"), box, list),
    () => chosen?.id,
  );
}

/**
 * Leaves out any that have since been deleted.
 * @param {string} agentId
 * @param {Group} group
 */
async function suggestedFaqs(agentId, { messages: [{ suggestions = [] }] }) {
  /** @type {Promise<Faq>[]} */
  const calls = suggestions.flatMap(({ faqId }) =>
    faqId ? api.get(path`/api/knowledge/${faqId}`, { query: { agentId } }) : [],
  );
  return (await Promise.allSettled(calls)).flatMap((call) => (call.status === "fulfilled" ? call.value : []));
}
