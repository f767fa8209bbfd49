/** @import { Agent } from "../../lib/types.js" */
import { h } from "../../lib/dom.js";
import { card } from "../../ui/content.js";

/**
 * The way from a new agent to a live one.
 * @param {Agent} agent
 */
export function guide({ id, name }) {
  const steps = [
    ["Add your answers", "Import a sheet of FAQs, or write them here.", `/knowledge?agentId=${id}`],
    ["Connect your orders", "From a sheet, Shopify, WooCommerce or your API.", `/tools?agentId=${id}`],
    ["Try it out", "Chat as a customer, and see each decision.", `/console?agentId=${id}`],
    ["Put it on your store", "One script tag adds the chat to your site.", `/agents/${id}/widget`],
  ];
  return card(
    { title: "Going live", text: `Four steps for ${name}.` },
    h(
      "ol.columns.guide",
      steps.map(([title, text, href]) => h("li", h("a", { href }, title), h("p.muted", text))),
    ),
  );
}
