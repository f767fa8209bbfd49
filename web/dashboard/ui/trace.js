/** @import { Child } from "../lib/dom.js" */
/** @import { Classification, Invocation, Outcome, SafetyReport } from "../lib/types.js" */
/** @import { ModelStep } from "../lib/models.js" */
/** @import { Tone } from "./content.js" */
import { withQuery } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { count, duration, percent, words } from "../lib/format.js";
import { jsonBlock } from "./code.js";
import { badge, facts } from "./content.js";
import { actionBadge, safetyBadge } from "./status.js";

const stages = {
  validation: "Validate",
  sanitization: "Sanitize",
  configLoad: "Load agent",
  knowledgeLoad: "Load context",
  intentClassification: "Classify",
  safetyCheck: "Safety",
  action: "Act",
  hallucinationCheck: "Guard",
  logging: "Log",
};

/** @type {Record<string, string>} */
const sources = {
  faq: "An FAQ",
  tool: "A tool’s result",
  template: "A set reply",
  model: "A language model",
  clarification: "A clarifying question",
  none: "No reply: a person has the conversation",
};

/** @type {Record<ModelStep["outcome"], [verdict: string, tone: Tone, consequence?: string]>} */
const modelOutcomes = {
  used: ["Used", "good"],
  none: ["None fits", "neutral"],
  rejected: ["Fell back", "warn", "The model’s answer was rejected, so the agent went on without it."],
  failed: ["Fell back", "warn", "The call failed, so the agent went on without the model."],
};

/**
 * Shows how the pipeline came to a reply.
 * @param {Outcome} run
 */
export const trace = (run) =>
  h(
    "div.trace",
    understanding(run.intentClassification),
    safety(run.safetyCheck),
    decision(run),
    [...(run.earlierToolInvocations ?? []), run.toolInvocation].map((call) => call && toolCall(call)),
    run.modelSteps?.map(modelStep),
    guard(run.hallucinationCheck),
    timing(run.latencyBreakdown),
    h("details.disclosure", h("summary", "Raw JSON"), jsonBlock(run)),
  );

/** @type {(title: string, verdict: Child, ...content: Child[]) => HTMLElement} */
export const step = (title, verdict, ...content) =>
  h("section.trace-step", h("header", h("h3", title), verdict), ...content);

/** @type {(label: Child, share: number, figure: string) => HTMLElement} */
const bar = (label, share, figure) =>
  h("li", h("span.truncate", label), h("span.meter", { style: { "--share": share } }), h("span.figure", figure));

/** @param {Classification} classification */
function understanding({ intent, confidence, threshold, language, languageName, ranking }) {
  const sure = confidence >= threshold;
  const runnersUp = (ranking ?? []).filter((score) => score.intent !== intent).slice(0, 3);
  return step(
    "Intent",
    sure ? badge("Confident", "good") : badge("Below threshold", "warn"),
    h(
      "ol.bars.ranking",
      { style: { "--threshold": threshold }, "data-unsure": !sure },
      [{ intent, confidence }, ...runnersUp].map((score) =>
        bar(score.intent, score.confidence, percent(score.confidence)),
      ),
    ),
    facts({ Threshold: percent(threshold), Language: words(languageName ?? language) }),
  );
}

/** @param {SafetyReport} report */
function safety({ status, mode, riskScore, findings }) {
  const found = findings.map(({ type, risk }) => badge(`${words(type)} · ${risk}`, risk === "high" ? "bad" : "warn"));
  return step(
    "Safety",
    safetyBadge(status),
    facts({
      Mode: words(mode),
      Findings: found.length ? h("div.row", found) : "None",
      Risk: riskScore > 0 && percent(riskScore),
    }),
  );
}

/** @param {Outcome} run */
function decision(run) {
  const source = sources[run.responseSource] ?? words(run.responseSource);
  const faqLink = withQuery("/knowledge", { agentId: run.agentId, faq: run.faqId });
  return step(
    "Action",
    actionBadge(run.actionDecision),
    facts({
      Source: run.faqId ? h("a", { href: faqLink }, source) : source,
      "Waiting for": run.awaiting && words(run.awaiting),
      Reason: run.escalationReason && words(run.escalationReason),
      Ticket: run.ticketId,
      Gap: run.gap && badge(words(run.gap), "warn"),
      Agent: `Version ${run.agentVersion}`,
    }),
  );
}

/** @param {Invocation} call */
const toolCall = ({ toolId, arguments: given, verdict, reason, attempts, result, cause }) =>
  step(
    "Tool call",
    result.success ? badge("Succeeded", "good") : badge(words(result.error ?? "failed"), "warn"),
    facts({
      Tool: h("code", toolId),
      Gate: `${words(verdict)}: ${reason}`,
      Tried: attempts > 1 && count(attempts, "time"),
      Cause: cause,
    }),
    given && h("details.disclosure", h("summary", "Arguments"), jsonBlock(given)),
    result.data != null && h("details.disclosure", h("summary", "Result"), jsonBlock(result.data)),
  );

/** @param {ModelStep} asked */
function modelStep({ purpose, outcome, runId, note, latencyMs }) {
  const [verdict, tone, consequence] = modelOutcomes[outcome];
  return step(
    `Model: ${purpose}`,
    badge(verdict, tone),
    consequence && h("p.muted", consequence),
    facts({
      [consequence ? "Cause" : "Result"]: note,
      Took: duration(latencyMs),
      Call: runId && h("a", { href: withQuery("/logs", { kind: "model", run: runId }) }, "Provider, tokens and cost"),
    }),
  );
}

/** @param {Outcome["hallucinationCheck"]} verdict */
const guard = ({ isHallucination, unsupported }) =>
  step(
    "Guard",
    isHallucination ? badge("Reply withheld", "bad") : badge("Passed", "good"),
    h("p.muted", isHallucination ? "The evidence does not back these claims:" : "No unsupported claim was found."),
    unsupported?.map((sentence) => h("blockquote", sentence)),
  );

/** @param {Outcome["latencyBreakdown"]} latency */
const timing = (latency) =>
  step(
    "Timing",
    h("strong.figure", duration(latency.total)),
    h(
      "ol.bars",
      Object.entries(stages).map(([key, label]) =>
        bar(label, latency[key] / (latency.total || 1), duration(latency[key])),
      ),
    ),
    latency.toolExecution > 0 && h("p.muted", `Tools took ${duration(latency.toolExecution)} of Act.`),
  );
