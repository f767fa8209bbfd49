/** @import { Page } from "../../lib/router.js" */
/** @import { Key, Scope } from "../../lib/types.js" */
import { api, path } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { number } from "../../lib/format.js";
import { listProviders } from "../../lib/models.js";
import { button } from "../../ui/button.js";
import { checklist } from "../../ui/choices.js";
import { badge, card, emptyState, timeAgo } from "../../ui/content.js";
import { confirm, openDialog } from "../../ui/dialog.js";
import { numberField, readAll, textField } from "../../ui/fields.js";
import { form, invalid } from "../../ui/form.js";
import { pagedTable } from "../../ui/table.js";
import { toast } from "../../ui/toast.js";
import { describeLimits, editLimits, limitsField } from "./model-limits.js";
import { agentNames, agentsField, revealSecret } from "./parts.js";

/** @type {Record<Scope, [string, string]>} */
const scopes = {
  run: ["Run", "Send messages"],
  vouch: ["Vouch", "Say who the customer is"],
  read: ["Read", "See agents, logs and tickets"],
  support: ["Support", "Work on tickets, and see contacts"],
  manage: ["Manage", "Change agents and orders"],
  approve: ["Approve", "Decide on held tool calls"],
  gate: ["Gate", "Ask the gate and the planner"],
  follow: ["Follow", "See its own calls, and verify receipts"],
  models: ["Models", "Call language models through /v1"],
  metrics: ["Metrics", "Scrape /metrics"],
  admin: ["Admin", "Everything"],
};

/** @param {Page} page */
export async function keys({ signal }) {
  const list = pagedTable({
    label: "API keys",
    columns: [
      { title: "Name", kind: "main", cell: described },
      { title: "Key", cell: (key) => h("code", `${key.hint}…`) },
      {
        title: "Scopes",
        cell: (key) =>
          h(
            "div.row",
            key.scopes.map((scope) => badge(scopes[scope][0])),
          ),
      },
      { title: "Created", cell: (key) => timeAgo(key.createdAt) },
      {
        title: "",
        kind: "actions",
        cell: (key) =>
          key.revokedAt
            ? badge("Revoked", "bad")
            : h(
                "div.row",
                usesModels(key.scopes) && button("Model limits", { small: true, onClick: () => limit(key) }),
                button("Revoke", { small: true, onClick: () => revoke(key) }),
              ),
      },
    ],
    load: (cursor) => api.get("/api/keys", { signal, query: { cursor } }),
    empty: () =>
      emptyState({
        icon: "key",
        title: "No keys yet",
        text: "The chat widget needs none. Create one when your own server is to call the API.",
      }),
  });

  /** @type {(key: Key) => Promise<void>} */
  const limit = (key) => editLimits(key, list.refresh);

  /** @param {Key} key */
  async function revoke({ id, name }) {
    const text = "Whatever uses this key stops working. This cannot be undone.";
    if (!(await confirm({ title: `Revoke ${name}?`, text, action: "Revoke" }))) return;
    await api.delete(path`/api/keys/${id}`);
    toast("Key revoked");
    await list.refresh();
  }
  await list.refresh();
  const actions = button("Create key", { kind: "primary", icon: "plus", onClick: () => create(list.refresh) });
  return card(
    { title: "API keys", text: "Give each program a key of its own, with only the scopes that it needs.", actions },
    list.element,
  );
}

/** @param {string[]} held */
const usesModels = (held) => held.includes("models") || held.includes("admin");

/** @param {Key} key */
const described = ({ name, agents, ratePerMinute, modelLimits }) => [
  h("strong", name),
  h("small.muted", agentNames(agents), ratePerMinute ? ` · ${number(ratePerMinute)} requests a minute` : null),
  modelLimits && h("small.muted", describeLimits(modelLimits)),
];

/** @param {() => Promise<void>} refresh */
async function create(refresh) {
  const fields = {
    name: textField({ name: "name", label: "Name", placeholder: "Storefront server", required: true, autofocus: true }),
    purpose: textField({ name: "purpose", label: "Purpose", hint: "Optional. A policy’s rules can read it." }),
    scopes: checklist({ name: "scopes", label: "Scopes", value: ["run"], options: scopes }),
    agents: agentsField([]),
    ratePerMinute: numberField({
      name: "ratePerMinute",
      label: "Requests a minute",
      hint: "Requests past this are refused until the rate drops.",
      value: 12_000,
      min: 1,
    }),
  };
  const limits = limitsField({}, await listProviders());
  const modelTerms = h("section.stack", { hidden: true }, h("h3", "Model limits"), limits);
  fields.scopes.addEventListener("change", () => (modelTerms.hidden = !usesModels(fields.scopes.read())));

  async function onSubmit() {
    const body = { ...readAll(fields), modelLimits: modelTerms.hidden ? undefined : limits.read() };
    if (!body.scopes.length) throw invalid("scopes", "Tick at least one.");
    /** @type {{ key: string }} */
    const { key } = await api.post("/api/keys", { body });
    dialog.close();
    revealSecret("Your new key", key);
    await refresh();
  }
  const dialog = openDialog({
    title: "Create a key",
    wide: true,
    content: (onCancel) => form({ submit: "Create key", onSubmit, onCancel }, Object.values(fields), modelTerms),
  });
}
