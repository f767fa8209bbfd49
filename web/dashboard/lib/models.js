/** @import { Rating } from "./types.js" */
import { listAll } from "./api.js";
import { capitalize } from "./format.js";

/** @typedef {{ id: string, aliases?: string[], inputPrice?: number, outputPrice?: number }} Model */

/**
 * @typedef {object} Provider
 * @property {string} id
 * @property {string} name
 * @property {string} kind
 * @property {string} baseUrl
 * @property {string} [apiKey]
 * @property {string} region
 * @property {Model[]} models
 * @property {number} priority
 * @property {number} weight
 * @property {number} timeoutSeconds
 * @property {boolean} disabled
 * @property {boolean} [fixed]
 * @property {{ state: string, latencyMs: number, lastError?: string, checkedAt?: string }} health
 */

/**
 * @typedef {{
 *   providers?: string[], residency?: string[], monthlyBudget?: number, monthlyTokens?: number,
 *   mask?: boolean, cacheSeconds?: number, logContent?: boolean
 * }} ModelLimits
 */

/**
 * @typedef {{
 *   chat?: string, wordsReplies?: boolean, embeddings?: string, minSimilarity?: number,
 *   residency?: string[], monthlyBudget?: number, timeoutMs?: number
 * }} LanguageModel
 */

/**
 * @typedef {{
 *   purpose: string, outcome: "used" | "none" | "rejected" | "failed", runId?: string, note?: string, latencyMs: number
 * }} ModelStep
 */

/** @typedef {{ provider?: string, region?: string, model?: string, error?: string, latencyMs: number }} Attempt */

/**
 * @typedef {Attempt & {
 *   endpoint: string, useCase?: string, requestedModel?: string, prompt?: string, strategy?: string, stream?: boolean,
 *   masked?: boolean, cache: string, replayed?: boolean, failedAttempts?: Attempt[], status: number,
 *   inputTokens: number, outputTokens: number, estimated?: boolean, cost: number, request?: unknown, reply?: unknown
 * }} ModelCall
 */

/** @typedef {{ runId: string, createdAt: string, principal: string, test?: boolean, rating?: Rating, detail: ModelCall }} ModelRun */

/**
 * Returns the providers in the order that they are tried.
 * @param {AbortSignal} [signal]
 */
export async function listProviders(signal) {
  /** @type {Provider[]} */
  const providers = await listAll("/api/providers", { signal });
  return providers.sort((a, b) => Number(a.disabled) - Number(b.disabled) || a.priority - b.priority);
}

/**
 * Words a provider's error for a place that already names the provider.
 * @param {string} [provider]
 * @param {string} [error]
 */
export const causeOf = (provider, error = "") => capitalize(error.replace(`provider ${provider}: `, ""));
