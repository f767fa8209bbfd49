/** @import { Page } from "../lib/router.js" */
import { allAgents, selectAgent } from "../lib/agents.js";
import { selectField } from "./fields.js";

/**
 * A select whose value lives in the URL. Its label is for screen readers, so each option must explain itself.
 * @param {Page} page
 * @param {{ name: string, label: string, options: Record<string, string> }} filter
 * @param {() => unknown} onChange
 */
export function selectFilter({ query, setQuery }, filter, onChange) {
  const value = query[filter.name] ?? "";
  // A link may name something that has since been deleted; the filter still applies, so it still shows.
  const options = { ...filter.options, [value]: filter.options[value] ?? value };
  const field = selectField({ ...filter, options, value });
  field.querySelector("label")?.classList.add("visually-hidden");
  field.addEventListener("change", () => {
    setQuery({ [filter.name]: field.read() });
    onChange();
  });
  return field;
}

/**
 * Narrows a page that shows every agent to one of them.
 * @param {Page} page
 * @param {() => unknown} onChange
 */
export function agentFilter(page, onChange) {
  const options = Object.fromEntries([["", "All agents"], ...allAgents().map(({ id, name }) => [id, name])]);
  return selectFilter(page, { name: "agentId", label: "Agent", options }, () => {
    selectAgent(page.query.agentId ?? "");
    onChange();
  });
}
