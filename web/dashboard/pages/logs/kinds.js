/** @import { Page } from "../../lib/router.js" */
/** @import { DialogOptions } from "../../ui/dialog.js" */
/** @import { Column } from "../../ui/table.js" */
import { h } from "../../lib/dom.js";
import { openDrawer } from "../../ui/dialog.js";
import { chats } from "./chats.js";
import { outsideRuns, plans } from "./gate-runs.js";
import { modelCalls } from "./model-calls.js";

/** @typedef {{ runId: string, kind: string, createdAt: string }} AnyRun */

/**
 * How one kind of run is listed and traced.
 * @template R
 * @typedef {object} Kind
 * @property {string} label
 * @property {string} plural
 * @property {string} whenEmpty
 * @property {Column<R>[]} columns Those after the time.
 * @property {(run: R) => DialogOptions} drawer
 * @property {(signal: AbortSignal) => Promise<unknown>} [prepare] Fetches what the others need.
 */

/** Each is given only runs of the kind that it is listed under. */
export const kinds = /** @type {Record<string, Kind<AnyRun>>} */ (
  /** @type {unknown} */ ({ chat: chats, model: modelCalls, plan: plans, gate: outsideRuns })
);

/** @param {Page["query"]} query */
export const kindName = ({ kind = "" }) => (Object.hasOwn(kinds, kind) ? kind : "chat");

const moment = new Intl.DateTimeFormat(undefined, {
  month: "short",
  day: "numeric",
  hour: "numeric",
  minute: "2-digit",
});

/** @type {Column<AnyRun>} */
export const timeColumn = {
  title: "Time",
  cell: ({ createdAt }) => h("time.muted", { datetime: createdAt }, moment.format(new Date(createdAt))),
};

/**
 * Opens a run's trace, at a URL that can be shared.
 * @param {Page} page
 * @param {AnyRun} run
 */
export function openRun({ setQuery }, run) {
  setQuery({ run: run.runId });
  openDrawer({ ...kinds[run.kind].drawer(run), onClose: () => setQuery({ run: null }) });
}
