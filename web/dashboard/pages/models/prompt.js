/** @import { Page } from "../../lib/router.js" */
/** @import { Prompt } from "./prompt-form.js" */
import { api, listAll, path } from "../../lib/api.js";
import { fill, h } from "../../lib/dom.js";
import { dateTime } from "../../lib/format.js";
import { navigate, reload } from "../../lib/router.js";
import { can } from "../../lib/session.js";
import { button, linkButton } from "../../ui/button.js";
import { copyable } from "../../ui/code.js";
import { card, emptyState, facts } from "../../ui/content.js";
import { confirm } from "../../ui/dialog.js";
import { readAll, textArea } from "../../ui/fields.js";
import { selectFilter } from "../../ui/filters.js";
import { form } from "../../ui/form.js";
import { toast } from "../../ui/toast.js";
import { editPrompt } from "./prompt-form.js";

/**
 * @param {Page} page
 * @param {string} name
 */
export async function promptPage(page, name) {
  /** @type {Prompt[]} */
  const versions = await listAll(path`/api/prompts/${name}/versions`, { signal: page.signal });
  const [latest, ...earlier] = versions.reverse();
  if (!latest) {
    const actions = linkButton("All prompts", "/models/prompts");
    return emptyState({ icon: "search", title: "There is no such prompt", text: "It may have been deleted.", actions });
  }
  const prompt = earlier.find(({ version }) => String(version) === page.query.version) ?? latest;
  const options = {
    "": `Version ${latest.version} (latest)`,
    ...Object.fromEntries(earlier.map(({ version }) => [version, `Version ${version}`])),
  };
  const actions = [
    selectFilter(page, { name: "version", label: "Version", options }, reload),
    can("manage") && [
      button(prompt === latest ? "Edit" : "Edit from this version", {
        icon: "edit",
        onClick: () => editPrompt(prompt),
      }),
      button("Delete", { icon: "trash", iconOnly: true, onClick: () => remove(name) }),
    ],
  ];
  const use = {
    id: name,
    version: prompt.version,
    variables: Object.fromEntries(prompt.variables.map((variable) => [variable, "…"])),
  };
  return [
    card(
      { title: name, text: prompt.description, actions },
      facts({ Published: `${dateTime(prompt.createdAt)} by ${prompt.author}`, Model: prompt.model }),
      messages(prompt, (text) =>
        text.split(/(\{\{ *[A-Za-z_]\w* *\}\})/).map((part, at) => (at % 2 ? h("mark", part) : part)),
      ),
    ),
    h(
      "div.halves",
      can("manage") && prompt.variables.length > 0 && tryOut(prompt),
      card(
        { title: "Use it", text: "Add this to a chat request. Leave out the version to follow the latest." },
        copyable(JSON.stringify({ prompt: use }, null, 2)),
      ),
    ),
  ];
}

/**
 * @param {Prompt} prompt
 * @param {(text: string) => (string | Node)[] | string} [show]
 */
const messages = (prompt, show = (text) => text) =>
  h(
    "ol.messages",
    prompt.messages.map(({ role, content }) => h("li", h("span.eyebrow", role), h("p", show(content)))),
  );

/** @param {Prompt} prompt */
function tryOut({ name: id, version, variables }) {
  const fields = Object.fromEntries(variables.map((name) => [name, textArea({ name, label: name, rows: 1 })]));
  const result = h("div.rendered", { role: "status" });
  async function onSubmit() {
    fill(
      result,
      messages(await api.post("/api/prompts/render", { body: { id, version, variables: readAll(fields) } })),
    );
  }
  return card(
    { title: "Fill it in", text: "See what a model would be sent. No model is called." },
    form({ submit: "Render", onSubmit }, Object.values(fields)),
    result,
  );
}

/** @param {string} name */
async function remove(name) {
  const text = "Every version goes, and requests that name it fail. This cannot be undone.";
  if (!(await confirm({ title: `Delete ${name}?`, text, action: "Delete prompt" }))) return;
  await api.delete(path`/api/prompts/${name}`);
  toast("Prompt deleted");
  await navigate("/models/prompts");
}
