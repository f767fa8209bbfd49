/** @import { Page } from "../../lib/router.js" */
/** @import { List } from "../../lib/types.js" */
/** @import { Call } from "../../gate/types.js" */
import { argumentsInBrief, statusBadge, statuses } from "../../gate/call.js";
import { countWaiting } from "../../gate/waiting.js";
import { api } from "../../lib/api.js";
import { fill, h } from "../../lib/dom.js";
import { can } from "../../lib/session.js";
import { linkButton } from "../../ui/button.js";
import { emptyState, pageHeader, tabs, timeAgo } from "../../ui/content.js";
import { openDrawer } from "../../ui/dialog.js";
import { agentFilter, selectFilter } from "../../ui/filters.js";
import { live } from "../../ui/live.js";
import { pagedTable } from "../../ui/table.js";
import { toastError } from "../../ui/toast.js";
import { heldCalls } from "./held.js";

/** @param {Page} page */
export async function render(page) {
  const past = page.segments[0] === "history";
  const list = past ? history(page) : queue(page);
  const refresh = () => list.refresh().catch(toastError);
  const outcomes = Object.fromEntries(Object.entries(statuses).map(([status, [label]]) => [status, label]));
  await list.refresh();
  return [
    pageHeader({
      title: "Approvals",
      text: "Calls that the gate holds until a person decides. Nobody approves their own.",
      actions: [
        live("gate", page.signal, () => Promise.all([list.catchUp(), countWaiting()])),
        past &&
          selectFilter(
            page,
            { name: "status", label: "Outcome", options: { "": "Any outcome", ...outcomes } },
            refresh,
          ),
        agentFilter(page, refresh),
      ],
    }),
    tabs("Approvals", [
      { label: "Waiting", href: "/approvals", current: !past },
      { label: "History", href: "/approvals/history", current: past },
    ]),
    list.element,
  ];
}

/**
 * Only those who may decide are shown the real arguments.
 * @type {(page: Page, filter: Record<string, string | undefined>) => Promise<List<Call>>}
 */
const load = ({ signal, query: { agentId } }, filter) =>
  can("approve")
    ? api.get("/api/gate/approvals", { signal, query: { agentId, ...filter } })
    : api.get("/api/gate/calls", { signal, query: { agentId, verdict: "approve", ...filter } });

/** @param {Page} page */
function queue(page) {
  const element = h("div.paged");
  let drawn = "";
  async function refresh() {
    const { items, nextCursor } = await load(page, { status: "pending", limit: "200" });
    const state = items.map(({ id }) => id).join() || "none";
    if (state === drawn) return;
    drawn = state;
    // Oldest first, so that a new call never moves a button from under the pointer.
    fill(
      element,
      nextCursor && h("p.muted", "These are the latest 200. Older calls appear as you decide on these."),
      items.length ? heldCalls(items.reverse(), refresh) : nothingWaiting(),
    );
  }
  return { element, refresh, catchUp: refresh };
}

const nothingWaiting = () =>
  emptyState({
    icon: "check",
    title: "Nothing is waiting",
    text: "A refund, a message to a customer, or whatever else the policy holds appears here the moment that it is asked for.",
    actions: [linkButton("Open run review", "/review"), linkButton("See the policy", "/policies", { kind: "quiet" })],
  });

/** @param {Page} page */
function history(page) {
  return pagedTable({
    label: "Held calls",
    columns: [
      {
        title: "Call",
        kind: "main",
        cell: (/** @type {Call} */ call) => [h("strong", call.tool), argumentsInBrief(call.arguments)],
      },
      { title: "Outcome", cell: ({ status }) => statusBadge(status) },
      { title: "Asked by", cell: ({ principal }) => principal.name },
      { title: "Decided by", cell: ({ review }) => review?.approverName },
      { title: "When", cell: ({ createdAt }) => h("span.muted", timeAgo(createdAt)) },
    ],
    onOpen: (call) => openDrawer({ title: "Held call", content: (close) => heldCalls([call], close) }),
    load: (cursor) => load(page, { status: page.query.status, cursor }),
    empty: () =>
      emptyState({
        icon: "history",
        title: page.query.status ? "No call ended that way" : "No call has been held yet",
        text: "Each one is kept here, with who decided and what came of it.",
      }),
  });
}
