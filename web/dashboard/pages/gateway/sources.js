/** @import { Page } from "../../lib/router.js" */
/** @import { Column } from "../../ui/table.js" */
import { api, path } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { reload } from "../../lib/router.js";
import { button } from "../../ui/button.js";
import { badge, card, notice } from "../../ui/content.js";
import { confirm, openDialog } from "../../ui/dialog.js";
import { linesField, readAll, selectField, switchField, textField } from "../../ui/fields.js";
import { form, invalid } from "../../ui/form.js";
import { table } from "../../ui/table.js";
import { toast } from "../../ui/toast.js";

/** @typedef {{ name: string, folder?: string, globs?: string[], scopes?: string[], purposes?: string[], closed?: boolean }} Source */
/** @typedef {{ items: Source[], folders: string[] }} Library */

/** @param {Source} source */
function standing({ closed, scopes, purposes }) {
  if (closed) return badge("Closed", "warn");
  return scopes || purposes ? badge("Limited", "info") : badge("Open", "good");
}

/** @type {Column<Source>[]} */
const columns = [
  {
    title: "Source",
    kind: "main",
    cell: ({ name, folder, globs }) => [
      h("strong", name),
      h("small.muted", folder ? `${globs?.join(", ")} in ${folder}` : "The agent’s FAQs"),
    ],
  },
  { title: "Needs scopes", cell: ({ scopes }) => scopes?.join(", ") ?? "None" },
  { title: "For purposes", cell: ({ purposes }) => purposes?.join(", ") ?? "Any" },
  { title: "Status", cell: standing },
];

/** @param {Page} page */
export async function sources({ agent, signal }) {
  /** @type {Library} */
  const library = await api.get("/api/context/sources", { signal, query: { agentId: agent.id } });
  const hasFolders = library.folders.length > 0;
  return [
    !hasFolders &&
      notice("info", "To offer files as well as FAQs, start the server with ", h("code", "--context-folders"), "."),
    card(
      {
        title: "Context sources",
        text: "What an agent may be given when it asks for context. Where sources overlap, a key must satisfy them all.",
        actions:
          hasFolders && button("Add source", { kind: "primary", icon: "plus", onClick: () => edit(agent.id, library) }),
      },
      table({ label: "Context sources", columns, onOpen: (source) => edit(agent.id, library, source) }, library.items),
    ),
  ];
}

/**
 * @param {string} agentId
 * @param {Library} library
 * @param {Source} [source] Without one, it adds a source.
 */
function edit(agentId, { items, folders }, source) {
  const name = textField({ name: "name", label: "Name", placeholder: "handbook", required: true, autofocus: true });
  const choices = source?.folder ? [source.folder, ...folders] : folders;
  const files = source?.name !== "faqs" && {
    folder: selectField({
      name: "folder",
      label: "Folder",
      value: source?.folder,
      options: Object.fromEntries(choices.map((folder) => [folder, folder])),
    }),
    globs: linesField({
      name: "globs",
      label: "Files",
      value: source?.globs ?? ["**/*.md"],
      rows: 2,
      hint: "One glob on each line. Dotfiles, databases, binaries, large files and links are always withheld.",
    }),
  };
  const access = {
    scopes: linesField({
      name: "scopes",
      label: "Required scopes",
      value: source?.scopes,
      rows: 2,
      hint: "One on each line. A key needs them all.",
    }),
    purposes: linesField({
      name: "purposes",
      label: "Allowed purposes",
      value: source?.purposes,
      rows: 2,
      hint: "One on each line. Blank allows any.",
    }),
    closed: switchField({ name: "closed", label: "Withhold from every key", value: source?.closed }),
  };
  const url = () => path`/api/context/sources/${source?.name ?? name.read()}`;

  async function onSubmit() {
    if (!source && items.some((other) => other.name === name.read())) throw invalid("name", "Another source has it");
    await api.put(url(), { query: { agentId }, body: { ...(files && readAll(files)), ...readAll(access) } });
    toast("Source saved");
    await reload();
  }
  async function remove() {
    const text = "Its limits go with it: a file that another source covers too becomes readable on that one’s terms.";
    if (!(await confirm({ title: "Delete this source?", text, action: "Delete source" }))) return;
    await api.delete(url(), { query: { agentId } });
    await reload();
  }
  const extra = source?.folder && button("Delete", { kind: "danger", icon: "trash", onClick: remove });
  openDialog({
    title: source ? `Edit ${source.name}` : "Add a source",
    wide: true,
    content: (onCancel) =>
      form(
        { submit: "Save", onSubmit, onCancel, extra },
        !source && name,
        files && Object.values(files),
        h("div.columns", access.scopes, access.purposes),
        access.closed,
      ),
  });
}
