/** @import { Connection } from "./connection.js" */
/**
 * @import { Authorization, Cancel, GateRun, Inspection, PermitOptions, Receipt, Source, ToolCall, Verdict }
 *   from "./types.js"
 */
import { Approvals } from "./approvals.js";
import { path } from "./paths.js";
import { failClosed, readVerdict } from "./verdict.js";

/** The gate, for an agent that runs its own tools. A question is never repeated, since asking uses up quotas. */
export class Gate {
  #connection;
  #agentId;

  /**
   * @param {Connection} connection
   * @param {string} [agentId]
   */
  constructor(connection, agentId) {
    this.#connection = connection;
    this.#agentId = agentId;
  }

  /**
   * Asks once whether a call may be made.
   * @param {ToolCall & { approvalId?: string }} call
   * @param {Cancel} [options]
   * @returns {Promise<Authorization>}
   */
  authorize(call, options) {
    return readVerdict(this.#post("/api/gate/authorize", call, options), ["allow", "deny", "pending"]);
  }

  /**
   * Asks, and if the call is held, waits for a person and uses their approval.
   * @param {ToolCall} call
   * @param {PermitOptions} [options]
   * @returns {Promise<Authorization>}
   */
  async permit(call, { wait = Infinity, interval, onPending, signal } = {}) {
    const held = await this.authorize(call, { signal });
    if (held.outcome !== "pending") return held;
    const { approvalId } = held;
    if (!approvalId) return failClosed("the held call has no approval");
    await onPending?.({ ...held, approvalId });
    try {
      const { status } = await new Approvals(this.#connection).wait(approvalId, { wait, interval, signal });
      if (status === "pending") return held;
      // Asking with a dead approval would count towards a quarantine.
      if (status !== "approved") return { outcome: "deny", reason: `the approval's status is ${status}`, approvalId };
    } catch (error) {
      return readVerdict(Promise.reject(error));
    }
    return this.authorize({ ...call, approvalId }, { signal });
  }

  /**
   * Records what came of an allowed call, and returns its receipt if it had an effect.
   * @param {string} callId
   * @param {{ success?: boolean, result?: unknown }} outcome
   * @param {Cancel} [options]
   */
  async report(callId, outcome, options) {
    const call = { ...options, body: outcome, repeat: true };
    /** @type {{ receipt: Receipt | null }} */
    const { receipt } = await this.#connection.json("POST", path`/api/gate/calls/${callId}/result`, call);
    return receipt;
  }

  /**
   * Checks a tool's result before a model reads it.
   * @param {{ result: unknown } & Source} content
   * @param {Cancel} [options]
   * @returns {Promise<Inspection>}
   */
  inspect(content, options) {
    return readVerdict(this.#post("/api/gate/inspect", content, options));
  }

  /**
   * Judges the parameters of an MCP sampling/createMessage.
   * @param {{ request: object } & Source} sampling
   * @param {Cancel} [options]
   * @returns {Promise<Verdict>}
   */
  sampling(sampling, options) {
    return readVerdict(this.#post("/api/gate/sampling", sampling, options));
  }

  /**
   * @param {Receipt} receipt
   * @param {Cancel} [options]
   */
  async verify(receipt, options) {
    /** @type {{ valid?: boolean } | undefined} */
    const reply = await this.#connection.json("POST", "/api/gate/verify", { ...options, body: { receipt } });
    return reply?.valid === true;
  }

  /**
   * @param {{ task?: string, maxSteps?: number, maxCost?: number, agentId?: string }} [run]
   * @param {Cancel} [options]
   * @returns {Promise<GateRun>}
   */
  openRun(run = {}, options) {
    return this.#post("/api/gate/runs", run, options);
  }

  /**
   * Asks whether a run may take one more step.
   * @param {string} runId
   * @param {{ cost?: number } & Cancel} [options]
   * @returns {Promise<Verdict & { run?: GateRun }>}
   */
  async step(runId, { cost, ...options } = {}) {
    const url = path`/api/gate/runs/${runId}/steps`;
    return readVerdict(this.#connection.json("POST", url, { ...options, body: { cost } }));
  }

  /**
   * @param {string} runId
   * @param {Cancel} [options]
   * @returns {Promise<GateRun>}
   */
  async kill(runId, options) {
    return this.#connection.json("POST", path`/api/gate/runs/${runId}/kill`, { ...options, repeat: true });
  }

  /**
   * @template T
   * @param {string} url
   * @param {{ agentId?: string }} body
   * @param {Cancel} [options]
   * @returns {Promise<T>}
   */
  #post(url, body, options) {
    const agentId = body.agentId ?? this.#agentId;
    return this.#connection.json("POST", url, { ...options, body: { ...body, agentId } });
  }
}
