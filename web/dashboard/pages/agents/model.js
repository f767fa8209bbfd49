/** @import { Page } from "../../lib/router.js" */
import { h } from "../../lib/dom.js";
import { listProviders } from "../../lib/models.js";
import { linkButton } from "../../ui/button.js";
import { card, emptyState } from "../../ui/content.js";
import { optionalNumberField, readAll, switchField, textArea } from "../../ui/fields.js";
import { budgetField, modelField, residencyField } from "../../ui/model-fields.js";
import { settingsForm } from "./settings-form.js";

/** @param {Page} page */
export async function model({ agent, signal }) {
  const providers = await listProviders(signal);
  const saved = agent.languageModel ?? {};
  if (!providers.length && !agent.languageModel) return unavailable();

  const fields = {
    chat: modelField(providers, {
      name: "languageModel.chat",
      label: "Chat model",
      hint: "Chooses among the likely FAQs and intents when the agent is unsure.",
      value: saved.chat,
    }),
    embeddings: modelField(providers, {
      name: "languageModel.embeddings",
      label: "Embeddings model",
      hint: "Finds an FAQ by its meaning when the words do not match.",
      value: saved.embeddings,
      auto: false,
    }),
    minSimilarity: optionalNumberField({
      name: "languageModel.minSimilarity",
      label: "Least similarity",
      hint: "From 0 to 1. Below it, an FAQ is no candidate.",
      value: saved.minSimilarity,
      placeholder: "0.5",
      max: 1,
      step: "any",
    }),
    wordsReplies: switchField({
      name: "languageModel.wordsReplies",
      label: "Let the model word answers",
      hint: "Every answer then waits for it. If the guard finds an unbacked claim, your own text is sent.",
      value: saved.wordsReplies,
    }),
    residency: residencyField(providers, "languageModel.residency", saved.residency),
    monthlyBudget: budgetField({
      name: "languageModel.monthlyBudget",
      hint: "Set one on a public agent.",
      value: saved.monthlyBudget,
    }),
    timeoutMs: optionalNumberField({
      name: "languageModel.timeoutMs",
      label: "Longest wait in milliseconds",
      hint: "For one message, over all its calls.",
      value: saved.timeoutMs,
      placeholder: "5000",
      max: 60_000,
    }),
  };
  const systemPrompt = textArea({
    name: "systemPrompt",
    label: "System prompt",
    hint: "The tone in which the model words an answer.",
    value: agent.systemPrompt,
    rows: 4,
    maxlength: 20000,
  });

  function read() {
    const settings = readAll(fields);
    const isBlank = !Object.values(settings).flat().some(Boolean);
    return { languageModel: isBlank ? null : settings, systemPrompt: systemPrompt.read() };
  }
  return settingsForm(
    agent,
    read,
    card(
      { title: "Understanding", text: "A model helps only with doubts, and sees only masked text." },
      fields.chat,
      h("div.columns", fields.embeddings, fields.minSimilarity),
    ),
    card(
      { title: "Wording", text: "Answers from FAQs and tools, in the customer’s language." },
      fields.wordsReplies,
      systemPrompt,
    ),
    card(
      { title: "Limits", text: "Past any of them, the agent answers as it would without a model." },
      fields.residency,
      h("div.columns", fields.monthlyBudget, fields.timeoutMs),
    ),
  );
}

const unavailable = () =>
  h(
    "div.card",
    emptyState({
      icon: "chip",
      title: "This agent works without a model",
      text: "With one, it can settle its doubts without asking, and word answers in your tone. First it needs a provider.",
      actions: linkButton("Go to providers", "/models/providers", { kind: "primary" }),
    }),
  );
