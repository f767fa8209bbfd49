import { api, listAll, path } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { listProviders } from "../../lib/models.js";
import { navigate } from "../../lib/router.js";
import { openDrawer } from "../../ui/dialog.js";
import { asField, readAll, selectField, textArea, textField } from "../../ui/fields.js";
import { form, invalid } from "../../ui/form.js";
import { modelField } from "../../ui/model-fields.js";
import { repeater } from "../../ui/repeater.js";
import { toast } from "../../ui/toast.js";

/** @typedef {{ role: string, content: string }} Message */

/**
 * @typedef {{
 *   name: string, description?: string, model?: string, messages: Message[],
 *   version: number, variables: string[], author: string, createdAt: string
 * }} Prompt
 */

const roles = { system: "System", developer: "Developer", user: "User", assistant: "Assistant" };

/** @param {Prompt} [prompt] The version to start from. Without one, it adds a prompt. */
export async function editPrompt(prompt) {
  const fields = {
    name: textField({
      name: "name",
      label: "Name",
      hint: "What your apps call it by.",
      value: prompt?.name,
      placeholder: "product-description",
      required: true,
      readonly: Boolean(prompt),
    }),
    model: modelField(await listProviders(), {
      name: "model",
      label: "Model",
      hint: "For requests that name none.",
      value: prompt?.model,
    }),
    description: textField({ name: "description", label: "Description", value: prompt?.description, maxlength: 1000 }),
    messages: repeater({
      name: "messages",
      label: "Messages",
      hint: "Write {{product}} wherever a request is to fill in a variable.",
      noun: "message",
      value: prompt?.messages ?? [{ role: "system", content: "" }],
      blank: { role: "user", content: "" },
      row: messageRow,
    }),
  };
  async function onSubmit() {
    const body = readAll(fields);
    // The API would take it for that prompt's next version, which its apps would use at once.
    /** @type {Prompt[]} */
    const others = prompt ? [] : await listAll("/api/prompts");
    if (others.some(({ name }) => name === body.name)) throw invalid("name", "Another prompt has it.");
    /** @type {Prompt} */
    const { name, version } = await api.post("/api/prompts", { body });
    toast(`Published as version ${version}`);
    await navigate(path`/models/prompts/${name}`);
  }
  openDrawer({
    title: prompt ? `Next version of ${prompt.name}` : "New prompt",
    wide: true,
    content: (onCancel) =>
      form(
        { submit: "Publish", onSubmit, onCancel, guarded: true },
        h("div.columns", fields.name, fields.model),
        fields.description,
        fields.messages,
      ),
  });
}

/** @param {Message} message */
function messageRow({ role, content }) {
  const fields = {
    role: selectField({ name: "role", label: "Role", value: role, options: roles }),
    content: textArea({ name: "content", label: "Text", value: content, rows: 4, required: true }),
  };
  return asField(h("div.stack", fields.role, fields.content), () => readAll(fields));
}
