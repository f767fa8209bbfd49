/** @import { Page } from "../../lib/router.js" */
import { choiceField, shareField } from "../../ui/choices.js";
import { card } from "../../ui/content.js";
import { readAll, switchField, textField } from "../../ui/fields.js";
import { settingsForm } from "./settings-form.js";

/** @param {Page} page */
export function behaviour({ agent }) {
  const fields = {
    name: textField({ name: "name", label: "Name", value: agent.name, required: true }),
    humanOnly: switchField({
      name: "humanOnly",
      label: "Send every conversation to people",
      hint: "The bot stops answering, and each new chat waits in the inbox.",
      value: agent.humanOnly,
    }),
    confidenceThreshold: shareField({
      name: "confidenceThreshold",
      label: "Confidence threshold",
      hint: "Below it, no tool runs. A higher one makes fewer mistakes and asks more questions.",
      value: agent.confidenceThreshold,
    }),
    whenUnsure: choiceField({
      name: "whenUnsure",
      label: "When unsure",
      value: agent.whenUnsure,
      options: {
        clarify: ["Ask first", "Asks once what was meant, then hands over."],
        escalate: ["Hand over at once", "Passes the chat straight to your team."],
      },
    }),
    safetyMode: choiceField({
      name: "safetyMode",
      label: "Safety mode",
      value: agent.safetyMode,
      options: {
        strict: ["Strict", "Blocks medium and high risks."],
        balanced: ["Balanced", "Blocks high risks, and flags the rest."],
        permissive: ["Permissive", "Blocks only a high risk that comes with another."],
      },
    }),
  };
  return settingsForm(
    agent,
    () => readAll(fields),
    card({ title: "General", text: "What the agent is called, and who answers." }, fields.name, fields.humanOnly),
    card(
      { title: "Understanding", text: "How sure the agent must be before it acts." },
      fields.confidenceThreshold,
      fields.whenUnsure,
    ),
    card(
      { title: "Safety", text: "What happens to abuse, spam and attacks. Personal data is masked in every mode." },
      fields.safetyMode,
    ),
  );
}
