/** @import { Child } from "../lib/dom.js" */
/** @import { Page } from "../lib/router.js" */
import { pageHeader, tabs } from "./content.js";

/**
 * A page whose sections are at /PAGE/NAME. The first is the default.
 * @param {Page} page
 * @param {{ title: string, text?: string }} heading
 * @param {{ name: string, label: string, render: (page: Page) => Promise<Child> }[]} sections
 */
export async function tabbedPage(page, heading, sections) {
  const current = sections.find(({ name }) => name === page.segments[0]) ?? sections[0];
  const links = sections.map(({ name, label }) => ({
    label,
    href: `/${page.name}/${name}`,
    current: name === current.name,
  }));
  return [pageHeader(heading), tabs(heading.title, links), await current.render(page)];
}
