/** @import { Page } from "../../lib/router.js" */
/** @import { Faq } from "../../lib/types.js" */
/** @import { Column } from "../../ui/table.js" */
import { api, path } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { can } from "../../lib/session.js";
import { button } from "../../ui/button.js";
import { badge, emptyState, pageHeader } from "../../ui/content.js";
import { searchBox } from "../../ui/fields.js";
import { pagedTable } from "../../ui/table.js";
import { toastError } from "../../ui/toast.js";
import { exportMenu } from "../../ui/transfer.js";
import { editFaq } from "./editor.js";
import { faqColumn, importFaqs } from "./import.js";

/** @type {Column<Faq>[]} */
const columns = [
  faqColumn,
  {
    title: "Translations",
    cell: (faq) => h("div.row", faq.answerHinglish && badge("Hinglish"), faq.answerHindi && badge("हिन्दी")),
  },
  { title: "Phrasings", kind: "number", cell: (faq) => faq.phrasings?.length ?? 0 },
];

/** @param {Page} page */
export async function render({ agent, query, setQuery, signal }) {
  const agentId = agent.id;
  const onChange = () => list.refresh();

  /** @param {Faq} [faq] */
  function open(faq) {
    setQuery({ faq: faq?.id });
    editFaq({ agentId, faq, onChange, onClose: () => setQuery({ faq: null }) });
  }
  const actions = () =>
    can("manage") && [
      button("Import", { icon: "upload", onClick: () => importFaqs(agentId, onChange) }),
      button("New FAQ", { icon: "plus", kind: "primary", onClick: () => open() }),
    ];

  /** @type {ReturnType<typeof pagedTable<Faq>>} */
  const list = pagedTable({
    label: "FAQs",
    columns,
    onOpen: open,
    load: (cursor) => api.get("/api/knowledge", { signal, query: { agentId, q: query.q, cursor } }),
    empty: () =>
      query.q
        ? emptyState({
            icon: "search",
            title: "No FAQ matches",
            text: `No question, answer or phrasing holds “${query.q}”.`,
          })
        : emptyState({
            icon: "book",
            title: "Teach it your first answer",
            text: "The agent answers only from what is written here. Import a sheet of questions and answers, or add them one by one.",
            actions: actions(),
          }),
  });
  await list.refresh();
  if (query.faq) {
    /** @type {Promise<Faq>} */
    const linked = api.get(path`/api/knowledge/${query.faq}`, { signal, query: { agentId } });
    linked.then(open, toastError);
  }

  /** @param {string} q */
  function onSearch(q) {
    setQuery({ q });
    list.refresh();
  }
  return [
    pageHeader({
      title: "Knowledge",
      text: `The questions that ${agent.name} can answer, in your own words.`,
      actions: [exportMenu("/api/knowledge/export", { agentId }), actions()],
    }),
    h(
      "div.stack",
      h("div.toolbar", searchBox({ label: "Search questions and answers", value: query.q, onSearch })),
      list.element,
    ),
  ];
}
