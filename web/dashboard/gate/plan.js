/** @import { Tone } from "../ui/content.js" */
/** @import { Plan, Progress, Step } from "./types.js" */
import { h } from "../lib/dom.js";
import { count, explain } from "../lib/format.js";
import { badge, emptyState, notice } from "../ui/content.js";
import { icon } from "../ui/icons.js";
import { argumentList, outcome, ruling, statusBadge, verdicts } from "./call.js";
import { decisionControls } from "./decide.js";

/** @type {Record<Progress["status"], [label: string, tone: Tone]>} */
const standings = {
  proposed: ["Proposed", "info"],
  running: ["Running", "info"],
  waiting: ["Waiting for approval", "warn"],
  stopped: ["Stopped", "bad"],
  completed: ["Completed", "good"],
};

/** @param {Progress} plan */
export const planBadge = ({ status, steps }) => (steps?.length ? badge(...standings[status]) : badge("No steps"));

/**
 * Counts a plan's steps by their verdicts.
 * @param {Plan} plan
 */
export function tally({ steps }) {
  const names = { allow: "allowed", approve: "for approval", block: "blocked" };
  const groups = [...Map.groupBy(steps ?? [], ({ verdict }) => verdict)];
  const badges = groups.map(([verdict, { length }]) => badge(`${length} ${names[verdict]}`, verdicts[verdict].tone));
  return h("div.row", badges.length ? badges : badge("No steps"));
}

/**
 * Shows each proposed action beside its verdict, and what made the plan.
 * @param {Progress} plan
 * @param {() => unknown} onDecided
 */
export function planSteps(plan, onDecided) {
  const { steps, unplanned, mode, fallbackReason } = plan;
  const maker = mode === "model" ? "a language model" : "the local planner";
  return [
    steps?.length
      ? h(
          "ol.calls.numbered",
          steps.map((step) => planStep(plan, step, onDecided)),
        )
      : emptyState({
          icon: "search",
          title: "No tool fits this goal",
          text: "Name an action that one of the agent’s tools can take, and what it needs, such as an order number.",
        }),
    !!steps?.length &&
      unplanned &&
      notice(
        "warn",
        `No tool was found for ${count(unplanned.length, "part")} of the goal: “${unplanned.join("”, “")}”`,
      ),
    h(
      "p.barred",
      icon("chip"),
      `Planned by ${maker}.`,
      fallbackReason && ` ${explain(fallbackReason).replace(/\.?$/, ".")}`,
    ),
  ];
}

/**
 * @param {Progress} plan
 * @param {Step} step
 * @param {() => unknown} onDecided
 */
function planStep({ status }, step, onDecided) {
  // The gate judges a step again when it is reached, and that verdict is the one that counts.
  const { call } = step;
  const decision = call ?? step;
  const blocked = decision.verdict === "block";
  const turn = { proposed: "", running: "Up next", waiting: "Waits its turn", stopped: "Not reached", completed: "" };
  const state = call ? statusBadge(call.status) : turn[status] && badge(turn[status]);
  return h(
    "li",
    { "data-tone": verdicts[decision.verdict].tone, "data-blocked": blocked },
    h(
      "div.action",
      h("div.row", h("h3", step.tool), !blocked && state),
      step.why && h("p.muted", `“${step.why}”`),
      argumentList(step.arguments),
    ),
    h(
      "div.verdict",
      ruling(decision),
      blocked && h("p.barred", icon("lock"), "It will not run, and nobody can approve it."),
      call?.status === "pending" && decisionControls({ ...call, arguments: step.arguments }, onDecided),
      call && outcome(call),
    ),
  );
}
