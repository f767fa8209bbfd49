/** @import { Child } from "../../lib/dom.js" */
/** @import { Agent } from "../../lib/types.js" */
import { api } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { reload } from "../../lib/router.js";
import { can } from "../../lib/session.js";
import { form } from "../../ui/form.js";
import { toast } from "../../ui/toast.js";

/**
 * A form that saves some of an agent's settings as a new version.
 * @param {Agent} agent
 * @param {() => object} read Returns the settings to send.
 * @param {...Child} cards
 */
export function settingsForm(agent, read, ...cards) {
  async function onSubmit() {
    /** @type {Agent} */
    const saved = await api.patch(`/api/agents/${agent.id}`, { body: read() });
    toast(saved.version === agent.version ? "Nothing has changed" : `Saved as version ${saved.version}`);
    await reload();
  }
  return form(
    { submit: "Save changes", onSubmit, guarded: true, readOnly: !can("manage") },
    h("div.stack.sections", ...cards),
  );
}
