// The library's options and the API's shapes. /api/openapi.json describes each field.

/** @import { ApiError } from "./connection.js" */

// Requests

/**
 * @typedef {object} ConnectionOptions
 * @property {string} url The server's address, with any prefix that a proxy adds.
 * @property {string} [key] A chat with a public agent needs none.
 * @property {number} [timeout] Milliseconds for each attempt: 30,000 by default.
 * @property {number} [attempts] For a call that is safe to repeat: 3 by default.
 * @property {(connected: boolean) => void} [onConnection] Told after each attempt whether the server could serve it.
 */

/** @typedef {{ signal?: AbortSignal, timeout?: number }} Cancel */
/** @typedef {Record<string, string | number | boolean | null | undefined>} Query Blank values are left out. */

/**
 * @typedef {object} CallOptions
 * @property {Query} [query]
 * @property {unknown} [body] A Blob is sent as it is, anything else as JSON.
 * @property {Record<string, string>} [headers]
 * @property {boolean} [repeat] Whether the call is safe to repeat. By default only a GET is.
 * @property {AbortSignal} [signal]
 * @property {number} [timeout]
 */

/**
 * @typedef {object} FollowOptions
 * @property {AbortSignal} [signal] Ends the stream, without an error.
 * @property {Query} [query]
 * @property {Record<string, string>} [headers]
 * @property {string} [after] The id of the last event that the caller has.
 * @property {number} [patience] Milliseconds of silence that mean a dead connection. The server writes every 20,000.
 * @property {(connected: boolean) => void} [onConnection] Told of each connection and each loss.
 * @property {(error: ApiError) => boolean} [givesUp] By default, true of a refusal that repeating would not change.
 */

/** @typedef {{ row?: number, field?: string, message: string }} ErrorDetail */
/** @typedef {{ code: string, message: string, field?: string, details?: ErrorDetail[] }} Problem */
/**
 * @template T
 * @typedef {{ items: T[], nextCursor: string | null }} Page
 */

// Chat

/**
 * @typedef {object} ChatOptions
 * @property {string} [agentId]
 * @property {string} [sessionId] Continues a conversation.
 * @property {string} [identity] A token that the store's server has signed.
 * @property {{ id?: string, phone?: string, email?: string }} [customer] Needs the scope vouch.
 * @property {number} [confidenceThreshold]
 * @property {boolean} [test] Causes no outside effect. Needs a key.
 */

/** @typedef {{ key: string, body: ChatOptions & { message: string } }} Draft Plain JSON, so it can be stored. */
/** @typedef {"bot" | "waiting" | "person"} Owner */
/** @typedef {"faq" | "tool" | "template" | "model" | "clarification" | "none"} ResponseSource */
/** @typedef {{ text: string, faqId?: string, intent?: string }} Suggestion */
/** @typedef {{ helpful: boolean, comment?: string }} Rating */

/**
 * @typedef {object} Reply
 * @property {string} finalResponse Empty while a person has the conversation.
 * @property {ResponseSource} responseSource
 * @property {string} runId
 * @property {string} agentId
 * @property {string} sessionId
 * @property {string} conversationId
 * @property {Owner} conversationOwner
 * @property {"answer" | "tool_call" | "escalate" | "block"} actionDecision
 * @property {{ intent: string, confidence: number, threshold: number, language: string }} intentClassification
 * @property {string} [awaiting] What the reply asks for.
 * @property {Suggestion[]} [suggestions]
 * @property {string} [faqId]
 * @property {string} [ticketId]
 * @property {boolean} [held] A request awaits approval. Its outcome comes as an event.
 * @property {string} [escalationReason]
 * @property {Record<string, unknown>} [toolInvocation]
 * @property {Record<string, unknown>} safetyCheck
 * @property {Record<string, unknown>} hallucinationCheck
 * @property {Record<string, number>} latencyBreakdown
 */

/**
 * @typedef {object} Entry
 * @property {string} id A customer's message and the bot's reply share their run's.
 * @property {"customer" | "bot" | "staff" | "notice"} role
 * @property {string} text
 * @property {string} createdAt
 * @property {string} [ticketId]
 * @property {boolean} [held] The turn's request was held for approval.
 * @property {ResponseSource} [responseSource]
 * @property {Suggestion[]} [suggestions]
 * @property {Rating} [rating]
 */

/** @typedef {{ conversationOwner: Owner, items: Entry[] }} Transcript */

// The gate

/** @typedef {{ agentId?: string, runId?: string }} Source */
/** @typedef {Source & { tool: string, arguments?: Record<string, unknown> }} ToolCall */
/** @typedef {"allow" | "deny" | "pending"} Outcome */
/** @typedef {{ outcome: Outcome, reason: string, policy?: string }} Verdict The policy of an outage is "failure". */
/** @typedef {Verdict & { risk?: string, callId?: string, approvalId?: string, receipt?: Receipt }} Authorization */
/** @typedef {Verdict & { result?: unknown, redacted?: boolean, findings?: { type: string, risk: string }[] }} Inspection */

