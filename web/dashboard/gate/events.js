/** @import { Tone } from "../ui/content.js" */
import { words } from "../lib/format.js";
import { badge } from "../ui/content.js";

/** @type {Record<string, [label: string, tone: Tone]>} */
export const eventTypes = {
  call_denied: ["Call denied", "neutral"],
  self_approval: ["Tried to approve own call", "warn"],
  outcome_unknown: ["Outcome unknown", "warn"],
  quarantined: ["Quarantined", "bad"],
  quarantine_cleared: ["Quarantine cleared", "good"],
  ceiling_reached: ["Ceiling reached", "warn"],
  run_killed: ["Run stopped", "warn"],
  injection_found: ["Injection found", "bad"],
  secret_found: ["Secret found", "bad"],
  sampling_denied: ["Sampling denied", "neutral"],
};

/** @param {string} type */
export const eventBadge = (type) => badge(...(eventTypes[type] ?? [words(type)]));
