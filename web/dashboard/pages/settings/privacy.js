/** @import { Page } from "../../lib/router.js" */
import { allAgents } from "../../lib/agents.js";
import { api } from "../../lib/api.js";
import { fill, h } from "../../lib/dom.js";
import { count } from "../../lib/format.js";
import { card, facts } from "../../ui/content.js";
import { readAll, selectField, textField } from "../../ui/fields.js";
import { form } from "../../ui/form.js";
import { showCustomer } from "./customer.js";

/** @typedef {{ runDays: number, ticketDays: number, callDays: number, auditDays: number }} Retention */

/** @param {Page} page */
export async function privacy({ signal }) {
  /** @type {Retention} */
  const retention = await api.get("/api/retention", { signal });
  const found = h("div", { "aria-live": "polite" });
  const fields = {
    phone: textField({ name: "phone", label: "Phone" }),
    email: textField({ name: "email", label: "Email" }),
    id: textField({ name: "id", label: "Customer id" }),
    agentId: selectField({
      name: "agentId",
      label: "Stored by",
      options: { "": "Any agent", ...Object.fromEntries(allAgents().map(({ id, name }) => [id, name])) },
    }),
  };
  const search = form(
    { submit: "Find", onSubmit: () => showCustomer(found, { ...readAll(fields), include: [] }, signal) },
    h("div.identifiers", Object.values(fields)),
  );
  // What is shown, and so what would be erased, is never for other than what is typed.
  search.addEventListener("input", () => fill(found));
  return h(
    "div.stack",
    card({ title: "One customer’s data", text: "Find it by any of these, then export or erase it." }, search),
    found,
    retentionCard(retention),
  );
}

/** @param {number} days */
const period = (days) => (days ? count(days, "day") : "For ever");

/** @param {Retention} retention */
const retentionCard = ({ runDays, ticketDays, callDays, auditDays }) =>
  card(
    { title: "How long records are kept", text: "The server’s --keep-…-days flags set this." },
    facts({
      "Conversations and runs": period(runDays),
      "Resolved tickets": period(ticketDays),
      "Calls and security events": period(callDays),
      "Record of changes": period(auditDays),
    }),
  );
