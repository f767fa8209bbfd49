/** @import { Query } from "../lib/api.js" */
/** @import { Child } from "../lib/dom.js" */
import { ApiError, api, download } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { explain } from "../lib/format.js";
import { button } from "./button.js";
import { notice } from "./content.js";
import { openDialog } from "./dialog.js";
import { icon } from "./icons.js";
import { menu, menuItem } from "./menu.js";
import { table } from "./table.js";

/** Browsers disagree on a file's type, so its extension decides. */
const contentTypes = new Map([
  ["csv", "text/csv"],
  ["tsv", "text/tab-separated-values"],
  ["xlsx", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"],
  ["jsonl", "application/x-ndjson"],
  ["yml", "application/yaml"],
  ["yaml", "application/yaml"],
]);

/**
 * A button that downloads a sheet in the format that the user picks.
 * @param {string} url
 * @param {Query} query
 */
export const exportMenu = (url, query) =>
  menu(
    button("Export", { icon: "download" }),
    Object.entries({ xlsx: "Excel workbook", csv: "CSV", jsonl: "JSON Lines" }).map(([format, label]) =>
      menuItem(label, "file", () => download(url, { query: { ...query, format } })),
    ),
  );

/**
 * Opens a dialog that takes a file, and lists its bad rows if the API refuses it.
 * @template Result
 * @param {object} options
 * @param {string} options.title
 * @param {Child} options.help Which columns the file needs.
 * @param {string} options.url
 * @param {string} options.agentId
 * @param {boolean} [options.takesYaml]
 * @param {(dryRun: Result) => Child} [options.preview] With it, each file is first sent as a dry run.
 * @param {(result: Result) => unknown} options.onDone
 */
export function openImport({ title, help, url, agentId, takesYaml, preview, onDone }) {
  const accept = `.csv,.tsv,.xlsx,.jsonl${takesYaml ? ",.yml,.yaml" : ""}`;
  const input = h("input", { type: "file", name: "file", accept, "aria-label": "File", onchange: choose });
  const chosen = h("strong", "Choose a file, or drop it here");
  const report = h("div.stack", { hidden: true });
  const start = button("Import", { kind: "primary", onClick: run });
  start.disabled = true;
  /** @type {File | undefined} */
  let file;

  /** @param {Child} content */
  function show(content) {
    report.hidden = !content;
    fill(report, content);
  }

  /** @type {(sent: File, dryRun?: true) => Promise<Result>} */
  function upload(sent, dryRun) {
    const type = contentTypes.get(sent.name.split(".").pop()?.toLowerCase() ?? "") ?? sent.type;
    return api.post(url, { query: { agentId, dryRun }, body: sent, headers: { "Content-Type": type } });
  }

  async function choose() {
    const picked = input.files?.[0];
    if (!picked) return;
    file = picked;
    input.value = ""; // so that the same file, once mended, can be chosen again
    chosen.textContent = picked.name;
    start.disabled = Boolean(preview);
    show(preview && notice("neutral", "Checking the file…"));
    if (!preview) return;
    try {
      const result = await upload(picked, true);
      if (file !== picked) return;
      show(preview(result));
      start.disabled = false;
    } catch (error) {
      if (file === picked) show(problems(error));
    }
  }

  async function run() {
    if (!file) return;
    show(notice("neutral", "Importing…"));
    try {
      const result = await upload(file);
      dialog.close();
      onDone(result);
    } catch (error) {
      show(problems(error));
    }
  }

  const dialog = openDialog({
    title,
    wide: true,
    content: (close) => [
      h("p.soft", help),
      h(
        "label.dropzone",
        input,
        icon("upload"),
        chosen,
        h("small.muted", `CSV, TSV, Excel${takesYaml ? ", Rasa YAML" : ""} or JSON Lines`),
      ),
      report,
      h("div.form-actions", button("Cancel", { onClick: close }), start),
    ],
  });
}

/** @param {unknown} error */
function problems(error) {
  const rows = error instanceof ApiError ? error.details.filter(({ row }) => row) : [];
  return [
    notice("bad", h("strong", "Nothing was imported. "), explain(error)),
    rows.length > 1 &&
      table(
        {
          label: "Rows to mend",
          columns: [
            { title: "Row", cell: ({ row }) => row },
            { title: "Column", cell: ({ field }) => field && h("code", field) },
            { title: "Problem", kind: "main", cell: ({ message }) => explain(message) },
          ],
        },
        rows,
      ),
  ];
}
