// The shapes of the gate's JSON. /api/openapi.json describes each field.

/** @typedef {"allow" | "approve" | "block"} Verdict */
/** @typedef {{ verdict: Verdict, reason: string, risk?: string, policy?: string }} Decision */
/** @typedef {{ id: string, name: string }} Principal */
/** @typedef {Record<string, unknown>} Arguments */
/** @typedef {{ approved: boolean, approverName: string, note?: string, at: string }} Review */
/** @typedef {{ data?: unknown, error?: string, cause?: string }} Result */

/**
 * @typedef {"blocked" | "pending" | "rejected" | "expired" | "approved" | "allowed" | "running" | "succeeded"
 *   | "failed" | "unknown"} Status
 */

/**
 * @typedef {Decision & {
 *   id: string, createdAt: string, agentId: string, door: "chat" | "plan" | "gate", principal: Principal,
 *   runId?: string, conversationId?: string, tool: string, category?: string, arguments: Arguments, masked?: boolean,
 *   status: Status, expiresAt?: string, review?: Review, result?: Result
 * }} Call
 */

/**
 * @typedef {object} TraceEvent
 * @property {string} timestamp
 * @property {"run.started" | "authorization.decided" | "tool.blocked" | "tool.called" | "tool.completed"} type
 * @property {{ tool?: string, arguments?: Arguments, decision?: Decision, review?: Review, status?: Status, result?: Result }} payload
 */

/** @typedef {Decision & { tool: string, arguments: Arguments, why?: string, call?: Call }} Step */

/**
 * @typedef {object} Plan
 * @property {string} runId
 * @property {string} createdAt
 * @property {string} agentId
 * @property {Principal} principal
 * @property {string} goal
 * @property {"model" | "local"} mode
 * @property {string} [fallbackReason]
 * @property {Step[] | null} steps
 * @property {string[]} [unplanned]
 */

/**
 * @typedef {Plan & {
 *   status: "proposed" | "running" | "waiting" | "stopped" | "completed", trace: TraceEvent[]
 * }} Progress
 */

/**
 * One task of an agent that runs its own tools.
 * @typedef {{
 *   runId: string, createdAt: string, agentId: string, principal: string, task?: string,
 *   steps: number, maxSteps: number, cost: number, maxCost: number, stopped?: string
 * }} OutsideRun
 */

/** @typedef {{ type: string, createdAt: string, agentId: string, principal: string, detail: string }} SecurityEvent */
/** @typedef {{ principal: string, reason: string, since: string }} Quarantine */

/** @typedef {{ name: string, tools?: string[], when?: string, verdict: Verdict, reason?: string }} Rule */
/** @typedef {{ principal: string, tools: string[] | null }} Grant */
/** @typedef {{ name: string, principal?: string, tools?: string[], limit: number, windowSeconds: number }} Quota */

/**
 * @typedef {object} Policy
 * @property {Rule[]} [rules]
 * @property {Grant[]} [grants]
 * @property {Quota[]} [quotas]
 * @property {{ url: string, timeoutMs?: number }} [opa]
 * @property {Record<string, number | undefined>} [limits]
 * @property {boolean} [halted]
 */

/** @typedef {Decision & { name: string, enabled: boolean, rules: string[] }} Standing */
/** @typedef {{ version: number, policy: Policy, limitsInForce: Record<string, number>, tools: Standing[] }} PolicyView */
/** @typedef {{ tried: number, changes: { call: Call, current: Decision, draft: Decision }[] }} Trial */

export {};
