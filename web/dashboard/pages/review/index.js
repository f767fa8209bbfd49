/** @import { Page } from "../../lib/router.js" */
/** @import { Plan, Progress } from "../../gate/types.js" */
import { planBadge, planSteps, tally } from "../../gate/plan.js";
import { haltNotice, loadPolicy } from "../../gate/policy.js";
import { gateTrace } from "../../gate/trace.js";
import { countWaiting } from "../../gate/waiting.js";
import { api, path } from "../../lib/api.js";
import { fill, h, stylesheet } from "../../lib/dom.js";
import { can, currentUser } from "../../lib/session.js";
import { button } from "../../ui/button.js";
import { card, emptyState, pageHeader, timeAgo } from "../../ui/content.js";
import { live } from "../../ui/live.js";
import { pagedTable } from "../../ui/table.js";
import { toastError } from "../../ui/toast.js";
import { goalForm } from "./goal.js";

await stylesheet(import.meta.resolve("./review.css"));

/** @param {Page} page */
export async function render(page) {
  const { agent, query, setQuery, signal } = page;
  const view = h("div.stack.plan");
  const recent = recentPlans(page, open);
  let drawn = "";

  /** @param {Progress} plan */
  function draw(plan) {
    const state = JSON.stringify(plan);
    if (plan.runId !== query.plan || state === drawn) return;
    drawn = state;
    fill(view, planCards(plan, refresh));
  }
  async function refresh() {
    if (query.plan) draw(await api.get(path`/api/planner/${query.plan}`, { signal }));
  }
  /** @param {Plan} plan */
  async function open({ runId }) {
    setQuery({ plan: runId });
    await refresh();
    view.scrollIntoView({ block: "nearest" });
  }

  const [policy] = await Promise.all([loadPolicy(agent.id, signal), recent.refresh(), refresh().catch(toastError)]);
  return [
    pageHeader({
      title: "Run review",
      text: "The planner only proposes. The gate judges each action, and nothing happens until the plan is run.",
      actions: live("gate", signal, () => Promise.all([refresh(), recent.catchUp(), countWaiting()])),
    }),
    haltNotice(agent.id, policy.policy),
    can("gate") && goalForm(agent.id, policy.tools, (plan) => Promise.all([open(plan), recent.refresh()])),
    view,
    card({ title: "Recent plans" }, recent.element),
  ];
}

/**
 * @param {Progress} plan
 * @param {() => Promise<void>} refresh
 */
function planCards(plan, refresh) {
  const own = plan.principal.id === currentUser()?.id;
  const runnable =
    ["proposed", "running"].includes(plan.status) && plan.steps?.some(({ verdict }) => verdict !== "block");
  async function run() {
    await api.post(path`/api/planner/${plan.runId}/run`);
    await refresh();
  }
  const text = own
    ? "This acts for real. Steps run in order: a held one waits for someone else’s approval, and a blocked one is left out."
    : `Only ${plan.principal.name} can run this plan.`;
  return [
    card(
      {
        title: plan.goal,
        text: [`Asked by ${plan.principal.name}, `, timeAgo(plan.createdAt)],
        actions: planBadge(plan),
      },
      planSteps(plan, refresh),
      runnable &&
        h(
          "footer.run-plan",
          h("p.soft", text),
          own && can("gate") && button("Run plan", { kind: "primary", icon: "play", onClick: run }),
        ),
    ),
    plan.status !== "proposed" && !!plan.steps?.length && card({ title: "Trace" }, gateTrace(plan.trace)),
  ];
}

/**
 * @param {Page} page
 * @param {(plan: Plan) => unknown} onOpen
 */
const recentPlans = ({ agent, signal }, onOpen) =>
  pagedTable({
    label: "Recent plans",
    columns: [
      { title: "Goal", kind: "main", cell: (/** @type {{ detail: Plan }} */ run) => h("span.clamp", run.detail.goal) },
      { title: "Steps", cell: ({ detail }) => tally(detail) },
      { title: "By", cell: ({ detail }) => detail.principal.name },
      { title: "When", cell: ({ detail }) => h("span.muted", timeAgo(detail.createdAt)) },
    ],
    onOpen: ({ detail }) => onOpen(detail),
    load: (cursor) => api.get("/api/logs", { signal, query: { kind: "plan", agentId: agent.id, limit: 8, cursor } }),
    empty: () =>
      emptyState({
        icon: "route",
        title: "No plans yet",
        text: can("gate")
          ? "Type a goal to see which actions it takes, and what the gate says to each."
          : "When an editor, an admin or a program asks for a plan, you can follow it here.",
      }),
  });
