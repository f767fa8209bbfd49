/** @import { List } from "../lib/types.js" */
/** @import { Call, Principal } from "./types.js" */
import { api, listAll } from "../lib/api.js";
import { can } from "../lib/session.js";

/**
 * Returns principals' names by id. Only an admin may list keys and users; others know those who have called lately.
 * @param {AbortSignal} signal
 */
export async function principalNames(signal) {
  /** @type {Promise<List<Call>>} */
  const recent = api.get("/api/gate/calls", { signal, query: { limit: 200 } });
  /** @type {Promise<Principal[]>[]} */
  const lists = can("admin") ? ["/api/keys", "/api/users"].map((url) => listAll(url, { signal })) : [];
  const known = await Promise.all([recent.then(({ items }) => items.map((call) => call.principal)), ...lists]);
  return new Map(known.flat().map(({ id, name }) => [id, name]));
}
