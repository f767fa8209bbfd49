/** @import { Action, SafetyReport } from "../lib/types.js" */
/** @import { Tone } from "./content.js" */
import { words } from "../lib/format.js";
import { badge } from "./content.js";

/** @type {Record<Action, string>} */
export const actionLabels = { answer: "Answer", tool_call: "Tool call", escalate: "Hand over", block: "Block" };

/** @type {Record<Action, Tone>} */
const actionTones = { answer: "brand", tool_call: "info", escalate: "warn", block: "bad" };

/** @type {Record<SafetyReport["status"], Tone>} */
const safetyTones = { passed: "good", flagged: "warn", blocked: "bad" };

/** @param {Action} action */
export const actionBadge = (action) => badge(actionLabels[action], actionTones[action]);

/** @param {SafetyReport["status"]} status */
export const safetyBadge = (status) => badge(words(status), safetyTones[status]);
