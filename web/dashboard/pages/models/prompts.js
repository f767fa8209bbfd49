/** @import { Page } from "../../lib/router.js" */
/** @import { Prompt } from "./prompt-form.js" */
import { api, path } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { navigate } from "../../lib/router.js";
import { can } from "../../lib/session.js";
import { button } from "../../ui/button.js";
import { badge, card, emptyState, timeAgo } from "../../ui/content.js";
import { pagedTable } from "../../ui/table.js";
import { editPrompt } from "./prompt-form.js";
import { promptPage } from "./prompt.js";

/** @param {Page} page */
export async function prompts(page) {
  if (page.segments[1]) return promptPage(page, page.segments[1]);
  const list = pagedTable({
    label: "Prompts",
    columns: [
      {
        title: "Name",
        kind: "main",
        cell: (/** @type {Prompt} */ { name, description }) => [h("strong", name), h("small.clamp.muted", description)],
      },
      {
        title: "Variables",
        cell: ({ variables }) =>
          h(
            "span.names",
            variables.map((name) => badge(name, "info")),
          ),
      },
      { title: "Model", cell: ({ model }) => model },
      { title: "Version", kind: "number", cell: ({ version }) => version },
      { title: "Published", cell: ({ createdAt }) => timeAgo(createdAt) },
    ],
    load: (cursor) => api.get("/api/prompts", { signal: page.signal, query: { cursor } }),
    onOpen: ({ name }) => navigate(path`/models/prompts/${name}`),
    empty: () =>
      emptyState({
        icon: "file",
        title: "No prompts yet",
        text: "Write one with {{variables}}. Your apps call it by name, so you can improve it without releasing them again.",
      }),
  });
  await list.refresh();
  const actions = can("manage") && button("New prompt", { kind: "primary", icon: "plus", onClick: () => editPrompt() });
  return card(
    { title: "Prompts", text: "Named instructions for your apps. Every version is kept.", actions },
    list.element,
  );
}
