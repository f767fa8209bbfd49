/** @import { Page } from "../../lib/router.js" */
/** @import { Wording } from "../../lib/types.js" */
import { api } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { words } from "../../lib/format.js";
import { badge, card, notice } from "../../ui/content.js";
import { icon } from "../../ui/icons.js";
import { wordingField } from "../../ui/wording.js";
import { settingsForm } from "./settings-form.js";

/** A line belongs to the first group that matches its name. */
const groups = [
  {
    title: "Handing over",
    text: "When a person takes the conversation.",
    pattern: /^(handedOver|stillWaiting|officeClosed|askContact|contactNoted|cannotDo|refuse)$/,
  },
  {
    title: "Collecting details",
    text: "Order numbers, proof and confirmation.",
    pattern: /^(ask(Order|Proof)|noMatch|cannot|notUnderstood|confirm|dropped|withdrawn)/,
  },
  { title: "Reporting results", text: "What a tool found or did.", pattern: /^(order|refund|tool|filed|alreadyFiled)/ },
  { title: "Conversation", text: "When the agent is unsure, or has no answer.", pattern: /./ },
];

/** @param {Page} page */
export async function replies({ agent, signal }) {
  /** @type {Record<string, Wording>} */
  const shipped = await api.get("/api/replies", { signal });
  const lines = Object.entries(shipped).map(([name, wording]) => line(name, wording, agent.replies?.[name]));
  const grouped = Map.groupBy(lines, ({ name }) => groups.find(({ pattern }) => pattern.test(name)));
  const written = () => lines.map(({ name, read }) => [name, read()]).filter(([, own]) => Object.keys(own).length);
  return settingsForm(
    agent,
    () => ({ replies: Object.fromEntries(written()) }),
    notice(
      "info",
      "These are the agent’s own sentences. Reword any of them, in any language; clear one to get the standard wording back.",
    ),
    groups.map((group) =>
      card(
        group,
        h(
          "div.reply-lines",
          grouped.get(group)?.map(({ element }) => element),
        ),
      ),
    ),
  );
}

/**
 * @param {string} name
 * @param {Wording} shipped
 * @param {Wording} [own]
 */
function line(name, shipped, own) {
  const placeholders = shipped.english?.match(/\{\w+\}/g);
  const field = wordingField({
    name: `replies.${name}`,
    label: "Wording",
    value: { ...shipped, ...own },
    placeholder: shipped,
    hint: placeholders && `Keep ${placeholders.join(" and ")}.`,
  });
  const summary = h(
    "summary",
    h("div", h("strong", words(name)), h("span.muted.truncate", own?.english ?? shipped.english)),
    own && badge("Reworded", "brand"),
    icon("down"),
  );
  // Only what differs is kept, so that the other languages follow the standard wording as it improves.
  const read = () =>
    Object.fromEntries(
      Object.entries(field.read()).filter(
        ([language, text]) => text !== shipped[/** @type {keyof Wording} */ (language)],
      ),
    );
  return { name, read, element: h("details", summary, field) };
}
