/** @import { Faq } from "../../lib/types.js" */
import { api, path } from "../../lib/api.js";
import { can } from "../../lib/session.js";
import { deleteButton } from "../../ui/delete.js";
import { openDrawer } from "../../ui/dialog.js";
import { linesField, readAll, textArea, textField } from "../../ui/fields.js";
import { form } from "../../ui/form.js";
import { toast } from "../../ui/toast.js";

/**
 * Opens an FAQ or, without one, a blank form.
 * @param {{ agentId: string, faq?: Faq, onChange: () => unknown, onClose: () => void }} options
 */
export function editFaq({ agentId, faq, onChange, onClose }) {
  const url = faq ? path`/api/knowledge/${faq.id}` : "/api/knowledge";
  const fields = {
    question: textField({ name: "question", label: "Question", value: faq?.question, required: true, autofocus: !faq }),
    answer: textArea({
      name: "answer",
      label: "Answer",
      value: faq?.answer,
      rows: 4,
      required: true,
      hint: "Customers get it word for word.",
    }),
    answerHinglish: textArea({
      name: "answerHinglish",
      label: "Answer in Hinglish",
      value: faq?.answerHinglish,
      lang: "hi-Latn",
    }),
    answerHindi: textArea({
      name: "answerHindi",
      label: "Answer in Hindi",
      value: faq?.answerHindi,
      lang: "hi",
      hint: "Where a translation is blank, the main answer is sent.",
    }),
    phrasings: linesField({
      name: "phrasings",
      label: "Other ways to ask",
      value: faq?.phrasings,
      rows: 4,
      hint: "One on each line, in any language.",
    }),
  };

  function finish() {
    drawer.close();
    return onChange();
  }
  async function onSubmit() {
    await (faq ? api.patch : api.post)(url, { query: { agentId }, body: readAll(fields) });
    toast("FAQ saved");
    await finish();
  }
  const extra = faq && deleteButton({ noun: "FAQ", url, agentId, onDeleted: finish });
  const drawer = openDrawer({
    title: faq ? "FAQ" : "New FAQ",
    onClose,
    content: (onCancel) =>
      form(
        { submit: "Save FAQ", onSubmit, onCancel, extra, guarded: true, readOnly: !can("manage") },
        Object.values(fields),
      ),
  });
}
