/** @import { Attempt, ModelCall, ModelRun } from "../../lib/models.js" */
/** @import { Kind } from "./kinds.js" */
import { callerName, loadCallers } from "../../lib/callers.js";
import { h } from "../../lib/dom.js";
import { dateTime, duration, money, number, words } from "../../lib/format.js";
import { causeOf } from "../../lib/models.js";
import { jsonBlock } from "../../ui/code.js";
import { badge, facts } from "../../ui/content.js";
import { step } from "../../ui/trace.js";

/** @type {Kind<ModelRun>} */
export const modelCalls = {
  label: "Model calls",
  plural: "model calls",
  whenEmpty: "Calls by your agents and apps appear here, each with its provider, region and cost.",
  prepare: loadCallers,
  columns: [
    {
      title: "Model and caller",
      kind: "main",
      cell: ({ principal, detail }) => [
        h("span.clamp", detail.model ?? detail.requestedModel ?? "No model named"),
        h("small.clamp.muted", callerName(principal), detail.useCase && ` · ${detail.useCase}`),
      ],
    },
    {
      title: "Provider",
      cell: ({ detail }) => detail.provider && [detail.provider, h("small.aside.muted", detail.region)],
    },
    {
      title: "Outcome",
      cell: ({ detail, rating, test }) =>
        h("div.row", outcome(detail), rating?.helpful === false && badge("Not helpful", "bad"), test && badge("Test")),
    },
    { title: "Tokens", kind: "number", cell: ({ detail }) => number(detail.inputTokens + detail.outputTokens) },
    { title: "Cost", kind: "number", cell: ({ detail }) => money(detail.cost) },
    { title: "Took", kind: "number", cell: ({ detail }) => duration(detail.latencyMs) },
  ],
  drawer: (run) => ({
    title: "Trace of a model call",
    subtitle: `${callerName(run.principal)} · ${dateTime(run.createdAt)}`,
    content: () => trace(run),
  }),
};

/** @param {ModelCall} call */
function outcome({ error, provider, cache, replayed, failedAttempts }) {
  if (error) return provider ? badge("Failed", "bad") : badge("Refused", "warn");
  if (replayed || cache === "hit") return badge(replayed ? "Repeated" : "From cache", "info");
  return failedAttempts?.length ? badge("Fell back", "warn") : badge("Answered", "good");
}

/** @param {ModelRun} run */
const trace = (run) =>
  h(
    "div.trace",
    request(run.detail),
    run.detail.failedAttempts?.map(failedAttempt),
    answer(run),
    h("details.disclosure", h("summary", "Raw JSON"), jsonBlock(run)),
  );

/** @type {(title: string, content: unknown) => HTMLElement | false} */
const logged = (title, content) => content != null && h("details.disclosure", h("summary", title), jsonBlock(content));

/** @param {ModelCall} call */
const request = (call) =>
  step(
    "Request",
    h("div.row", call.stream && badge("Streamed"), call.masked && badge("Masked", "good")),
    facts({
      Endpoint: h("code", call.endpoint),
      "Asked for": call.requestedModel,
      Prompt: call.prompt,
      "Use case": call.useCase,
      Strategy: call.strategy && words(call.strategy),
      Cache: words(call.cache),
    }),
    logged("Content", call.request),
  );

/** @param {Attempt} attempt */
const where = ({ provider, region, model }) => ({ Provider: provider, Region: region, Model: model });

/** @type {(attempt: Attempt, at: number) => HTMLElement} */
const failedAttempt = (attempt, at) =>
  step(
    `Attempt ${at + 1}`,
    badge("Failed", "bad"),
    facts({ ...where(attempt), Cause: causeOf(attempt.provider, attempt.error), Took: duration(attempt.latencyMs) }),
  );

/** @param {ModelRun} run */
const answer = ({ detail: call, rating }) =>
  step(
    "Result",
    outcome(call),
    facts({
      ...(call.error ? { Status: call.status, Cause: call.error } : where(call)),
      Tokens: `${number(call.inputTokens)} in, ${number(call.outputTokens)} out${call.estimated ? " (estimated)" : ""}`,
      Cost: money(call.cost),
      "Took in all": duration(call.latencyMs),
      Rated: rating && [rating.helpful ? "Helpful" : "Not helpful", rating.comment && `: ${rating.comment}`],
    }),
    logged("Reply", call.reply),
  );
