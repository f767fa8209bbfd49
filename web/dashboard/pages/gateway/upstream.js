/** @import { Upstream } from "./upstream-form.js" */
import { api, path } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { navigate, reload } from "../../lib/router.js";
import { can } from "../../lib/session.js";
import { button, linkButton } from "../../ui/button.js";
import { badge, card, notice } from "../../ui/content.js";
import { confirm, openDialog } from "../../ui/dialog.js";
import { offers } from "./offers.js";
import { editUpstream } from "./upstream-form.js";

/** @param {Upstream} item */
export const addressOf = ({ url }) => url ?? "A command, set by whoever runs the server";

/** @param {Upstream} item */
export function accessBadge({ transport, oauth, authorized, headers }) {
  if (oauth) return authorized ? badge("Signed in", "good") : badge("Needs a sign-in", "warn");
  return badge(transport === "stdio" ? "Command" : headers ? "Headers" : "No credentials");
}

/**
 * @param {string} name
 * @param {AbortSignal} signal
 */
export async function upstream(name, signal) {
  const url = path`/api/upstreams/${name}`;
  /** @type {Upstream} */
  const item = await api.get(url, { signal });
  const needsSignIn = Boolean(item.oauth) && !item.authorized;

  async function remove() {
    const text = "Its tools leave the agent at once, and its credentials are erased.";
    if (!(await confirm({ title: `Delete ${name}?`, text, action: "Delete upstream" }))) return;
    await api.delete(url);
    await navigate("/gateway/upstreams");
  }
  const actions = can("admin") &&
    item.transport === "http" && [
      item.oauth &&
        button(needsSignIn ? "Sign in" : "Sign in again", {
          kind: needsSignIn ? "primary" : undefined,
          icon: "key",
          onClick: () => signIn(url, name),
        }),
      button("Edit", { icon: "edit", onClick: () => editUpstream(item.agentId, item) }),
      button("Delete", { kind: "danger", icon: "trash", onClick: remove }),
    ];
  return [
    card({ title: h("span.row", name, accessBadge(item)), text: addressOf(item), actions }),
    needsSignIn ? notice("info", "Its tools appear once an admin has signed in.") : offers(`${url}/tools`, signal),
  ];
}

/**
 * The upstream chooses the address, so the user sees its host before following it.
 * @param {string} url
 * @param {string} name
 */
async function signIn(url, name) {
  /** @type {{ authorizationUrl: string }} */
  const { authorizationUrl } = await api.post(`${url}/authorize`, { body: { baseUrl: location.origin } });
  const { host, protocol } = new URL(authorizationUrl);
  if (!/^https?:$/.test(protocol)) throw new Error("The upstream’s sign-in page is not a web address.");
  openDialog({
    title: `Sign in to ${name}`,
    onClose: reload,
    content: (close) => [
      h("p.soft", "Sign in at ", h("strong", host), " within ten minutes, then come back here."),
      h(
        "div.form-actions",
        button("Done", { onClick: close }),
        linkButton("Open the sign-in page", authorizationUrl, { kind: "primary", icon: "external", newTab: true }),
      ),
    ],
  });
}
