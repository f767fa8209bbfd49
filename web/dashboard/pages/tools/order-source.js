/** @import { Tool } from "../../lib/types.js" */
import { api } from "../../lib/api.js";
import { fill, h } from "../../lib/dom.js";
import { count } from "../../lib/format.js";
import { reload } from "../../lib/router.js";
import { can } from "../../lib/session.js";
import { button } from "../../ui/button.js";
import { choiceField } from "../../ui/choices.js";
import { card } from "../../ui/content.js";
import { textField } from "../../ui/fields.js";
import { form } from "../../ui/form.js";
import { toast } from "../../ui/toast.js";
import { openImport } from "../../ui/transfer.js";
import { anyApi, shopify, wooCommerce } from "./stores.js";

/**
 * Where order_lookup looks. Each kind keeps what was typed while the user looks at another.
 * @param {string} agentId
 * @param {Tool} lookup
 */
export function orderSource(agentId, lookup) {
  /** @param {string} kind */
  const saved = (kind) => (lookup.source?.kind === kind ? lookup : {});
  const stores = new Map([
    ["shopify", shopify(saved("shopify"))],
    ["woocommerce", wooCommerce(saved("woocommerce"))],
    ["http", anyApi(saved("http"))],
  ]);
  const prefix = textField({
    name: "source.numberPrefix",
    label: "Order number prefix (optional)",
    hint: "What your numbers start with, such as EN or ORD-, so that customers may leave it out.",
    value: lookup.source?.numberPrefix,
  });
  const kind = choiceField({
    name: "source.kind",
    label: "Orders come from",
    value: lookup.source?.kind ?? "sheet",
    options: {
      sheet: ["A sheet", "Imported from a file."],
      shopify: ["Shopify", "Live, by an app."],
      woocommerce: ["WooCommerce", "Live, by an API key."],
      http: ["Your own API", "Any JSON over HTTP."],
    },
    onChange: () => draw(),
  });
  const details = h("div.stack");
  function draw() {
    const store = stores.get(kind.read());
    fill(details, store ? [store, prefix] : sheet(agentId));
  }
  draw();

  async function onSubmit() {
    const settings = stores.get(kind.read())?.read();
    const source = settings ? { ...settings.source, kind: kind.read(), numberPrefix: prefix.read() } : null;
    await api.patch("/api/tools/order_lookup", {
      query: { agentId },
      body: { source, credentials: settings?.credentials ?? null },
    });
    toast("Order source saved");
    await reload();
  }
  return card(
    { title: "Order source", text: "Customers hear about an order only once they have proved that it is theirs." },
    form({ submit: "Save source", onSubmit, guarded: true, readOnly: !can("manage") }, kind, details),
  );
}

/** @param {string} agentId */
const sheet = (agentId) => [
  h("p.soft", "Import your store’s order export as often as you like. An order with the same number is replaced."),
  h("div", button("Import orders", { icon: "upload", onClick: () => importOrders(agentId) })),
];

/** @param {string} agentId */
const importOrders = (agentId) =>
  openImport({
    title: "Import orders",
    help: [
      [
        "Shopify’s and WooCommerce’s exports work as they are. A sheet of your own needs ",
        h("code", "orderId"),
        " and ",
      ],
      [
        h("code", "status"),
        ", and a ",
        h("code", "phone"),
        " or ",
        h("code", "email"),
        " by which the customer proves that it is theirs.",
      ],
    ],
    url: "/api/orders/import",
    agentId,
    onDone: (/** @type {{ imported: number }} */ { imported }) => toast(`Imported ${count(imported, "order")}`),
  });
