/** @import { User } from "../lib/types.js" */
import { api } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { words } from "../lib/format.js";
import { loadSession, signOut } from "../lib/session.js";
import { segmented } from "../ui/choices.js";
import { avatar } from "../ui/content.js";
import { openDialog } from "../ui/dialog.js";
import { readAll, textField } from "../ui/fields.js";
import { form } from "../ui/form.js";
import { icon } from "../ui/icons.js";
import { menu, menuItem } from "../ui/menu.js";
import { toast } from "../ui/toast.js";
import { newPasswordField } from "./sign-in.js";

/** @param {User} user */
export const userMenu = (user) =>
  menu(
    h(
      "button.picker.user",
      avatar(user.name),
      h("span", h("strong.truncate", user.name), h("small", words(user.role))),
      icon("more"),
    ),
    h("p.muted.truncate", user.email),
    themeSwitch(),
    h("hr"),
    menuItem("Change password", "key", changePassword),
    menuItem("Sign out", "signOut", signOut),
  );

function themeSwitch() {
  const { dataset } = document.documentElement;
  return segmented({
    name: "theme",
    label: "Theme",
    value: dataset.theme ?? "system",
    options: { system: [icon("screen"), "Auto"], light: [icon("sun"), "Light"], dark: [icon("moon"), "Dark"] },
    onChange(theme) {
      dataset.theme = theme;
      localStorage.setItem("theme", theme);
    },
  });
}

function changePassword() {
  const fields = {
    current: textField({
      name: "current",
      label: "Current password",
      type: "password",
      autocomplete: "current-password",
      required: true,
      autofocus: true,
    }),
    password: newPasswordField("New password"),
  };
  openDialog({
    title: "Change password",
    content(close) {
      async function onSubmit() {
        await api.put("/api/session/password", { body: readAll(fields) });
        await loadSession();
        close();
        toast("Password changed");
      }
      return form({ submit: "Change password", onSubmit, onCancel: close }, Object.values(fields));
    },
  });
}
