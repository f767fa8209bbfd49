/** @import { Entry } from "../../ui/transcript.js" */
import { api, path } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { jsonBlock } from "../../ui/code.js";
import { openDrawer } from "../../ui/dialog.js";
import { transcriptLine } from "../../ui/transcript.js";

/**
 * Shows a record, for an admin to judge whose it is.
 * @param {{ id: string, kind: string }} record
 */
export async function showUnconfirmed({ id, kind }) {
  const shown =
    kind === "conversation"
      ? await transcript(id)
      : jsonBlock(await api.get(kind === "plan" ? path`/api/planner/${id}` : path`/api/gate/calls/${id}`));
  openDrawer({ title: `The ${kind}`, subtitle: id, content: () => shown });
}

/** @param {string} id */
async function transcript(id) {
  /** @type {{ items: Entry[] }} */
  const { items } = await api.get(path`/api/conversations/${id}`);
  return h("div.transcript", items.map(transcriptLine));
}
