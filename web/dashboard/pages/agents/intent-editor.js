/** @import { Intent, Tool } from "../../lib/types.js" */
import { api, path } from "../../lib/api.js";
import { fill, h } from "../../lib/dom.js";
import { can } from "../../lib/session.js";
import { choiceField } from "../../ui/choices.js";
import { deleteButton } from "../../ui/delete.js";
import { openDrawer } from "../../ui/dialog.js";
import { linesField, readAll, selectField, switchField, textField } from "../../ui/fields.js";
import { form } from "../../ui/form.js";
import { toast } from "../../ui/toast.js";
import { wordingField } from "../../ui/wording.js";
import { inputsField } from "./intent-inputs.js";

/** @type {Intent} */
const blank = { name: "", examples: [], action: "answer", faq: "general" };

/**
 * Opens an intent or, without one, a blank form.
 * @param {{ agentId: string, intent?: Intent, tools: Tool[], onChange: () => unknown }} options
 */
export function editIntent({ agentId, intent, tools, onChange }) {
  const url = intent ? path`/api/intents/${intent.name}` : "/api/intents";
  const value = intent ?? blank;
  const name = textField({
    name: "name",
    label: "Name",
    value: value.name,
    placeholder: "gift_wrap",
    required: true,
    autofocus: !intent,
  });
  const examples = linesField({
    name: "examples",
    label: "Examples",
    hint: "One on each line, as customers really write, in any language. The agent learns them when you save.",
    value: value.examples,
    rows: 6,
  });
  const action = choiceField({
    name: "action",
    label: "What the agent does",
    value: value.action,
    options: {
      answer: ["Answer", "From an FAQ or a set reply."],
      tool_call: ["Call a tool", "Collects details, then acts."],
      escalate: ["Hand over", "Passes it to your team."],
    },
    onChange: () => draw(),
  });
  const reply = wordingField({
    name: "reply",
    label: "Reply",
    hint: "The answer, or the words before a handover.",
    value: value.reply,
  });
  const call = callFields(value, tools);
  const rest = furtherFields(value);
  const details = h("div.stack");
  const callsTool = () => action.read() === "tool_call";
  const draw = () => fill(details, callsTool() ? Object.values(call) : reply);
  draw();

  function finish() {
    drawer.close();
    return onChange();
  }
  async function onSubmit() {
    const { report, priority, ...others } = readAll(rest);
    const body = {
      ...readAll({ name, examples, action, reply }),
      ...others,
      ...(callsTool() ? readAll(call) : { tool: null, inputs: null, confirm: null }),
      report: report || null,
      priority: priority || null,
    };
    await (intent ? api.patch : api.post)(url, { query: { agentId }, body });
    toast("Intent saved");
    await finish();
  }
  const extra = intent && deleteButton({ noun: "intent", url, agentId, onDeleted: finish });
  const drawer = openDrawer({
    title: intent?.name ?? "New intent",
    wide: true,
    content: (onCancel) =>
      form(
        { submit: "Save intent", onSubmit, onCancel, extra, guarded: true, readOnly: !can("manage") },
        !intent && name,
        examples,
        action,
        details,
        h(
          "details.disclosure",
          h("summary", "More options"),
          h("div.stack", rest.label, h("div.columns", rest.faq, rest.report, rest.priority), rest.actionWords),
        ),
      ),
  });
}

/**
 * @param {Intent} intent
 * @param {Tool[]} tools
 */
const callFields = (intent, tools) => ({
  tool: selectField({
    name: "tool",
    label: "Tool",
    value: intent.tool,
    options: Object.fromEntries(tools.map(({ name, enabled }) => [name, enabled ? name : `${name} (switched off)`])),
  }),
  inputs: inputsField(intent.inputs ?? []),
  confirm: switchField({ name: "confirm", label: "Ask for a yes before calling the tool", value: intent.confirm }),
});

/** @param {Intent} intent */
const furtherFields = (intent) => ({
  label: wordingField({
    name: "label",
    label: "Label",
    hint: "A short name for customers, in suggestions and confirmations.",
    value: intent.label,
  }),
  faq: selectField({
    name: "faq",
    label: "An FAQ answers instead",
    value: intent.faq,
    options: { first: "Whenever one matches", general: "For general questions", never: "Never" },
  }),
  report: selectField({
    name: "report",
    label: "Tell of the order",
    value: intent.report,
    options: { "": "Nothing", status: "Its status", arrival: "When it arrives", refund: "Its refund" },
  }),
  priority: selectField({
    name: "priority",
    label: "Ticket priority",
    value: intent.priority,
    options: { "": "Default", low: "Low", normal: "Normal", high: "High", urgent: "Urgent" },
  }),
  actionWords: linesField({
    name: "actionWords",
    label: "Action words",
    hint: "One on each line. Negated, they call the request off: “cancel” in “don’t cancel”.",
    value: intent.actionWords,
    rows: 2,
  }),
});