/**
 * @typedef {object} PermitOptions
 * @property {number} [wait] Milliseconds to wait for a person. By default, until the approval expires.
 * @property {number} [interval] Milliseconds between polls: 1,000 by default.
 * @property {(held: Authorization & { approvalId: string }) => unknown} [onPending] Told when the call is held.
 * @property {AbortSignal} [signal]
 */

/**
 * @typedef {object} ResultOptions
 * @property {boolean} [inspect] Whether the gate masks or withholds the result: true by default.
 * @property {(error: unknown) => void} [onReportError] Told when the result could not be recorded.
 */

/** @typedef {PermitOptions & ResultOptions} GuardOptions */

/**
 * @typedef {{
 *   sequence: number, time: string, agentId: string, principal: string, callId: string, tool: string, verdict: string,
 *   status: string, approver?: string, argumentsHash: string, resultHash?: string, previous: string, signature?: string
 * }} Receipt
 */

/**
 * @typedef {{
 *   runId: string, createdAt: string, agentId: string, principal: string, task?: string,
 *   steps: number, maxSteps: number, cost: number, maxCost: number, stopped?: string
 * }} GateRun
 */

/**
 * @typedef {"blocked" | "pending" | "rejected" | "expired" | "approved" | "allowed" | "running" | "succeeded"
 *   | "failed" | "unknown"} CallStatus
 */

/**
 * @typedef {{
 *   id: string, createdAt: string, agentId: string, principal: { id: string, name: string }, runId?: string,
 *   tool: string, arguments: Record<string, unknown>, reason: string, risk?: string, status: CallStatus,
 *   expiresAt?: string, review?: { approved: boolean, approverName: string, note?: string, at: string },
 *   result?: { data?: unknown, error?: string, cause?: string }
 * }} Call
 */

/**
 * @typedef {object} ReportedEvent
 * @property {string} runId The app's own name for the run.
 * @property {"run.started" | "context.selected" | "context.excluded" | "authorization.decided" | "tool.listed"
 *   | "tool.called" | "tool.completed" | "tool.blocked" | "model.called" | "model.completed" | "run.completed"} type
 * @property {Record<string, unknown>} [payload]
 * @property {string} [id]
 * @property {string | Date} [timestamp]
 * @property {"context" | "action" | "model" | "system"} [path]
 */

// The proxy

/**
 * @typedef {object} Steering
 * @property {string | string[]} [providers] Only these providers.
 * @property {string | string[]} [residency] Only these regions.
 * @property {"priority" | "cost" | "latency" | "weight"} [strategy]
 * @property {string} [useCase] A label for the log and for usage.
 * @property {string} [idempotencyKey]
 * @property {boolean} [cache] False bypasses the cache.
 */

/**
 * @typedef {{
 *   runId?: string, provider?: string, region?: string, cache?: "hit" | "miss" | "bypass", replayed: boolean
 * }} Routing
 */

// Evaluations

/** @typedef {{ role: string, content?: string, tool_calls?: { name: string, arguments: string }[] }[]} Trajectory */
/** @typedef {"exact" | "ignore" | "subset" | "superset"} ArgumentsMode */

/**
 * @typedef {{ type: "exact_match" | "canonical_json_match" | "valid_json" }
 *   | { type: "levenshtein_similarity", threshold?: number }
 *   | { type: "contains", needle: string }
 *   | { type: "required_json_keys", keys: string[] }
 *   | { type: "json_match", exclude_keys?: string[], aggregator?: "average" | "all",
 *       list_match_mode?: "same_elements" | "subset" | "superset" | "ordered" }
 *   | { type: "trajectory_match", match_mode?: "strict" | "unordered" | "subset" | "superset",
 *       tool_args_match_mode?: ArgumentsMode,
 *       overrides?: Record<string, { type: "mode", mode: ArgumentsMode } | { type: "on_keys", paths: string[] }> }
 * } Evaluator
 */

/**
 * @typedef {object} Suite
 * @property {string} [name]
 * @property {{
 *   id?: string, output?: string, reference?: string, trajectory?: Trajectory, reference_trajectory?: Trajectory
 * }[]} cases
 * @property {Evaluator[]} evaluators
 * @property {Record<string, number>} [thresholds] The lowest mean allowed, by evaluator's code.
 */

/**
 * @typedef {object} Scores
 * @property {string} [name]
 * @property {boolean} passed Every threshold is met.
 * @property {{
 *   evaluator: string, n: number, passed: number, skipped: number, mean: number | null, threshold: number | null,
 *   gate: "pass" | "fail" | "none"
 * }[]} evaluators
 * @property {{
 *   id: string, scores: { evaluator: string, outcome: "passed" | "failed" | "skipped", score: number, reason?: string }[]
 * }[]} cases
 */

export {};
