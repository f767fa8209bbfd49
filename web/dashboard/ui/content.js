/** @import { Child } from "../lib/dom.js" */
/** @import { IconName } from "./icons.js" */
import { h } from "../lib/dom.js";
import { ago, dateTime, explain } from "../lib/format.js";
import { button } from "./button.js";
import { icon } from "./icons.js";

/** @typedef {"neutral" | "brand" | "good" | "warn" | "bad" | "info"} Tone */
/** @typedef {{ title: Child, text?: Child, actions?: Child }} Heading */

/** @param {Heading} heading */
export const pageHeader = ({ title, text, actions }) =>
  h("header.page-header", h("div", h("h1", title), text ? h("p", text) : null), actions ? h("div.row", actions) : null);

/**
 * @param {Heading} heading
 * @param {...Child} content A table reaches the card's edges.
 */
export const card = ({ title, text, actions }, ...content) =>
  h(
    "section.card",
    h("header", h("div", h("h2", title), text ? h("p", text) : null), actions ? h("div.row", actions) : null),
    ...content,
  );

/**
 * @param {Child} label
 * @param {Tone} [tone]
 */
export const badge = (label, tone = "neutral") => h("span.badge", { "data-tone": tone }, label);

/**
 * @param {Tone} tone
 * @param {...Child} content
 */
export const notice = (tone, ...content) =>
  h(
    "div.notice",
    { "data-tone": tone, role: tone === "bad" ? "alert" : "status" },
    icon(tone === "good" ? "check" : tone === "bad" || tone === "warn" ? "alert" : "info"),
    h("div", ...content),
  );

/**
 * Says why there is nothing here, and what to do about it.
 * @param {Heading & { icon: IconName }} state
 */
export const emptyState = ({ icon: name, title, text, actions }) =>
  h("div.empty", h("span.emblem", icon(name)), h("h2", title), h("p", text), actions ? h("div.row", actions) : null);

/**
 * @param {unknown} error
 * @param {() => unknown} retry
 */
export const failure = (error, retry) =>
  emptyState({
    icon: "alert",
    title: "This could not be loaded",
    text: explain(error),
    actions: button("Try again", { onClick: retry }),
  });

/** A placeholder that shows only if the wait is long enough to notice. */
export const loading = () => h("div.loading", { role: "status", "aria-label": "Loading" }, h("i"), h("i"), h("i"));

/**
 * Lists terms and values, leaving out those with no value.
 * @param {Record<string, Child>} entries
 */
export const facts = (entries) =>
  h(
    "dl.facts",
    Object.entries(entries).map(([term, value]) => (value || value === 0) && [h("dt", term), h("dd", value)]),
  );

/** @param {string} time */
export const timeAgo = (time) => h("time", { datetime: time, title: dateTime(time) }, ago(time));

/** @param {string} name */
export const avatar = (name) => h("span.avatar", { "aria-hidden": true }, [...name.trim()][0]?.toUpperCase());

/**
 * Tabs are links, so that each has a URL.
 * @param {string} label
 * @param {{ label: Child, href: string, current: boolean }[]} items
 */
export const tabs = (label, items) =>
  h(
    "nav.tabs",
    { "aria-label": label },
    items.map(({ label, href, current }) => h("a", { href, "aria-current": current && "page" }, label)),
  );
