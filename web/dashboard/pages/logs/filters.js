/** @import { Page } from "../../lib/router.js" */
/** @import { Intent } from "../../lib/types.js" */
import { allAgents } from "../../lib/agents.js";
import { listAll, withQuery } from "../../lib/api.js";
import { fill, h } from "../../lib/dom.js";
import { words } from "../../lib/format.js";
import { button, linkButton } from "../../ui/button.js";
import { searchBox } from "../../ui/fields.js";
import { agentFilter, selectFilter } from "../../ui/filters.js";
import { actionLabels } from "../../ui/status.js";
import { toastError } from "../../ui/toast.js";
import { kindName } from "./kinds.js";

const names = ["q", "agentId", "intent", "action", "status", "test", "from", "to", "conversationId"];

/** @param {Page["query"]} query */
export const isFiltered = (query) => names.some((name) => query[name]);

/** @param {string} [kind] */
export const unfiltered = (kind) => withQuery("/logs", { kind: kind === "chat" ? "" : kind });

/**
 * Turns the URL's filters into the API's. Its dates are the reader's days, whereas the API's are UTC's.
 * @param {Page["query"]} query
 */
export const runFilter = (query) => ({
  ...Object.fromEntries(names.map((name) => [name, query[name]])),
  kind: kindName(query),
  from: midnight(query.from, 0),
  to: midnight(query.to, 1),
});

/**
 * @param {string | undefined} date Anything but a date is left for the API to judge.
 * @param {number} daysLater
 */
function midnight(date, daysLater) {
  const time = new Date(`${date}T00:00`);
  time.setDate(time.getDate() + daysLater);
  return time.toJSON() ?? date;
}

/**
 * @param {Page} page
 * @param {() => unknown} onChange
 */
export async function filterBar(page, onChange) {
  const { query, setQuery, signal } = page;
  const clear = linkButton("Clear", unfiltered(query.kind), { kind: "quiet" });
  clear.hidden = !isFiltered(query);

  /** @param {Page["query"]} [changes] */
  function apply(changes = {}) {
    setQuery(changes);
    clear.hidden = !isFiltered(query);
    onChange();
  }
  /** @type {(name: string, label: string, options: Record<string, string>) => HTMLElement} */
  const select = (name, label, options) => selectFilter(page, { name, label, options }, apply);

  /** @type {(name: string, label: string) => HTMLElement} */
  function date(name, label) {
    const input = h("input", { type: "date", name, value: query[name] });
    input.addEventListener("change", () => apply({ [name]: input.value }));
    return h("label.date", label, input);
  }

  const dates = [date("from", "From"), date("to", "To")];
  if (kindName(query) !== "chat")
    return h("search.log-filters", h("div.toolbar", agentFilter(page, apply), dates, clear));

  const intents = h("div");
  async function drawIntents() {
    const agents = allAgents().filter(({ id }) => !query.agentId || id === query.agentId);
    /** @type {Intent[][]} */
    const lists = await Promise.all(
      agents.map(({ id }) => listAll("/api/intents", { signal, query: { agentId: id } })),
    );
    const known = [...lists.flat().map(({ name }) => name), "out_of_scope"].sort();
    fill(
      intents,
      select("intent", "Intent", { "": "Any intent", ...Object.fromEntries(known.map((name) => [name, words(name)])) }),
    );
  }
  await drawIntents();

  const conversation = button("One conversation", {
    icon: "close",
    onClick() {
      conversation.remove();
      apply({ conversationId: "" });
    },
  });
  return h(
    "search.log-filters",
    h(
      "div.toolbar",
      searchBox({ label: "Search messages", value: query.q, onSearch: (q) => apply({ q }) }),
      dates,
      query.conversationId && conversation,
      clear,
    ),
    h(
      "div.columns",
      agentFilter(page, () => {
        apply();
        drawIntents().catch(toastError);
      }),
      intents,
      select("action", "Action", { "": "Any action", ...actionLabels }),
      select("status", "Safety status", {
        "": "Any safety status",
        passed: "Passed",
        flagged: "Flagged",
        blocked: "Blocked",
      }),
      select("test", "Test chats", { "": "All chats", false: "Customers only", true: "Tests only" }),
    ),
  );
}
