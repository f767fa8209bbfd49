/** @import { Page } from "../../lib/router.js" */
import { stylesheet } from "../../lib/dom.js";
import { pageHeader, tabs } from "../../ui/content.js";
import { sources } from "./sources.js";
import { upstreams } from "./upstreams.js";

await stylesheet(import.meta.resolve("./gateway.css"));

const sections = [
  { name: "upstreams", label: "Upstreams", render: upstreams },
  { name: "context", label: "Context sources", render: sources },
];

/** @param {Page} page */
export async function render(page) {
  const current = sections.find(({ name }) => name === page.segments[0]) ?? sections[0];
  const links = sections.map(({ name, label }) => ({
    label,
    href: `/gateway/${name}`,
    current: name === current.name,
  }));
  return [
    pageHeader({ title: "MCP gateway", text: "What an outside agent may do, and what it may know." }),
    tabs("MCP gateway", links),
    await current.render(page),
  ];
}
