/** @import { Page } from "../../lib/router.js" */
/** @import { Group } from "./teach.js" */
import { api } from "../../lib/api.js";
import { h, stylesheet } from "../../lib/dom.js";
import { count, number } from "../../lib/format.js";
import { can } from "../../lib/session.js";
import { button } from "../../ui/button.js";
import { badge, emptyState, pageHeader, timeAgo } from "../../ui/content.js";
import { confirm } from "../../ui/dialog.js";
import { pagedTable } from "../../ui/table.js";
import { toast } from "../../ui/toast.js";
import { teach } from "./teach.js";

await stylesheet(import.meta.resolve("./improve.css"));

/** @param {Page} page */
export async function render({ agent, signal }) {
  const list = pagedTable({
    label: "Messages to learn from",
    columns: [
      { title: "Asked", cell: (/** @type {Group} */ group) => h("span.times.figure", `${number(group.count)}×`) },
      { title: "Message", kind: "main", cell: wordings },
      { title: "What went wrong", cell: failures },
      { title: "Last seen", cell: (group) => h("span.muted", timeAgo(group.lastSeen)) },
      { title: "", kind: "actions", cell: (group) => can("manage") && actions(group) },
    ],
    load: (cursor) => api.get("/api/improve", { signal, query: { agentId: agent.id, cursor, limit: 50 } }),
    empty: () =>
      emptyState({
        icon: "sparkle",
        title: "Nothing to teach",
        text: "When the bot has no answer, is unsure or is rated down, the message appears here with others like it.",
      }),
  });

  /**
   * @param {Group} group
   * @returns {HTMLElement}
   */
  function actions(group) {
    return h(
      "div.row",
      button("Dismiss", { kind: "quiet", small: true, onClick: () => dismiss(group) }),
      button("Teach", { icon: "sparkle", small: true, onClick: () => teach(agent.id, group, list.refresh) }),
    );
  }

  /** @param {Group} group */
  async function dismiss({ text, messages }) {
    const question = { title: "Dismiss for good?", action: "Dismiss" };
    if (
      !(await confirm({
        ...question,
        text: [h("q", text), " will not be listed again, even if the bot keeps failing at it."],
      }))
    )
      return;
    await api.post("/api/improve/dismiss", { body: { agentId: agent.id, messages: messages.map(({ text }) => text) } });
    toast("Dismissed");
    await list.refresh();
  }

  await list.refresh();
  return [
    pageHeader({ title: "Improve", text: `Where ${agent.name} fell short in the last 30 days, most asked first.` }),
    list.element,
  ];
}

/** @param {Group} group */
function wordings({ text, messages: [, second, ...others] }) {
  const more = others.length > 0 && ` and ${count(others.length, "other wording")}`;
  return [h("strong.clamp", text), second && h("small.clamp.muted", "Also ", h("q", second.text), more)];
}

/** @param {Group} group */
const failures = ({ unanswered, unsure, unhelpful }) =>
  h(
    "div.row",
    unanswered > 0 && badge(`${number(unanswered)} unanswered`, "warn"),
    unsure > 0 && badge(`${number(unsure)} unsure`, "info"),
    unhelpful > 0 && badge(`${number(unhelpful)} rated down`, "bad"),
  );
