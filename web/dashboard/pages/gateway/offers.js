/** @import { List } from "../../lib/types.js" */
/** @import { Tone } from "../../ui/content.js" */
/** @import { Column } from "../../ui/table.js" */
import { api } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { words } from "../../lib/format.js";
import { jsonBlock } from "../../ui/code.js";
import { badge, card, emptyState, notice } from "../../ui/content.js";
import { openDialog } from "../../ui/dialog.js";
import { selectField } from "../../ui/fields.js";
import { form } from "../../ui/form.js";
import { pagedTable } from "../../ui/table.js";
import { toast } from "../../ui/toast.js";
import { categories } from "../tools/editor.js";

/** @typedef {{ description?: string } & Record<string, unknown>} Listing */

/**
 * A tool that an upstream lists.
 * @typedef {object} Offer
 * @property {string} tool
 * @property {string} name
 * @property {"new" | "changed" | "ready"} state
 * @property {string} [category]
 * @property {string} suggestedCategory
 * @property {string} digest
 * @property {Listing} listing
 * @property {Listing} [acceptedListing]
 */

/** @type {Record<Offer["state"], [label: string, tone: Tone]>} */
const states = { new: ["Blocked: new", "warn"], changed: ["Blocked: changed", "bad"], ready: ["Ready", "good"] };

/** @type {Column<Offer>[]} */
const columns = [
  {
    title: "Tool",
    kind: "main",
    cell: ({ name, listing }) => [h("strong", name), h("small.clamp.muted", listing.description)],
  },
  { title: "Suggested", cell: ({ suggestedCategory }) => h("span.soft", categories[suggestedCategory].label) },
  { title: "Assigned", cell: ({ category }) => (category ? categories[category].label : h("span.muted", "None")) },
  { title: "Status", cell: ({ state }) => badge(...states[state]) },
];

/**
 * Lists an upstream's tools. It is shown before they have loaded, since the upstream may be slow or down.
 * @param {string} url
 * @param {AbortSignal} signal
 */
export function offers(url, signal) {
  /** @type {() => Promise<List<Offer>>} */
  const load = () => api.get(url, { signal });
  /** @type {(offer: Offer) => void} */
  const onOpen = (offer) => review(url, offer, list.refresh);
  const list = pagedTable({
    label: "Tools",
    columns,
    load,
    empty: () => emptyState({ icon: "plug", title: "No tools", text: "The server lists none." }),
    onOpen,
  });
  list.refresh();
  const text = "A tool is blocked until you give it a category, and again if its definition changes.";
  return card({ title: "Tools", text }, list.element);
}

/**
 * @param {string} url
 * @param {Offer} offer
 * @param {() => Promise<void>} onSaved
 */
function review(url, offer, onSaved) {
  const { tool, digest, listing, acceptedListing } = offer;
  const category = selectField({
    name: "category",
    label: "Category",
    value: offer.category ?? offer.suggestedCategory,
    options: Object.fromEntries(Object.entries(categories).map(([key, { label }]) => [key, label])),
    hint: `The server suggests “${categories[offer.suggestedCategory].label}”, which nothing vouches for.`,
  });
  async function onSubmit() {
    await api.post(url, { body: { tools: [{ tool, digest, category: category.read() }] } });
    dialog.close();
    toast(`${offer.name} is ready`);
    await onSaved();
  }
  const dialog = openDialog({
    title: offer.name,
    wide: true,
    content: (onCancel) =>
      form(
        { submit: acceptedListing ? "Accept the change" : "Save category", onSubmit, onCancel },
        acceptedListing ? changes(acceptedListing, listing) : part("Definition", listing),
        category,
      ),
  });
}

/** @type {(title: string, value: unknown) => HTMLElement} */
const part = (title, value) => h("div.definition", h("h3.eyebrow", title), jsonBlock(value ?? null));

/** @type {(before: Listing, after: Listing) => HTMLElement[]} */
const changes = (before, after) => [
  notice("warn", "The server has changed this tool since it was given its category. Agents will read the new text."),
  ...Object.keys({ ...before, ...after })
    .filter((key) => JSON.stringify(before[key]) !== JSON.stringify(after[key]))
    .map((key) => h("div.columns", part(`${words(key)} before`, before[key]), part(`${words(key)} now`, after[key]))),
];
