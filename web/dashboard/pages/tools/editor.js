/** @import { Tool } from "../../lib/types.js" */
/** @import { Tone } from "../../ui/content.js" */
import { api, path } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { explain } from "../../lib/format.js";
import { reload } from "../../lib/router.js";
import { can } from "../../lib/session.js";
import { deleteButton } from "../../ui/delete.js";
import { openDrawer } from "../../ui/dialog.js";
import { asField, numberField, readAll, selectField, textArea, textField } from "../../ui/fields.js";
import { form, invalid } from "../../ui/form.js";
import { toast } from "../../ui/toast.js";
import { wordingField } from "../../ui/wording.js";
import { credentialsField, requestField } from "./request.js";

/** @type {Record<string, { label: string, tone: Tone }>} */
export const categories = {
  read_only: { label: "Only reads", tone: "good" },
  internal_write: { label: "Writes internally", tone: "info" },
  external_side_effect: { label: "Acts outside", tone: "warn" },
  financial: { label: "Moves money", tone: "warn" },
  destructive: { label: "Destructive", tone: "bad" },
};

/** @type {Tool} */
const blank = {
  name: "",
  category: "read_only",
  enabled: true,
  timeoutMs: 3000,
  retries: 2,
  parameters: { type: "object", required: ["pincode"], properties: { pincode: { type: "string" } } },
  request: { url: "" },
};

/**
 * Opens a tool or, without one, the form for a new HTTP tool. A built-in tool has no request to edit.
 * @param {string} agentId
 * @param {Tool} [tool]
 */
export function editTool(agentId, tool) {
  const url = tool ? path`/api/tools/${tool.name}` : "/api/tools";
  const value = tool ?? blank;
  const name = textField({
    name: "name",
    label: "Name",
    value: value.name,
    placeholder: "check_pincode",
    class: "mono",
    required: true,
    autofocus: !tool,
  });
  const common = {
    description: textArea({ name: "description", label: "Description", value: value.description, rows: 2 }),
    category: selectField({
      name: "category",
      label: "Effect",
      hint: "Decides whether a call needs approval.",
      value: value.category,
      options: Object.fromEntries(Object.entries(categories).map(([key, { label }]) => [key, label])),
    }),
    timeoutMs: numberField({
      name: "timeoutMs",
      label: "Timeout (ms)",
      hint: "For each attempt.",
      value: value.timeoutMs,
      min: 1,
      max: 30000,
    }),
    retries: numberField({
      name: "retries",
      label: "Retries",
      hint: "Only reads are tried again.",
      value: value.retries,
      min: 0,
      max: 5,
    }),
  };
  const http = value.request && httpFields(value);

  function finish() {
    drawer.close();
    return reload();
  }
  async function onSubmit() {
    const body = { ...readAll({ name, ...common }), ...(http && readAll(http)) };
    await (tool ? api.patch : api.post)(url, { query: { agentId }, body });
    toast(tool ? "Tool saved" : "Tool added. Give it to an intent to put it to use.");
    await finish();
  }
  const extra = tool?.request && deleteButton({ noun: "tool", url, agentId, onDeleted: finish });
  const drawer = openDrawer({
    title: tool?.name ?? "New HTTP tool",
    subtitle: http
      ? "One request to your own system, and a reply worded from its JSON."
      : value.sample
        ? "Acts on the demo’s sample data"
        : "Built in",
    wide: Boolean(http),
    content: (onCancel) =>
      form(
        { submit: "Save tool", onSubmit, onCancel, extra, guarded: true, readOnly: !can("manage") },
        !tool && name,
        common.description,
        h("div.columns", common.category, common.timeoutMs, common.retries),
        http && [h("hr"), Object.values(http)],
      ),
  });
}

/** @param {Tool} tool */
const httpFields = (tool) => ({
  request: requestField({
    name: "request",
    value: tool.request,
    methods: ["GET", "POST", "PUT", "PATCH", "DELETE"],
    example: "https://api.example.com/delivery/{pincode}",
    hint: "{name} stands for an argument. POST, PUT and PATCH also send the arguments as JSON.",
  }),
  credentials: credentialsField(tool.credentials),
  parameters: schemaField(tool.parameters),
  reply: wordingField({
    name: "reply",
    label: "Reply",
    hint: "{a.b} is a field of the response, or an argument.",
    value: tool.reply,
    placeholder: { english: "We deliver to {pincode} in {delivery.days} days." },
  }),
});

/** @param {object} [schema] */
function schemaField(schema) {
  const field = textArea({
    name: "parameters",
    label: "Arguments",
    hint: "A JSON Schema. An intent’s inputs collect these from the customer.",
    value: JSON.stringify(schema, null, 2),
    class: "mono",
    spellcheck: "false",
  });
  const text = field.read;
  return asField(field, () => {
    try {
      return /** @type {object} */ (JSON.parse(text()));
    } catch (error) {
      throw invalid("parameters", `This is not valid JSON: ${explain(error)}`);
    }
  });
}
