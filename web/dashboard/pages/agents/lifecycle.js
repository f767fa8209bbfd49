/** @import { Agent } from "../../lib/types.js" */
import { api } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { navigate } from "../../lib/router.js";
import { button } from "../../ui/button.js";
import { choiceField } from "../../ui/choices.js";
import { confirm, openDialog } from "../../ui/dialog.js";
import { textField } from "../../ui/fields.js";
import { form } from "../../ui/form.js";
import { menu, menuItem } from "../../ui/menu.js";
import { toast } from "../../ui/toast.js";

/** @param {Agent} agent */
export const agentMenu = (agent) =>
  menu(
    button("More", { icon: "more", iconOnly: true }),
    menuItem("Make a copy", "copy", () => createAgent(agent)),
    menuItem("Delete agent", "trash", () => deleteAgent(agent)),
  );

/** @param {Agent} [original] An agent to copy, in place of a template. */
export function createAgent(original) {
  const name = textField({
    name: "name",
    label: "Name",
    value: original && `Copy of ${original.name}`,
    required: true,
    autofocus: true,
  });
  const id = textField({
    name: "id",
    label: "ID (optional)",
    class: "mono",
    hint: "For the widget and the API. It cannot be changed later.",
  });
  const template = choiceField({
    name: "template",
    label: "Start from",
    value: "store",
    options: {
      store: ["Online store", "Knows orders, refunds, returns and delivery."],
      blank: ["Blank", "For a subject of your own."],
    },
  });

  async function onSubmit() {
    const origin = original ? { copyOf: original.id } : { template: template.read() };
    /** @type {Agent} */
    const created = await api.post("/api/agents", { body: { name: name.read(), id: id.read(), ...origin } });
    toast(`${created.name} is ready`);
    await navigate(`/agents/${created.id}`);
  }
  openDialog({
    title: original ? "Copy agent" : "New agent",
    content: (onCancel) =>
      form(
        { submit: original ? "Create copy" : "Create agent", onSubmit, onCancel },
        name,
        id,
        original
          ? h("p.soft", "The copy gets the settings, intents, FAQs and tools, but not imported orders.")
          : template,
      ),
  });
}

/** @param {Agent} agent */
async function deleteAgent(agent) {
  const text = "Its widget stops answering, and its FAQs, intents and versions go for good. Its logs and tickets stay.";
  if (!(await confirm({ title: `Delete ${agent.name}?`, text, action: "Delete agent" }))) return;
  await api.delete(`/api/agents/${agent.id}`);
  toast(`${agent.name} is deleted`);
  await navigate("/agents");
}
