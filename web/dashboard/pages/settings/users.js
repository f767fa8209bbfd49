/** @import { Page } from "../../lib/router.js" */
/** @import { Role, User } from "../../lib/types.js" */
import { newPasswordField } from "../../frame/sign-in.js";
import { api, path } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { currentUser } from "../../lib/session.js";
import { button } from "../../ui/button.js";
import { choiceField } from "../../ui/choices.js";
import { avatar, badge, card, timeAgo } from "../../ui/content.js";
import { confirm, openDialog } from "../../ui/dialog.js";
import { readAll, textField } from "../../ui/fields.js";
import { form } from "../../ui/form.js";
import { pagedTable } from "../../ui/table.js";
import { toast } from "../../ui/toast.js";

/** @typedef {User & { createdAt: string }} Member */

/** @type {Record<Role, [string, string]>} */
const roles = {
  admin: ["Admin", "Everything, including these settings."],
  editor: ["Editor", "Changes agents and policies, and works the inbox."],
  support: ["Support", "The inbox, logs and approvals."],
  viewer: ["Viewer", "Looks, but changes nothing."],
};

/** @param {Page} page */
export async function users({ signal }) {
  /** @type {ReturnType<typeof pagedTable<Member>>} */
  const list = pagedTable({
    label: "Users",
    columns: [
      { title: "Name", kind: "main", cell: person },
      { title: "Role", cell: ({ role }) => badge(roles[role][0], role === "admin" ? "brand" : "neutral") },
      { title: "Added", cell: (user) => timeAgo(user.createdAt) },
    ],
    load: (cursor) => api.get("/api/users", { signal, query: { cursor } }),
    empty: () => null,
    onOpen: (user) => edit(list.refresh, user),
  });
  await list.refresh();
  const actions = button("Add user", { kind: "primary", icon: "plus", onClick: () => edit(list.refresh) });
  return card({ title: "Users", text: "Who can sign in, and what each may do.", actions }, list.element);
}

/** @param {Member} user */
const person = ({ id, name, email }) =>
  h(
    "span.person",
    avatar(name),
    h("span", h("strong", name), id === currentUser()?.id && " (you)", h("small.muted", email)),
  );

/**
 * @param {() => Promise<void>} refresh
 * @param {User} [user] Without one, it adds a user.
 */
function edit(refresh, user) {
  const isSelf = user?.id === currentUser()?.id;
  const hint = "Leave it blank to keep the current one. A new one signs them out everywhere.";
  const fields = {
    name: textField({ name: "name", label: "Name", value: user?.name, required: true, autofocus: true }),
    email: textField({ name: "email", label: "Email", type: "email", value: user?.email, required: true }),
    role: choiceField({ name: "role", label: "Role", value: user?.role ?? "support", options: roles }),
    password: user
      ? textField({ name: "password", label: "New password", type: "password", autocomplete: "new-password", hint })
      : newPasswordField("First password"),
  };
  const url = user ? path`/api/users/${user.id}` : "/api/users";

  /** @param {string} message */
  async function finish(message) {
    dialog.close();
    // The navigation shows one's own name and follows one's own role.
    if (isSelf) return location.reload();
    toast(message);
    await refresh();
  }
  async function onSubmit() {
    const body = readAll(fields);
    await (user ? api.patch(url, { body }) : api.post(url, { body }));
    await finish(user ? "User saved" : "User added");
  }
  async function remove() {
    const text = "They are signed out at once. Their replies and changes stay on record.";
    if (!(await confirm({ title: `Remove ${user?.name}?`, text, action: "Remove" }))) return;
    await api.delete(url);
    await finish("User removed");
  }
  const extra = user && !isSelf && button("Remove", { kind: "danger", onClick: remove });
  const dialog = openDialog({
    title: user ? "Edit user" : "Add a user",
    content: (onCancel) =>
      form({ submit: user ? "Save" : "Add user", onSubmit, onCancel, extra }, Object.values(fields)),
  });
}
