/** @import { OrderSource, Tool } from "../../lib/types.js" */
/** @import { Field } from "../../ui/fields.js" */
import { fill, h } from "../../lib/dom.js";
import { words } from "../../lib/format.js";
import { segmented } from "../../ui/choices.js";
import { notice } from "../../ui/content.js";
import { asField, readAll, switchField, textField } from "../../ui/fields.js";
import { credentialsField, requestField, secretField } from "./request.js";

/**
 * The settings of one kind of store, starting from those that are saved.
 * @typedef {(saved: Partial<Tool>) => Field<{ source: Partial<OrderSource>, credentials: Record<string, string> }>} Store
 */

/** @type {(saved: Partial<Tool>, ...names: string[]) => Record<string, Field<string>>} */
const secrets = (saved, ...names) =>
  Object.fromEntries(
    names.map((name) => [name, secretField(`credentials.${name}`, words(name), Boolean(saved.credentials?.[name]))]),
  );

/** @type {(saved: Partial<Tool>, placeholder: string) => Field<string>} */
const address = (saved, placeholder) =>
  textField({
    name: "source.baseUrl",
    label: "Store address",
    type: "url",
    value: saved.source?.baseUrl,
    placeholder,
    required: true,
  });

/** @type {Store} */
export function shopify(saved) {
  const source = {
    baseUrl: address(saved, "https://NAME.myshopify.com"),
    apiVersion: textField({
      name: "source.apiVersion",
      label: "API version (optional)",
      value: saved.source?.apiVersion,
      placeholder: "2026-10",
    }),
  };
  const [client, token] = [secrets(saved, "clientId", "clientSecret"), secrets(saved, "accessToken")];
  const method = segmented({
    name: "method",
    label: "The app signs in with",
    value: saved.credentials?.accessToken ? "token" : "client",
    options: { client: "Client ID and secret", token: "Access token" },
    onChange: () => draw(),
  });
  const chosen = () => (method.read() === "token" ? token : client);
  const credentials = h("div.columns", { "data-field": "credentials" });
  const draw = () => fill(credentials, Object.values(chosen()));
  draw();

  const scopes = notice(
    "info",
    ["The app needs ", h("code", "read_orders"), " and access to customers’ contact details. Without "],
    [h("code", "read_all_orders"), ", Shopify shows only the last 60 days."],
  );
  return asField(h("div.stack", h("div.columns", Object.values(source)), method, credentials, scopes), () => ({
    source: readAll(source),
    credentials: readAll(chosen()),
  }));
}

/** @type {Store} */
export function wooCommerce(saved) {
  const source = {
    baseUrl: address(saved, "https://shop.example.com"),
    trackingMetaKey: textField({
      name: "source.trackingMetaKey",
      label: "Tracking field (optional)",
      hint: "The meta_data key that holds the tracking number. Without it there is no tracking.",
      value: saved.source?.trackingMetaKey,
      placeholder: "_wc_shipment_tracking_items",
    }),
    credentialsInQuery: switchField({
      name: "source.credentialsInQuery",
      label: "Send the key in the URL",
      hint: "Only for an HTTPS host that strips the Authorization header. The secret may reach that host’s logs.",
      value: saved.source?.credentialsInQuery,
    }),
  };
  const credentials = secrets(saved, "consumerKey", "consumerSecret");
  return asField(
    h(
      "div.stack",
      source.baseUrl,
      h("div.columns", Object.values(credentials)),
      source.trackingMetaKey,
      source.credentialsInQuery,
    ),
    () => ({ source: readAll(source), credentials: readAll(credentials) }),
  );
}

/** The fields of an order, each with an example of its path. */
const paths = {
  root: "order",
  status: "state",
  orderId: "number",
  phone: "billing.phone",
  email: "billing.email",
  customerId: "",
  eta: "",
  carrier: "",
  trackingNumber: "parcels.0.awb",
  trackingUrl: "",
  items: "lines.*.name",
  total: "",
  currency: "",
  refundStatus: "",
  refundAmount: "",
};

/** @type {Store} */
export function anyApi(saved) {
  const request = requestField({
    name: "source.request",
    value: saved.source?.request,
    methods: ["GET", "POST"],
    example: "https://erp.example.com/orders/{orderId}",
    hint: "{orderId} stands for the order’s number.",
  });
  const credentials = credentialsField(saved.credentials);
  const mapping = Object.fromEntries(
    Object.entries(paths).map(([key, placeholder]) => [
      key,
      textField({
        name: `source.mapping.${key}`,
        label: words(key),
        value: saved.source?.mapping?.[key],
        placeholder,
        class: "mono",
      }),
    ]),
  );
  const mappingGroup = h(
    "fieldset.field",
    { "data-field": "source.mapping" },
    h("legend", "Where the response has each field"),
    h(
      "p.hint",
      "Dotted paths, starting at the root; * is every item of a list. Give the status, and a phone, email or customer ID.",
    ),
    h("div.columns.mapping", Object.values(mapping)),
  );
  return asField(h("div.stack", request, credentials, mappingGroup), () => ({
    source: { request: request.read(), mapping: readAll(mapping) },
    credentials: credentials.read(),
  }));
}
