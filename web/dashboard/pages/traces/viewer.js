/** @import { Child } from "../../lib/dom.js" */
/** @import { Trace, TraceEvent } from "./trace.js" */
import { agentName } from "../../lib/agents.js";
import { api, path } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { capitalize, count, dateTime, words } from "../../lib/format.js";
import { reload } from "../../lib/router.js";
import { button, linkButton } from "../../ui/button.js";
import { jsonBlock } from "../../ui/code.js";
import { card, notice, pageHeader } from "../../ui/content.js";
import { actionSteps } from "./actions.js";
import { contextSteps } from "./context.js";
import { paths, timeline } from "./timeline.js";
import { callerOf, kindBadge, plainStep, titleOf } from "./trace.js";

/** @type {Record<string, { empty: string, steps?: (events: TraceEvent[]) => Child }>} */
const lanes = {
  context: { empty: "The agent asked for no context.", steps: contextSteps },
  action: { empty: "The agent called no tool.", steps: actionSteps },
  model: { empty: "No call to a model was recorded." },
  system: { empty: "Nothing was recorded." },
};

/**
 * @param {string} id
 * @param {AbortSignal} signal
 */
export async function viewer(id, signal) {
  /** @type {Trace} */
  const run = await api.get(path`/api/traces/${id}`, { signal });
  return [
    pageHeader({
      title: h("span.clamp", titleOf(run)),
      text: `${callerOf(run)} · ${agentName(run.agentId)} · ${dateTime(run.createdAt)}`,
      actions: [
        linkButton("All traces", "/traces", { icon: "back", kind: "quiet" }),
        button("Refresh", { onClick: reload }),
      ],
    }),
    run.reported &&
      notice("warn", "An app reported these events. The gateway did not see them happen, and no policy reads them."),
    run.securityEvents
      ?.filter(({ type }) => type !== "call_denied") // the call itself says so
      .map(({ type, detail }) => notice("bad", h("strong", words(type)), `: ${detail}`)),
    card({ title: "Timeline", text: count(run.events.length, "event"), actions: kindBadge(run) }, timeline(run.events)),
    paths.map((name) => lane(run, name)),
    h("details.disclosure", h("summary", "Raw JSON"), jsonBlock(run)),
  ];
}

/**
 * A reported payload is only ever shown as it came, so that it cannot pass for a decision of the gate's.
 * @param {Trace} run
 * @param {string} name
 */
function lane(run, name) {
  const events = run.events.filter((event) => event.path === name);
  const { empty, steps } = lanes[name];
  if (!events.length) return card({ title: capitalize(name), text: run.reported ? "Nothing was reported." : empty });
  return card(
    { title: capitalize(name) },
    h("div.trace", steps && !run.reported ? steps(events) : events.map(plainStep)),
  );
}
