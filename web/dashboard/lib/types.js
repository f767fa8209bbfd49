// The shapes of the API's JSON. /api/openapi.json describes each field.

/** @import { LanguageModel, ModelLimits, ModelStep } from "./models.js" */

/**
 * @template T
 * @typedef {{ items: T[], nextCursor: string | null }} List
 */

/** @typedef {{ row?: number, field?: string, message: string }} ErrorDetail */
/** @typedef {"run" | "vouch" | "read" | "support" | "manage" | "approve" | "gate" | "follow" | "models" | "metrics" | "admin"} Scope */
/** @typedef {"admin" | "editor" | "support" | "viewer"} Role */
/** @typedef {{ id: string, name: string, email: string, role: Role, scopes: Scope[] }} User */
/** @typedef {{ user: User | null, csrfToken?: string, setupNeeded: boolean }} Session */

/**
 * @typedef {object} Key
 * @property {string} id
 * @property {string} name
 * @property {string} hint
 * @property {Scope[]} scopes
 * @property {string[]} [agents]
 * @property {number} [ratePerMinute]
 * @property {ModelLimits} [modelLimits]
 * @property {string} createdAt
 * @property {string} [revokedAt]
 */

/** @typedef {{ english?: string, hinglish?: string, hindi?: string }} Wording */
/** @typedef {"strict" | "balanced" | "permissive"} SafetyMode */
/** @typedef {"answer" | "tool_call" | "escalate" | "block"} Action */
/** @typedef {"low" | "normal" | "high" | "urgent"} Priority */
/** @typedef {{ days: string[], open: string, close: string }} Shift */
/** @typedef {{ timeZone: string, shifts: Shift[], holidays?: string[] }} Hours */

/**
 * @typedef {object} Agent
 * @property {string} id
 * @property {number} version
 * @property {string} name
 * @property {boolean} public
 * @property {SafetyMode} safetyMode
 * @property {number} confidenceThreshold
 * @property {"clarify" | "escalate"} whenUnsure
 * @property {boolean} humanOnly
 * @property {string} systemPrompt
 * @property {string[] | null} allowedOrigins
 * @property {LanguageModel} [languageModel]
 * @property {Hours} [hours]
 * @property {Record<string, Wording>} [replies]
 */

/** @typedef {{ name: string, kind: string, prompt?: Wording, choices?: string[], pattern?: string }} IntentInput */

/**
 * @typedef {object} Intent
 * @property {string} name
 * @property {Wording} [label]
 * @property {string[] | null} examples
 * @property {Action} action
 * @property {"first" | "general" | "never"} faq
 * @property {Wording} [reply]
 * @property {string} [tool]
 * @property {IntentInput[]} [inputs]
 * @property {boolean} [confirm]
 * @property {string[]} [actionWords]
 * @property {"status" | "arrival" | "refund"} [report]
 * @property {Priority} [priority]
 */

/**
 * @typedef {object} Faq
 * @property {string} id
 * @property {string} question
 * @property {string} answer
 * @property {string} [answerHinglish]
 * @property {string} [answerHindi]
 * @property {string[]} [phrasings]
 */

/** @typedef {{ created: number, updated: number, unchanged: number, preview?: Faq[] }} Imported */
/** @typedef {{ version: number, author: string, summary: string, createdAt: string }} Revision */
/** @typedef {{ kind: string, key: string, before?: Record<string, unknown>, after?: Record<string, unknown> }} Change */
/** @typedef {{ from: number, to: number, changes: Change[] }} Comparison */

/** @typedef {{ method?: string, url: string, headers?: Record<string, string> }} HttpRequest */

/**
 * @typedef {object} OrderSource
 * @property {"shopify" | "woocommerce" | "http"} kind
 * @property {string} [numberPrefix]
 * @property {string} [baseUrl]
 * @property {string} [apiVersion]
 * @property {string} [trackingMetaKey]
 * @property {boolean} [credentialsInQuery]
 * @property {HttpRequest} [request]
 * @property {Record<string, string>} [mapping]
 */

/**
 * @typedef {object} Tool
 * @property {string} name
 * @property {string} [description]
 * @property {string} category
 * @property {boolean} enabled
 * @property {boolean} [sample]
 * @property {number} timeoutMs
 * @property {number} retries
 * @property {object} [parameters]
 * @property {HttpRequest} [request]
 * @property {Wording} [reply]
 * @property {OrderSource} [source]
 * @property {Record<string, string>} [credentials]
 */

/** @typedef {{ outcome: string, message: string, orders: Record<string, string>[] }} OrderTest */

/**
 * @typedef {object} Invocation
 * @property {string} toolId
 * @property {Record<string, unknown>} [arguments]
 * @property {"allow" | "approve" | "block"} verdict
 * @property {string} reason
 * @property {number} attempts
 * @property {{ success: boolean, data?: unknown, error?: string }} result
 * @property {string} [cause]
 */

/**
 * @typedef {object} Classification
 * @property {string} intent
 * @property {number} confidence
 * @property {number} threshold
 * @property {string} language
 * @property {string} [languageName]
 * @property {{ intent: string, confidence: number }[] | null} ranking
 */

/**
 * @typedef {object} SafetyReport
 * @property {"passed" | "flagged" | "blocked"} status
 * @property {SafetyMode} mode
 * @property {number} riskScore
 * @property {{ type: string, risk: "low" | "medium" | "high" }[]} findings
 */

/**
 * What the pipeline made of a message.
 * @typedef {object} Outcome
 * @property {string} runId
 * @property {string} agentId
 * @property {string} conversationId
 * @property {number} agentVersion
 * @property {Classification} intentClassification
 * @property {SafetyReport} safetyCheck
 * @property {Action} actionDecision
 * @property {string} [awaiting]
 * @property {Invocation} [toolInvocation]
 * @property {Invocation[]} [earlierToolInvocations]
 * @property {string} [ticketId]
 * @property {string} [escalationReason]
 * @property {"bot" | "waiting" | "person"} conversationOwner
 * @property {"unanswered" | "unsure"} [gap]
 * @property {string} finalResponse
 * @property {string} responseSource
 * @property {string} [faqId]
 * @property {{ text: string, faqId?: string, intent?: string }[]} [suggestions]
 * @property {{ isHallucination: boolean, confidence: number, unsupported: string[] | null }} hallucinationCheck
 * @property {ModelStep[]} [modelSteps]
 * @property {Record<string, number>} latencyBreakdown
 */

/** @typedef {Outcome & { sessionId: string }} Reply */
/** @typedef {{ helpful: boolean, comment?: string }} Rating */

/**
 * @typedef {Outcome & {
 *   kind: "chat", createdAt: string, turn: number, message: string, sessionLabel?: string, test?: boolean, rating?: Rating
 * }} Run
 */

export {};
