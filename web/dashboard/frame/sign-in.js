/** @import { Child } from "../lib/dom.js" */
/** @import { User } from "../lib/types.js" */
import { api } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { loadSession } from "../lib/session.js";
import { openDialog } from "../ui/dialog.js";
import { readAll, textField } from "../ui/fields.js";
import { form } from "../ui/form.js";
import { brand } from "./brand.js";

const shortestPassword = 10;

/**
 * The page around the sign-in and set-up forms.
 * @param {string} title
 * @param {string} text
 * @param {...Child} content
 */
export const gateway = (title, text, ...content) =>
  h(
    "div.gateway",
    h("main", brand(), h("div.stack", h("header", h("h1", title), h("p.muted", text)), ...content)),
    h(
      "aside",
      { "aria-hidden": true },
      h("p.bubble.customer", "Mera order kab aayega?"),
      h("p.bubble", "Zaroor, aapka order number kya hai?"),
      h("p.bubble.customer", { lang: "hi" }, "क्या मैं किसी से बात कर सकती हूँ?"),
      h("p.bubble", { lang: "hi" }, "जी हाँ, आपकी बात हमारी टीम तक पहुँचा दी है।"),
      h("p.motto", "Support in your customers’ own words."),
    ),
  );

/**
 * @param {() => unknown} onSignedIn
 * @param {string} [email]
 */
export function signInForm(onSignedIn, email) {
  const fields = {
    email: textField({
      name: "email",
      label: "Email",
      type: "email",
      autocomplete: "username",
      value: email,
      required: true,
      autofocus: !email,
    }),
    password: textField({
      name: "password",
      label: "Password",
      type: "password",
      autocomplete: "current-password",
      required: true,
      autofocus: Boolean(email),
    }),
  };
  async function onSubmit() {
    await api.post("/api/session", { body: readAll(fields) });
    await onSignedIn();
  }
  return form({ submit: "Sign in", onSubmit }, Object.values(fields));
}

/**
 * Asks for the password on top of the page, so that an expired session loses nothing that was typed.
 * @param {User} user
 */
export function signInAgain(user) {
  if (document.querySelector("dialog [autocomplete=username]")) return;
  openDialog({
    title: "Your session has ended",
    subtitle: "Sign in to carry on where you were.",
    content: (close) =>
      signInForm(async () => ((await loadSession()).user?.id === user.id ? close() : location.reload()), user.email),
  });
}

/** @param {string} label */
export const newPasswordField = (label) =>
  textField({
    name: "password",
    label,
    type: "password",
    autocomplete: "new-password",
    required: true,
    hint: `At least ${shortestPassword} characters.`,
  });
