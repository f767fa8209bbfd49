/** @import { Outcome, Verdict } from "./types.js" */
import { ApiError } from "./connection.js";

/**
 * A denial for want of a verdict. The server names its own outages in the same way.
 * @param {string} cause
 * @returns {{ outcome: "deny", reason: string, policy: string }}
 */
export const failClosed = (cause) => ({ outcome: "deny", reason: `no verdict: ${cause}`, policy: "failure" });

/**
 * Reads the gate's answer. Nothing but a successful reply that says so allows or holds a call.
 * A 4xx without a verdict is the caller's mistake, such as a wrong key, and is thrown.
 * @template {Verdict} V
 * @param {Promise<V | undefined>} answer
 * @param {Outcome[]} [outcomes] Those that this question can have.
 * @returns {Promise<V | ReturnType<typeof failClosed>>}
 */
export async function readVerdict(answer, outcomes = ["allow", "deny"]) {
  try {
    const verdict = await answer;
    if (!verdict) return failClosed("the reply is empty");
    return outcomes.includes(verdict.outcome) ? verdict : failClosed("the reply has no known outcome");
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    const verdict = /** @type {V | undefined} */ (error.body);
    if (verdict?.outcome === "deny") return verdict;
    if (error.status >= 400 && error.status < 500 && verdict?.outcome === undefined) throw error;
    return failClosed(error.message);
  }
}
