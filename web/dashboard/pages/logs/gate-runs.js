/** @import { Child } from "../../lib/dom.js" */
/** @import { OutsideRun, Plan, Progress, SecurityEvent, TraceEvent } from "../../gate/types.js" */
/** @import { Kind } from "./kinds.js" */
import { eventBadge } from "../../gate/events.js";
import { planBadge, planSteps, tally } from "../../gate/plan.js";
import { gateTrace } from "../../gate/trace.js";
import { api, path, withQuery } from "../../lib/api.js";
import { callerName, loadToolCallers } from "../../lib/callers.js";
import { fill, h } from "../../lib/dom.js";
import { dateTime, explain, number } from "../../lib/format.js";
import { reload } from "../../lib/router.js";
import { can } from "../../lib/session.js";
import { button, linkButton } from "../../ui/button.js";
import { badge, facts, failure, loading } from "../../ui/content.js";
import { confirm } from "../../ui/dialog.js";

/** @type {Kind<{ detail: Plan }>} */
export const plans = {
  label: "Plans",
  plural: "plans",
  whenEmpty: "Each goal that is given to the planner appears here, with the gate’s verdict on each step.",
  columns: [
    {
      title: "Goal and caller",
      kind: "main",
      cell: ({ detail }) => [h("span.clamp", detail.goal), h("small.clamp.muted", detail.principal.name)],
    },
    { title: "Steps", cell: ({ detail }) => tally(detail) },
    { title: "Planner", cell: ({ detail }) => (detail.mode === "model" ? "Model" : "Local") },
  ],
  drawer: ({ detail }) => ({
    title: "Trace of a plan",
    subtitle: `${detail.principal.name} · ${dateTime(detail.createdAt)}`,
    wide: true,
    content: () => latest(path`/api/planner/${detail.runId}`, planView),
  }),
};

/** @type {Kind<{ detail: OutsideRun }>} */
export const outsideRuns = {
  label: "Outside agents",
  plural: "runs of outside agents",
  whenEmpty: "An agent that runs its own tools opens a run with POST /api/gate/runs, and asks before each call.",
  prepare: loadToolCallers,
  columns: [
    {
      title: "Task and caller",
      kind: "main",
      cell: ({ detail }) => [
        h("span.clamp", detail.task ?? "No task named"),
        h("small.clamp.muted", callerName(detail.principal)),
      ],
    },
    { title: "State", cell: ({ detail }) => runBadge(detail) },
    { title: "Steps", kind: "number", cell: ({ detail }) => outOf(detail.steps, detail.maxSteps) },
    { title: "Cost", kind: "number", cell: ({ detail }) => outOf(detail.cost, detail.maxCost) },
  ],
  drawer: ({ detail }) => ({
    title: "Trace of an outside agent’s run",
    subtitle: `${callerName(detail.principal)} · ${dateTime(detail.createdAt)}`,
    wide: true,
    content: () => latest(path`/api/gate/runs/${detail.runId}`, runView),
  }),
};

/** @type {(used: number, ceiling: number) => string} */
const outOf = (used, ceiling) => `${number(used)} of ${number(ceiling)}`;

/** @param {OutsideRun} run */
const runBadge = ({ stopped }) => (stopped ? badge("Stopped", "bad") : badge("Within limits", "good"));

/**
 * These runs go on after they are logged, so what has come of one is fetched when it is opened.
 * @template T
 * @param {string} url
 * @param {(run: T, refresh: () => Promise<void>) => Child} view
 */
function latest(url, view) {
  const element = h("div.stack", loading());
  async function refresh() {
    try {
      fill(element, view(await api.get(url), refresh));
    } catch (error) {
      fill(element, failure(error, refresh));
    }
  }
  refresh();
  return element;
}

/** @type {(plan: Progress, refresh: () => Promise<void>) => Child} */
const planView = (plan, refresh) => [
  h("h3", plan.goal),
  h(
    "div.row",
    planBadge(plan),
    linkButton("Open in run review", withQuery("/review", { agentId: plan.agentId, plan: plan.runId }), {
      small: true,
    }),
  ),
  planSteps(plan, refresh),
  h("h3", "Trace"),
  gateTrace(plan.trace),
];

/** @param {OutsideRun & { trace: TraceEvent[], securityEvents: SecurityEvent[] | null }} run */
function runView(run) {
  async function kill() {
    const text = "Its further steps and calls are denied, held ones included. This cannot be undone.";
    if (!(await confirm({ title: "Stop this run?", text, action: "Stop the run" }))) return;
    await api.post(path`/api/gate/runs/${run.runId}/kill`);
    await reload();
  }
  const events = run.securityEvents ?? [];
  return [
    facts({
      Task: run.task,
      State: h("div.row", runBadge(run), run.stopped && explain(run.stopped)),
      Steps: outOf(run.steps, run.maxSteps),
      Cost: outOf(run.cost, run.maxCost),
    }),
    !run.stopped && can("manage") && h("div", button("Stop this run", { icon: "ban", small: true, onClick: kill })),
    h("h3", "Trace"),
    gateTrace(run.trace),
    events.length > 0 && h("h3", "Security events"),
    events.map(({ type, detail }) => h("div.row", eventBadge(type), explain(detail))),
  ];
}
