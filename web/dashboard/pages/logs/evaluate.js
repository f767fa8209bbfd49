/** @import { Run } from "../../lib/types.js" */
import { api, path, saveFile } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { words } from "../../lib/format.js";
import { can } from "../../lib/session.js";
import { button } from "../../ui/button.js";
import { copyable } from "../../ui/code.js";
import { badge, facts, notice } from "../../ui/content.js";
import { openDialog } from "../../ui/dialog.js";

/** @typedef {{ rubric: string, score?: number, reason?: string, error?: string }} Opinion */

/**
 * A button that shows a run's conversation as a suite, to copy or download.
 * @param {Run} run
 */
export function saveAsCase({ conversationId, runId }) {
  async function open() {
    /** @type {{ suite: string, notes: string[] }} */
    const { suite, notes } = await api.get(path`/api/conversations/${conversationId}/case`);
    const save = () => saveFile(`case-${runId}.yaml`, new Blob([suite], { type: "application/yaml" }));
    openDialog({
      title: "Save as case",
      subtitle: "It expects what happened, so correct what was wrong. sahayak eval run plays it.",
      wide: true,
      content: () => [
        notes.map((note) => notice("info", note)),
        h("div.row", button("Download", { kind: "primary", icon: "download", onClick: save })),
        copyable(suite),
      ],
    });
  }
  return button("Save as case", { icon: "download", small: true, onClick: open });
}

/** @param {Opinion} opinion */
const verdict = ({ score, reason, error }) =>
  score
    ? [badge(`${score} of 5`, score > 3 ? "good" : score === 3 ? "warn" : "bad"), " ", reason]
    : [badge("No score"), " ", error];

/**
 * A button that has a model judge a run's reply by every rubric.
 * @param {Run} run
 */
export function judgeReply({ runId, finalResponse }) {
  async function open() {
    /** @type {{ model: string, opinions: Opinion[] }} */
    const { model, opinions } = await api.post("/api/evaluations/judge", { body: { runId } });
    openDialog({
      title: "A model's opinion",
      subtitle: `Model: ${model}. Its scores decide nothing, and are not kept.`,
      content: () => facts(Object.fromEntries(opinions.map((opinion) => [words(opinion.rubric), verdict(opinion)]))),
    });
  }
  return finalResponse && can("manage") && button("Judge with a model", { icon: "check", small: true, onClick: open });
}
