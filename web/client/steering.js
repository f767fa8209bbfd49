/** @import { Routing, Steering } from "./types.js" */

/**
 * Builds the headers that steer a call through the proxy, for the `headers` or `defaultHeaders` of any OpenAI client.
 * It throws rather than drop a limit: a misspelt name or an empty list would let the call go anywhere.
 * @param {Steering} steering
 * @returns {Record<string, string>}
 */
export function steeringHeaders({ providers, residency, strategy, useCase, idempotencyKey, cache, ...unknown }) {
  const [misspelt] = Object.keys(unknown);
  if (misspelt) throw new TypeError(`${misspelt}: is not a way to steer a call`);
  const headers = {
    "X-Sahayak-Provider": joined("providers", providers),
    "X-Sahayak-Residency": joined("residency", residency),
    "X-Sahayak-Strategy": strategy,
    "X-Sahayak-Use-Case": useCase,
    "Idempotency-Key": idempotencyKey,
    "Cache-Control": cache === false ? "no-store" : undefined,
  };
  return Object.fromEntries(Object.entries(headers).flatMap(([name, value]) => (value ? [[name, value]] : [])));
}

/**
 * @param {string} field
 * @param {string | string[] | undefined} given
 */
function joined(field, given) {
  if (given === undefined) return undefined;
  const names = [given].flat();
  if (!names.length || names.some((name) => !name?.trim() || name.includes(","))) {
    throw new TypeError(`${field}: must be one or more names, each without a comma`);
  }
  return names.join(",");
}

/**
 * Reads where the proxy sent a call, from the headers of its reply or error.
 * @param {Headers | Record<string, string> | undefined} replyHeaders
 * @returns {Routing}
 */
export function readRouting(replyHeaders) {
  const headers = new Headers(replyHeaders);
  /** @param {string} name */
  const read = (name) => headers.get(`X-Sahayak-${name}`) ?? undefined;
  return {
    runId: read("Run-Id"),
    provider: read("Provider"),
    region: read("Region"),
    cache: /** @type {Routing["cache"]} */ (read("Cache")),
    replayed: headers.get("Idempotent-Replayed") === "true",
  };
}
