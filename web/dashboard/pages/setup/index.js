import { gateway, newPasswordField } from "../../frame/sign-in.js";
import { api } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { notice } from "../../ui/content.js";
import { readAll, textField } from "../../ui/fields.js";
import { form } from "../../ui/form.js";

/**
 * Creates the first admin. The token is in the link's fragment, which browsers never send to a server.
 * @param {() => unknown} onDone
 */
export function render(onDone) {
  if (!location.hash) {
    addEventListener("hashchange", onDone, { once: true });
    return gateway(
      "Almost there",
      "Sahayak has no users yet, and no default password.",
      notice(
        "info",
        "Open the set-up link that the server printed when it started. It ends in ",
        h("code", "/setup#…"),
      ),
    );
  }
  const fields = {
    name: textField({ name: "name", label: "Your name", autocomplete: "name", required: true, autofocus: true }),
    email: textField({ name: "email", label: "Email", type: "email", autocomplete: "username", required: true }),
    password: newPasswordField("Password"),
  };
  async function onSubmit() {
    await api.post("/api/setup", { body: { token: location.hash.slice(1), ...readAll(fields) } });
    history.replaceState(null, "", "/agents");
    await onDone();
  }
  return gateway(
    "Set up Sahayak",
    "Create the first admin, then add your team.",
    form({ submit: "Create account", onSubmit }, Object.values(fields)),
  );
}
