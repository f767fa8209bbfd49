/** @import { Page } from "../../lib/router.js" */
import { stylesheet } from "../../lib/dom.js";
import { tabbedPage } from "../../ui/tabbed.js";
import { prompts } from "./prompts.js";
import { providers } from "./providers.js";
import { regions } from "./regions.js";
import { usage } from "./usage.js";

await stylesheet(import.meta.resolve("./models.css"));

const heading = {
  title: "Models",
  text: "Language models for your agents and apps: where calls go, and what they cost.",
};

const sections = [
  { name: "providers", label: "Providers", render: providers },
  { name: "prompts", label: "Prompts", render: prompts },
  { name: "usage", label: "Usage", render: usage },
  { name: "regions", label: "Regions", render: regions },
];

/** @param {Page} page */
export const render = (page) => tabbedPage(page, heading, sections);
