/** @import { Agent } from "./types.js" */
import { listAll } from "./api.js";

/** @type {Agent[]} */
let agents = [];

/** Fires "change" when the list or the current agent does. */
export const agentEvents = new EventTarget();

export const allAgents = () => agents;

/**
 * Returns the agent that the switcher shows. Each tab has its own, and a new tab starts with the last one chosen.
 * @returns {Agent | undefined}
 */
export function currentAgent() {
  const id = sessionStorage.getItem("agent") ?? localStorage.getItem("agent");
  return agents.find((agent) => agent.id === id) ?? agents[0];
}

/** @param {string} id */
export function selectAgent(id) {
  if (!agents.some((agent) => agent.id === id)) return;
  sessionStorage.setItem("agent", id);
  localStorage.setItem("agent", id);
  agentEvents.dispatchEvent(new Event("change"));
}

/** Fetches the agents again. Call it after changing one. */
export async function loadAgents() {
  agents = await listAll("/api/agents");
  agents.sort((a, b) => a.name.localeCompare(b.name));
  agentEvents.dispatchEvent(new Event("change"));
  return agents;
}

/**
 * Returns an agent's name or, if it was deleted, its id.
 * @param {string} id
 */
export const agentName = (id) => agents.find((agent) => agent.id === id)?.name ?? id;
