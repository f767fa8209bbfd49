/** @import { Faq, Imported } from "../../lib/types.js" */
/** @import { Column } from "../../ui/table.js" */
import { h } from "../../lib/dom.js";
import { count, number } from "../../lib/format.js";
import { notice } from "../../ui/content.js";
import { table } from "../../ui/table.js";
import { toast } from "../../ui/toast.js";
import { openImport } from "../../ui/transfer.js";

/** @type {Column<Faq>} */
export const faqColumn = {
  title: "Question",
  kind: "main",
  cell: (faq) => [h("strong.clamp", faq.question), h("span.clamp.muted", faq.answer)],
};

/** @param {Imported} result */
const tally = ({ created, updated, unchanged }) =>
  `${number(created)} new, ${number(updated)} updated, ${number(unchanged)} unchanged`;

/** @param {Imported} dryRun */
function preview(dryRun) {
  const [total, shown] = [dryRun.created + dryRun.updated + dryRun.unchanged, dryRun.preview ?? []];
  return [
    notice(
      "good",
      h("strong", `${count(total, "FAQ")} ready: `),
      `${tally(dryRun)}. Nothing is saved until you import.`,
    ),
    shown.length > 0 && table({ label: "Preview", columns: [faqColumn] }, shown),
    total > shown.length && h("p.muted", `And ${number(total - shown.length)} more.`),
  ];
}

/**
 * @param {string} agentId
 * @param {() => unknown} onChange
 */
export const importFaqs = (agentId, onChange) =>
  openImport({
    title: "Import FAQs",
    help: [
      ["The first row names the columns: ", h("code", "question"), " and ", h("code", "answer"), ", and optionally "],
      [h("code", "answerHinglish"), ", ", h("code", "answerHindi"), " and ", h("code", "phrasings"), ". "],
      "A question that is already here is updated.",
    ],
    url: "/api/knowledge/import",
    agentId,
    preview,
    onDone(result) {
      toast(`Imported: ${tally(result)}`);
      onChange();
    },
  });
