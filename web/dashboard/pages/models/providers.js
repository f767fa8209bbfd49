/** @import { Model, Provider } from "../../lib/models.js" */
/** @import { Page } from "../../lib/router.js" */
/** @import { Tone } from "../../ui/content.js" */
import { api, path } from "../../lib/api.js";
import { fill, h } from "../../lib/dom.js";
import { count, duration } from "../../lib/format.js";
import { causeOf, listProviders } from "../../lib/models.js";
import { can } from "../../lib/session.js";
import { button } from "../../ui/button.js";
import { copyable } from "../../ui/code.js";
import { badge, card, emptyState, facts, notice, timeAgo } from "../../ui/content.js";
import { table } from "../../ui/table.js";
import { editProvider } from "./provider-form.js";

const mostModels = 6;
const price = new Intl.NumberFormat("en", { style: "currency", currency: "USD", maximumFractionDigits: 4 });

/** @type {Record<string, [label: string, tone: Tone]>} */
const states = {
  unknown: ["Not called yet", "neutral"],
  healthy: ["Healthy", "good"],
  failing: ["Failing", "bad"],
  resting: ["Tried last for now", "warn"],
};

/** @param {Page} page */
export async function providers({ signal }) {
  const all = await listProviders(signal);
  const add = can("admin") && button("Add provider", { kind: "primary", icon: "plus", onClick: () => editProvider() });
  if (!all.length) {
    const text = `Your agents work without one. Connect a hosted model or your own, and they can settle doubts and word answers. ${add ? "" : "An admin can add it."}`;
    return h("div.card", emptyState({ icon: "chip", title: "No providers yet", text, actions: add }));
  }
  return [
    h("div.lead-in", h("p.muted", "Providers of the same model or alias back each other up, by priority."), add),
    h("div.providers", all.map(providerCard)),
    howToUse(),
  ];
}

/** @param {Provider} provider */
function providerCard(provider) {
  const { id, name, baseUrl, region, priority, models, fixed } = provider;
  const [state, status] = [h("span"), h("div.stack")];

  /** @type {(current: Provider, verdict?: HTMLElement) => void} */
  function draw({ disabled, health }, verdict) {
    fill(state, disabled ? badge("Off") : badge(...states[health.state]));
    fill(
      status,
      facts({
        Region: badge(region, "brand"),
        Priority: priority,
        Responds: health.latencyMs > 0 && `in about ${duration(health.latencyMs)}`,
        "Last call": health.checkedAt && timeAgo(health.checkedAt),
      }),
      verdict ?? (health.lastError && notice("warn", causeOf(name, health.lastError))),
    );
  }
  async function test() {
    /** @type {{ ok: boolean, model: string, latencyMs: number, error?: string }} */
    const { ok, model, latencyMs, error } = await api.post(path`/api/providers/${id}/test`);
    const verdict = ok
      ? notice("good", `Connected. ${model} answered in ${duration(latencyMs)}.`)
      : notice("bad", causeOf(name, error));
    draw(await api.get(path`/api/providers/${id}`), verdict);
  }
  draw(provider);

  return card(
    { title: name, text: baseUrl, actions: state },
    status,
    modelTable(name, models.slice(0, mostModels)),
    models.length > mostModels && h("p.muted", `And ${count(models.length - mostModels, "more model")}.`),
    can("admin") &&
      h(
        "footer.row",
        button("Test connection", { icon: "plug", small: true, onClick: test }),
        fixed
          ? h("small.muted", "Set by the server’s variables")
          : button("Edit", { icon: "edit", small: true, onClick: () => editProvider(provider) }),
      ),
  );
}

/** @type {(name: string, models: Model[]) => HTMLElement} */
const modelTable = (name, models) =>
  table(
    {
      label: `Models of ${name}`,
      columns: [
        {
          title: "Model",
          kind: "main",
          cell: ({ id, aliases = [] }) =>
            h(
              "span.names",
              h("code", id),
              aliases.map((alias) => badge(alias)),
            ),
        },
        {
          title: "Input per 1M",
          kind: "number",
          cell: ({ inputPrice }) => (inputPrice ? price.format(inputPrice) : "–"),
        },
        {
          title: "Output per 1M",
          kind: "number",
          cell: ({ outputPrice }) => (outputPrice ? price.format(outputPrice) : "–"),
        },
      ],
    },
    models,
  );

const howToUse = () =>
  card(
    {
      title: "Put them to work",
      text: [
        "An ",
        h("a", { href: "/agents" }, "agent"),
        " picks its model on its Model tab. Your other apps use any OpenAI SDK, with ",
        can("admin") ? h("a", { href: "/settings/keys" }, "a key") : "a key",
        " that has the Models scope.",
      ],
    },
    copyable(`const client = new OpenAI({ baseURL: "${location.origin}/v1", apiKey: "shk_…" });`),
  );
