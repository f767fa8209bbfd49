/** @import { Policy, PolicyView } from "./types.js" */
import { api, withQuery } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { notice } from "../ui/content.js";

/** @type {(agentId: string, signal?: AbortSignal) => Promise<PolicyView>} */
export const loadPolicy = (agentId, signal) => api.get("/api/policy", { signal, query: { agentId } });

/**
 * Saves a policy, unless the agent has changed since the version that it was made from.
 * @type {(agentId: string, ifVersion: number, policy: Policy, summary: string) => Promise<PolicyView>}
 */
export const savePolicy = (agentId, ifVersion, policy, summary) =>
  api.put("/api/policy", { query: { agentId, ifVersion, summary }, body: policy });

/**
 * Warns that the kill switch overrides what a page says of the policy.
 * @param {string} agentId
 * @param {Policy} policy
 */
export const haltNotice = (agentId, { halted }) =>
  halted &&
  notice(
    "bad",
    "The kill switch is on, so every tool call is blocked. ",
    h("a", { href: withQuery("/security", { agentId }) }, "Go to Security"),
  );
