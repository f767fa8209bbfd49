import { agentName } from "../../lib/agents.js";
import { api, saveFile } from "../../lib/api.js";
import { fill, h } from "../../lib/dom.js";
import { count, number } from "../../lib/format.js";
import { button } from "../../ui/button.js";
import { card, facts, notice } from "../../ui/content.js";
import { confirm } from "../../ui/dialog.js";
import { table } from "../../ui/table.js";
import { showUnconfirmed } from "./unconfirmed.js";

/**
 * @typedef {{ phone: string, email: string, id: string, agentId: string, include: string[] }} Request
 * @typedef {{ id: string, kind: string, agentId: string, doubt: "typed" | "shared", included: boolean }} Unconfirmed
 * @typedef {Record<"contacts" | "orders" | "conversations" | "messages" | "plans" | "tickets" | "openTickets" | "calls" | "pendingCalls", number>} Counts
 * @typedef {{ contacts: { id?: string, phone?: string, email?: string }[], unconfirmed: Unconfirmed[], others: number, counts: Counts }} Preview
 */

const doubts = { typed: "Someone typed the contact, and proved nothing", shared: "It is also about someone else" };

/**
 * Shows what is stored about a customer, with the buttons that export and erase it.
 * @param {HTMLElement} within
 * @param {Request} body
 * @param {AbortSignal} signal
 */
export async function showCustomer(within, body, signal) {
  /** @type {Preview} */
  const { contacts, unconfirmed, others, counts } = await api.post("/api/customers/find", { body, signal });
  const left =
    others > 0 &&
    notice("info", `Left alone: ${count(others, "record")} of other customers with the same phone or address.`);
  if (!summary(counts) && !unconfirmed.length) {
    return fill(within, h("div.stack", notice("info", "Nothing is stored about this customer."), left));
  }

  /** @param {Unconfirmed} record */
  function toggle({ id, included }) {
    const include = included ? body.include.filter((other) => other !== id) : [...body.include, id];
    return showCustomer(within, { ...body, include }, signal);
  }
  async function exportAll() {
    const stored = await api.post("/api/customers/export", { body });
    saveFile("customer.json", new Blob([JSON.stringify(stored, null, 2)], { type: "application/json" }));
  }
  async function erase() {
    if (
      !(await confirm({ title: "Erase this customer?", text: warning(counts, unconfirmed), action: "Erase for good" }))
    )
      return;
    /** @type {{ erased: Counts }} */
    const { erased } = await api.post("/api/customers/erase", { body });
    fill(within, notice("good", `Erased ${summary(erased) || "nothing"}.`));
  }
  const actions = [
    button("Export", { onClick: exportAll }),
    button("Erase", { kind: "danger", icon: "trash", onClick: erase }),
  ];
  const stored = facts({
    Contacts: contacts.map(({ id, phone, email }) => h("div", [id, phone, email].filter(Boolean).join(" · "))),
    Orders: number(counts.orders),
    Conversations: `${number(counts.conversations)}, with ${count(counts.messages, "message")}`,
    Tickets: `${number(counts.tickets)}, ${number(counts.openTickets)} open`,
    Plans: number(counts.plans),
    "Tool calls": `${number(counts.calls)}, ${number(counts.pendingCalls)} awaiting approval`,
  });
  fill(
    within,
    h(
      "div.stack",
      card({ title: "What is stored", actions }, stored),
      left,
      unconfirmed.length > 0 && unconfirmedCard(unconfirmed, toggle),
    ),
  );
}

/**
 * @param {Unconfirmed[]} records
 * @param {(record: Unconfirmed) => Promise<void>} toggle
 */
const unconfirmedCard = (records, toggle) =>
  card(
    { title: "May be theirs", text: "Read each, and include those that are. The rest are not exported or erased." },
    table(
      {
        label: "May be theirs",
        columns: [
          { title: "Record", kind: "main", cell: ({ kind, doubt }) => [`A ${kind}`, h("small.muted", doubts[doubt])] },
          { title: "Agent", cell: ({ agentId }) => agentName(agentId) },
          {
            title: "",
            kind: "actions",
            cell: (record) =>
              h(
                "div.row",
                button("Read", { small: true, onClick: () => showUnconfirmed(record) }),
                button(record.included ? "Leave out" : "Include", { small: true, onClick: () => toggle(record) }),
              ),
          },
        ],
      },
      records,
    ),
  );

/** @param {Counts} counts */
const summary = ({ contacts, orders, conversations, tickets, plans, calls }) =>
  Object.entries({
    contact: contacts,
    order: orders,
    conversation: conversations,
    ticket: tickets,
    plan: plans,
    call: calls,
  })
    .filter(([, amount]) => amount)
    .map(([noun, amount]) => count(amount, noun))
    .join(", ");

/**
 * @param {Counts} counts
 * @param {Unconfirmed[]} unconfirmed
 */
const warning = (counts, unconfirmed) =>
  [
    `This deletes ${summary(counts) || "nothing"}, and cannot be undone.`,
    counts.openTickets && `Staff lose ${count(counts.openTickets, "open ticket")}.`,
    counts.pendingCalls && `It rejects ${count(counts.pendingCalls, "call")} awaiting approval.`,
    unconfirmed.some(({ included }) => !included) && "Records that you left out stay, but lose the customer’s contact.",
  ]
    .filter(Boolean)
    .join(" ");
