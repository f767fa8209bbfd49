/** @import { Call } from "../gate/types.js" */
/** @import { Key, List, User } from "./types.js" */
import { agentName } from "./agents.js";
import { api, listAll } from "./api.js";
import { can, currentUser } from "./session.js";

/** Names by id. */
export const callers = new Map([
  ["admin_key", "The admin key"],
  ["customer", "Customers"],
]);

/**
 * Learns the names of the keys and users, which only an admin may list.
 * @param {AbortSignal} signal
 */
export async function loadCallers(signal) {
  const lists = can("admin") ? ["/api/keys", "/api/users"] : [];
  /** @type {(Key | User)[][]} */
  const known = await Promise.all(lists.map((url) => listAll(url, { signal })));
  for (const { id, name } of [...known.flat(), currentUser() ?? []].flat()) callers.set(id, name);
}

/**
 * Names whoever made a call, or else returns their id.
 * @param {string} id
 */
export const callerName = (id) =>
  id.startsWith("agent:") ? `${agentName(id.slice("agent:".length))} (agent)` : (callers.get(id) ?? id);

/**
 * Is loadCallers for the gate's pages, where any role also knows those who have called a tool lately.
 * @param {AbortSignal} signal
 */
export async function loadToolCallers(signal) {
  /** @type {Promise<List<Call>>} */
  const recent = api.get("/api/gate/calls", { signal, query: { limit: 200 } });
  const [{ items }] = await Promise.all([recent, loadCallers(signal)]);
  for (const { principal } of items) if (!callers.has(principal.id)) callers.set(principal.id, principal.name);
}
