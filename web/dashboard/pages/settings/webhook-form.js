import { api, path } from "../../lib/api.js";
import { navigate } from "../../lib/router.js";
import { checklist } from "../../ui/choices.js";
import { openDialog } from "../../ui/dialog.js";
import { readAll, switchField, textField } from "../../ui/fields.js";
import { form } from "../../ui/form.js";
import { toast } from "../../ui/toast.js";
import { agentsField, revealSecret } from "./parts.js";

/** @typedef {{ id: string, url: string, description?: string, events: string[], agents: string[], enabled: boolean }} Webhook */

/** @type {Record<string, string>} */
const eventTypes = {
  "ticket.created": "A ticket is opened",
  "ticket.updated": "A ticket changes",
  "ticket.resolved": "A ticket is resolved",
  "handoff.requested": "A customer needs a person",
  "handoff.message": "That customer writes again",
  "handoff.replied": "Staff reply",
  "approval.requested": "A call is held for approval",
  "approval.decided": "It is approved or rejected",
  "approval.expired": "Nobody decided in time",
  "approval.completed": "An approved call has ended",
};

/** @param {Webhook} [hook] Without one, it adds a webhook. */
export function editWebhook(hook) {
  const events = hook?.events ?? [];
  const types = [...Object.keys(eventTypes), ...events];
  const options = Object.fromEntries(
    types.map((type) => [type, /** @type {[string, string]} */ ([type, eventTypes[type]])]),
  );
  const fields = {
    url: textField({
      name: "url",
      label: "URL",
      type: "url",
      value: hook?.url,
      placeholder: "https://example.com/hooks/sahayak",
      required: true,
      autofocus: true,
    }),
    description: textField({ name: "description", label: "Description", value: hook?.description, maxlength: 200 }),
    events: checklist({
      name: "events",
      label: "Events",
      hint: "Tick none to receive every event.",
      value: events,
      options,
    }),
    agents: agentsField(hook?.agents ?? []),
    enabled: switchField({ name: "enabled", label: "Send events", value: hook?.enabled ?? true }),
  };
  async function onSubmit() {
    const body = readAll(fields);
    /** @type {Webhook & { secret?: string }} */
    const saved = await (hook
      ? api.patch(path`/api/webhooks/${hook.id}`, { body })
      : api.post("/api/webhooks", { body }));
    await navigate(path`/settings/webhooks/${saved.id}`);
    if (saved.secret) revealSecret("Your signing secret", saved.secret);
    else toast("Webhook saved");
  }
  openDialog({
    title: hook ? "Edit webhook" : "Add a webhook",
    wide: true,
    content: (onCancel) => form({ submit: hook ? "Save" : "Add webhook", onSubmit, onCancel }, Object.values(fields)),
  });
}
