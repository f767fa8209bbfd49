/** @import { Page } from "../../lib/router.js" */
/** @import { Key } from "../../lib/types.js" */
/** @import { Row } from "./totals.js" */
import { listAll } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { count, money, number, share } from "../../lib/format.js";
import { loadCallers } from "../../lib/callers.js";
import { can } from "../../lib/session.js";
import { badge, card } from "../../ui/content.js";
import { purgeButton } from "../../ui/model-fields.js";
import { periodFilter, reportArea } from "../../ui/report.js";
import { table } from "../../ui/table.js";
import { loadTotals, nameOf, noCalls } from "./totals.js";

/** @param {Page} page */
export async function regions(page) {
  await loadCallers(page.signal);
  const { element, refresh } = await reportArea(async () => {
    const { items } = await loadTotals(page, "region", "key", "useCase", "provider", "model");
    const placed = items.filter(({ region }) => region).sort((a, b) => b.calls - a.calls);
    if (!placed.length) return noCalls("Once models are called, this shows which region served each key and use case.");
    return [...Map.groupBy(placed, ({ region = "" }) => region)].map(([region, rows]) =>
      regionCard(region, rows, served(placed)),
    );
  });
  const text = "Where each call ended. Providers that were tried before it are in its trace.";
  return [
    h("div.lead-in", h("p.muted", text), periodFilter(page, refresh)),
    element,
    can("admin") && (await caches(page)),
  ];
}

/** @param {Row[]} rows */
const served = (rows) => rows.reduce((total, { calls, failures }) => total + calls - failures, 0);

/** @type {(region: string, rows: Row[], everywhere: number) => HTMLElement} */
const regionCard = (region, rows, everywhere) =>
  card(
    {
      title: h("span.row", "Region", badge(region, "brand")),
      actions: h("span.muted", `Served ${count(served(rows), "call")} · ${share(served(rows), everywhere)}`),
    },
    table(
      {
        label: `Calls in ${region}`,
        columns: [
          {
            title: "Key and use case",
            kind: "main",
            cell: (row) => [nameOf("key", row.key), h("small.clamp.muted", nameOf("useCase", row.useCase))],
          },
          { title: "Provider", cell: ({ provider }) => provider },
          { title: "Model", cell: ({ model }) => h("code", model) },
          { title: "Served", kind: "number", cell: (row) => number(served([row])) },
          { title: "From cache", kind: "number", cell: ({ cacheHits }) => number(cacheHits) },
          { title: "Failed", kind: "number", cell: ({ failures }) => number(failures) },
          { title: "Cost", kind: "number", cell: ({ cost }) => money(cost) },
        ],
      },
      rows,
    ),
  );

/** @param {Page} page */
async function caches({ signal }) {
  /** @type {Key[]} */
  const keys = await listAll("/api/keys", { signal });
  const caching = keys.filter(({ modelLimits, revokedAt }) => modelLimits?.cacheSeconds && !revokedAt);
  return card(
    { title: "Caches", text: "Replies that this server keeps in memory. Each key’s are private to it." },
    caching.length
      ? table(
          {
            label: "Caches",
            columns: [
              { title: "Key", kind: "main", cell: ({ name }) => name },
              { title: "Kept for", cell: ({ modelLimits }) => count(modelLimits?.cacheSeconds ?? 0, "second") },
              { title: "", kind: "actions", cell: purgeButton },
            ],
          },
          caching,
        )
      : h(
          "p.muted",
          "No key caches replies. Turn it on in ",
          h("a", { href: "/settings/keys" }, "a key’s model limits"),
          ".",
        ),
  );
}
