/** @import { Problem } from "./types.js" */

/** A refusal by the API or, with status 0, the lack of an answer. */
export class ApiError extends Error {
  name = "ApiError";

  /**
   * @param {number} status
   * @param {Problem} problem
   * @param {{ body?: unknown, retryAfter?: number }} [reply] retryAfter is in seconds.
   */
  constructor(status, { code, message, field = "", details = [] }, { body, retryAfter = 0 } = {}) {
    super(message);
    this.status = status;
    this.code = code;
    this.field = field;
    this.details = details;
    this.body = body;
    this.retryAfter = retryAfter;
  }

  /** Whether the same call may succeed later. */
  get transient() {
    return [0, 408, 429, 502, 503, 504].includes(this.status);
  }
}

/**
 * Makes the handler for a failure of the network. It drops the cause, which may quote the request.
 * @param {AbortSignal} [signal]
 * @returns {(error: { cause?: { code?: string } }) => never}
 */
export const lost = (signal) => (error) => {
  signal?.throwIfAborted();
  const why = error.cause?.code ?? "check your connection";
  throw new ApiError(0, { code: "offline", message: `The server cannot be reached: ${why}.` });
};

export const unreadable = () => new ApiError(0, { code: "unreadable", message: "The reply is not Sahayak's." });
