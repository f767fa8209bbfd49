import { api, path } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { navigate } from "../../lib/router.js";
import { openDialog } from "../../ui/dialog.js";
import { readAll, switchField, textField } from "../../ui/fields.js";
import { form } from "../../ui/form.js";
import { pairsField, secretField } from "../tools/request.js";

/**
 * @typedef {object} Upstream
 * @property {string} name
 * @property {string} agentId
 * @property {"http" | "stdio"} transport
 * @property {string} [url]
 * @property {Record<string, string>} [headers]
 * @property {{ clientId?: string, clientSecret?: string, issuer?: string }} [oauth]
 * @property {boolean} [authorized]
 */

/**
 * @param {string} agentId
 * @param {Upstream} [item] Without one, it connects a server.
 */
export function editUpstream(agentId, item) {
  const name = textField({
    name: "name",
    label: "Name",
    hint: "Its tools are called NAME_TOOL.",
    placeholder: "helpdesk",
    required: true,
    autofocus: true,
  });
  const fields = {
    url: textField({
      name: "url",
      label: "URL",
      type: "url",
      value: item?.url,
      placeholder: "https://example.com/mcp",
      required: true,
    }),
    headers: pairsField({
      name: "headers",
      label: "Headers",
      hint: "Stored encrypted. A new URL needs them again.",
      noun: "header",
      value: item?.headers,
      example: "Authorization",
      valueField: (key, text) => secretField(`headers.${key}`, "Value", Boolean(text)),
    }),
  };
  const client = {
    clientId: textField({
      name: "oauth.clientId",
      label: "Client ID",
      value: item?.oauth?.clientId,
      hint: "Without one, the gateway registers itself.",
    }),
    clientSecret: secretField("oauth.clientSecret", "Client secret", Boolean(item?.oauth?.clientSecret), false),
    issuer: textField({ name: "oauth.issuer", label: "Issuer", type: "url", value: item?.oauth?.issuer }),
  };
  const clientFields = h("div.columns", { hidden: !item?.oauth }, Object.values(client));
  const usesOAuth = switchField({
    name: "oauth",
    label: "Sign in with OAuth",
    value: Boolean(item?.oauth),
    onchange: () => clientFields.toggleAttribute("hidden", !usesOAuth.read()),
  });

  async function onSubmit() {
    const body = { ...readAll(fields), oauth: usesOAuth.read() ? readAll(client) : item && null };
    /** @type {Upstream} */
    const saved = await (item
      ? api.patch(path`/api/upstreams/${item.name}`, { body })
      : api.post("/api/upstreams", { body: { ...body, name: name.read(), agentId } }));
    await navigate(path`/gateway/upstreams/${saved.name}`);
  }
  openDialog({
    title: item ? `Edit ${item.name}` : "Connect a server",
    wide: true,
    content: (onCancel) =>
      form(
        { submit: item ? "Save" : "Connect", onSubmit, onCancel },
        !item && name,
        Object.values(fields),
        usesOAuth,
        clientFields,
      ),
  });
}
