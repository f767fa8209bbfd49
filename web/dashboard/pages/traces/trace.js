/** @import { Child } from "../../lib/dom.js" */
/** @import { Tone } from "../../ui/content.js" */
import { callerName } from "../../lib/callers.js";
import { h } from "../../lib/dom.js";
import { words } from "../../lib/format.js";
import { jsonBlock } from "../../ui/code.js";
import { badge } from "../../ui/content.js";

/**
 * @template [P=unknown]
 * @typedef {{ id: string, timestamp: string, type: string, path: string, payload: P }} TraceEvent
 */

/**
 * @typedef {object} TraceHeader
 * @property {string} runId
 * @property {string} kind
 * @property {string} createdAt
 * @property {string} agentId
 * @property {string} principal
 * @property {string} [keyName]
 * @property {string} title
 * @property {boolean} reported
 */

/** @typedef {TraceHeader & { events: TraceEvent[], securityEvents: { type: string, detail: string }[] | null }} Trace */

/** @type {Record<string, string>} */
export const kinds = { mcp: "MCP", gate: "Gate API", plan: "Planner", context: "Context", reported: "Reported" };

/** @param {TraceHeader} run */
export const kindBadge = ({ kind, reported }) => badge(kinds[kind] ?? words(kind), reported ? "warn" : "neutral");

/** @param {TraceHeader} run */
export const titleOf = (run) => run.title || `Run of ${callerOf(run)}`;

/** @param {TraceHeader} run */
export const callerOf = (run) => run.keyName || callerName(run.principal);

/** @param {TraceEvent} event */
export const eventName = ({ type }) => words(type.replace(".", " "));

const clock = new Intl.DateTimeFormat(undefined, { timeStyle: "medium" });

/** @param {TraceEvent} event */
export const timeOf = ({ timestamp }) => clock.format(new Date(timestamp));

/**
 * Shows events that belong together, where the timeline can find them.
 * @param {TraceEvent[]} events
 * @param {{ title: Child, verdict?: Child, tone?: Tone }} heading
 * @param {...Child} content
 */
export const step = (events, { title, verdict, tone }, ...content) =>
  h(
    "section.trace-step",
    { tabindex: -1, "data-tone": tone, "data-events": events.map(({ id }) => encodeURIComponent(id)).join(" ") },
    h("header", h("h3", title), h("div.row", verdict, h("time.muted.figure", timeOf(events[0])))),
    ...content,
  );

/**
 * Shows an event without reading anything into its payload.
 * @param {TraceEvent} event
 */
export const plainStep = (event) =>
  step([event], { title: eventName(event) }, Object.keys(event.payload ?? {}).length > 0 && jsonBlock(event.payload));
