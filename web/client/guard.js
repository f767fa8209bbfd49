/** @import { Gate } from "./gate.js" */
/** @import { Authorization, GuardOptions, Source, ToolCall } from "./types.js" */
import { ApiError } from "./connection.js";
import { failClosed } from "./verdict.js";

/** The gate stopped a call, or withheld its result. The message is fit for a model to read. */
export class Denied extends Error {
  name = "Denied";

  /**
   * @param {string} tool
   * @param {Authorization} verdict
   * @param {boolean} executed Whether the tool had run by then.
   */
  constructor(tool, verdict, executed) {
    const held = verdict.outcome === "pending" ? "waits for a person's approval" : "was not allowed";
    super(`${tool} ${executed ? "has run, but its result is withheld" : held}: ${verdict.reason}`);
    this.verdict = verdict;
    this.executed = executed;
  }
}

/**
 * Runs a function if the gate allows its call, records what came of it, and returns what a model may read.
 * Of a function that streams, it returns the last output.
 * @template T
 * @param {Gate} gate
 * @param {ToolCall} call
 * @param {() => AsyncIterable<T> | PromiseLike<T> | T} work
 * @param {GuardOptions} [options]
 */
export async function guard(gate, call, work, options) {
  let last;
  for await (last of guardStream(gate, call, work, options));
  return /** @type {T} */ (last);
}

/**
 * Wraps a tool of the Vercel AI SDK, so that each of its calls is guarded.
 * @template {{ execute?: (input: any, options: any) => unknown }} T
 * @param {Gate} gate
 * @param {string} name The tool's name in the agent's registry.
 * @param {T} tool
 * @param {Omit<GuardOptions, "signal"> & Source & { streams?: boolean }} [options]
 * @returns {T}
 */
export function guardTool(gate, name, tool, { runId, agentId, streams, ...options } = {}) {
  const { execute } = tool;
  if (!execute) throw new TypeError(`${name}: a tool without execute runs elsewhere, and cannot be guarded`);
  // The SDK must be told at once whether a tool streams, and the tool cannot be called before the verdict.
  streams ??= Object.prototype.toString.call(execute) === "[object AsyncGeneratorFunction]";
  return {
    ...tool,
    /** @type {(input: Record<string, unknown>, context?: { abortSignal?: AbortSignal }) => unknown} */
    execute(input, context) {
      const call = { tool: name, arguments: input, runId, agentId };
      const work = () => execute.call(tool, input, context);
      return (streams ? guardStream : guard)(gate, call, work, { ...options, signal: context?.abortSignal });
    },
  };
}

/**
 * @template T
 * @param {Gate} gate
 * @param {ToolCall} call
 * @param {() => AsyncIterable<T> | PromiseLike<T> | T} work
 * @param {GuardOptions} [options]
 * @returns {AsyncGenerator<T, void>}
 */
async function* guardStream(gate, call, work, { inspect = true, onReportError, ...options } = {}) {
  const { signal } = options;
  const verdict = await gate.permit(call, options);
  if (verdict.outcome !== "allow") throw new Denied(call.tool, verdict, false);

  /** @param {T} output */
  const show = (output) => (inspect && output != null ? inspected(gate, call, output, signal) : output);
  /** @type {{ success: boolean, result: unknown }} */
  let outcome = { success: false, result: { error: "it was stopped before its end" } };
  try {
    signal?.throwIfAborted();
    const made = await work();
    if (isStream(made)) {
      let last;
      for await (last of made) {
        yield show(last);
        signal?.throwIfAborted();
      }
      outcome = { success: true, result: last };
    } else {
      outcome = { success: true, result: made };
      yield show(made);
    }
  } catch (error) {
    if (!outcome.success) outcome.result = { error: String(error) };
    throw error;
  } finally {
    // The tool has run. An error now would have the model run it again.
    await report(gate, verdict.callId ?? "", outcome).catch((error) => onReportError?.(error));
  }
}

/**
 * @param {unknown} value
 * @returns {value is AsyncIterable<unknown>}
 */
const isStream = (value) => Symbol.asyncIterator in Object(value);

/**
 * @template T
 * @param {Gate} gate
 * @param {ToolCall} call
 * @param {T} result
 * @param {AbortSignal} [signal]
 */
async function inspected(gate, { tool, runId, agentId }, result, signal) {
  const verdict = await gate.inspect({ result, runId, agentId }, { signal }).catch((error) => {
    signal?.throwIfAborted();
    return failClosed(error.message);
  });
  if (verdict.outcome !== "allow") throw new Denied(tool, verdict, true);
  return verdict.redacted === false ? result : /** @type {T} */ (verdict.result);
}

/**
 * Leaves out a result that is too large or is not JSON, so that the call is still recorded.
 * @param {Gate} gate
 * @param {string} callId
 * @param {{ success: boolean, result: unknown }} outcome
 */
const report = (gate, callId, outcome) =>
  gate.report(callId, outcome).catch((error) => {
    if (error instanceof ApiError && error.status !== 413) throw error;
    return gate.report(callId, { success: outcome.success });
  });
