import { api } from "../lib/api.js";
import { button } from "./button.js";
import { confirm } from "./dialog.js";
import { toast } from "./toast.js";

/**
 * A button that deletes an agent's FAQ, intent or tool, once the user has confirmed it.
 * @param {{ noun: string, url: string, agentId: string, onDeleted: () => unknown }} item
 */
export function deleteButton({ noun, url, agentId, onDeleted }) {
  async function onClick() {
    const text = "The agent stops using it at once. Rolling back to an earlier version restores it.";
    if (!(await confirm({ title: `Delete this ${noun}?`, text, action: `Delete ${noun}` }))) return;
    await api.delete(url, { query: { agentId } });
    toast(`The ${noun} is deleted`);
    await onDeleted();
  }
  return button("Delete", { kind: "danger", icon: "trash", onClick });
}
