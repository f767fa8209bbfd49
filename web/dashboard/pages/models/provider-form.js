/** @import { Model, Provider } from "../../lib/models.js" */
import { api, listAll, path } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { reload } from "../../lib/router.js";
import { button } from "../../ui/button.js";
import { notice } from "../../ui/content.js";
import { confirm, openDrawer } from "../../ui/dialog.js";
import {
  asField,
  numberField,
  optionalNumberField,
  readAll,
  selectField,
  switchField,
  textField,
} from "../../ui/fields.js";
import { form } from "../../ui/form.js";
import { repeater } from "../../ui/repeater.js";
import { toast } from "../../ui/toast.js";

/** @typedef {{ name: string, kind: string, baseUrl: string, local?: boolean }} Preset */

/** @type {Record<string, string>} */
const brands = {
  anthropic: "Anthropic",
  gemini: "Gemini",
  ollama: "Ollama",
  openai: "OpenAI",
  openrouter: "OpenRouter",
};

/** @param {Provider} [provider] Without one, it adds a provider. */
export async function editProvider(provider) {
  const fields = providerFields(provider);
  const preset = !provider && presetPicker(await listAll("/api/provider-presets"), fields);

  async function onSubmit() {
    const body = readAll(fields);
    await (provider ? api.patch(path`/api/providers/${provider.id}`, { body }) : api.post("/api/providers", { body }));
    toast(provider ? "Provider saved" : "Provider added. Test its connection next.");
    await reload();
  }
  const extra = provider && button("Delete", { kind: "danger", icon: "trash", onClick: () => remove(provider) });
  openDrawer({
    title: provider ? `Edit ${provider.name}` : "Add a provider",
    wide: true,
    content: (onCancel) =>
      form(
        { submit: "Save provider", onSubmit, onCancel, extra, guarded: true },
        preset,
        h("div.columns", fields.name, fields.region),
        h("div.columns", fields.baseUrl, fields.kind),
        fields.apiKey,
        fields.models,
        h("div.columns.compact", fields.priority, fields.weight, fields.timeoutSeconds),
        provider && fields.disabled,
      ),
  });
}

/** @param {Partial<Provider>} provider */
const providerFields = ({
  name,
  region,
  baseUrl,
  kind,
  apiKey,
  models,
  priority,
  weight,
  timeoutSeconds,
  disabled,
} = {}) => ({
  name: textField({ name: "name", label: "Name", hint: "Shown in logs and usage.", value: name, required: true }),
  region: textField({
    name: "region",
    label: "Region",
    hint: "Your label for where it handles data, such as in or eu.",
    value: region,
    placeholder: "global",
  }),
  baseUrl: textField({
    name: "baseUrl",
    label: "Base URL",
    type: "url",
    value: baseUrl,
    placeholder: "https://example.com/v1",
    required: true,
  }),
  kind: selectField({
    name: "kind",
    label: "Protocol",
    value: kind,
    options: { openai: "OpenAI-compatible", anthropic: "Anthropic Messages" },
  }),
  apiKey: textField({
    name: "apiKey",
    label: "API key",
    hint: "Stored encrypted, and never shown again.",
    type: "password",
    autocomplete: "new-password",
    value: apiKey,
  }),
  models: repeater({
    name: "models",
    label: "Models",
    hint: "Prices are US dollars for a million tokens. Give models the same alias to make a fallback chain.",
    noun: "model",
    value: models ?? [{ id: "" }],
    blank: { id: "" },
    row: modelRow,
  }),
  priority: numberField({ name: "priority", label: "Priority", hint: "The lowest goes first.", value: priority ?? 0 }),
  weight: numberField({ name: "weight", label: "Weight", hint: "Its share, when by lot.", value: weight ?? 1, min: 1 }),
  timeoutSeconds: numberField({
    name: "timeoutSeconds",
    label: "Timeout",
    hint: "Seconds of silence.",
    value: timeoutSeconds ?? 120,
    min: 1,
  }),
  disabled: switchField({ name: "disabled", label: "Take it out of use", value: disabled }),
});

/** @param {Model} model */
function modelRow({ id, aliases, inputPrice, outputPrice }) {
  const fields = {
    id: textField({ name: "id", label: "Model ID", value: id, required: true }),
    aliases: textField({ name: "aliases", label: "Aliases", value: aliases?.join(", "), placeholder: "small, fast" }),
    inputPrice: optionalNumberField({ name: "inputPrice", label: "Input price", value: inputPrice, step: "any" }),
    outputPrice: optionalNumberField({ name: "outputPrice", label: "Output price", value: outputPrice, step: "any" }),
  };
  /** @returns {Model} */
  const read = () => ({
    ...readAll(fields),
    aliases: fields.aliases
      .read()
      .split(/[\s,]+/)
      .filter(Boolean),
  });
  return asField(h("div.model-row", Object.values(fields)), read);
}

/**
 * @param {Preset[]} presets
 * @param {Record<"name" | "kind" | "baseUrl", HTMLElement>} fields
 */
function presetPicker(presets, fields) {
  const local = notice(
    "info",
    "It needs no key, but the server reaches it only if SAHAYAK_ALLOW_HOSTS lists its address.",
  );
  local.hidden = true;

  /** @param {Preset} preset */
  function apply(preset) {
    for (const name of /** @type {const} */ (["name", "kind", "baseUrl"])) {
      const control = /** @type {HTMLInputElement} */ (fields[name].querySelector("input, select"));
      control.value = preset[name];
    }
    local.hidden = !preset.local;
  }
  const buttons = presets.map((preset) =>
    button(brands[preset.name] ?? preset.name, { small: true, onClick: () => apply(preset) }),
  );
  return h("fieldset.field", h("legend", "Start from a preset"), h("div.row", buttons), local);
}

/** @param {Provider} provider */
async function remove({ id, name }) {
  const text = "Calls go to the other providers of its models, if there are any. Its usage stays on record.";
  if (!(await confirm({ title: `Delete ${name}?`, text, action: "Delete provider" }))) return;
  await api.delete(path`/api/providers/${id}`);
  toast("Provider deleted");
  await reload();
}
