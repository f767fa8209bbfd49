/** @import { Scope, Session } from "./types.js" */
import { api, connection } from "./api.js";

/** @type {Session["user"]} */
let user = null;

/** Asks the server who is signed in. */
export async function loadSession() {
  /** @type {Session} */
  const session = await api.get("/api/session");
  user = session.user;
  connection.csrfToken = session.csrfToken ?? "";
  return session;
}

export const currentUser = () => user;

/**
 * Reports whether the user has a scope, so that a page can hide what the API would refuse.
 * @param {Scope} scope
 */
export const can = (scope) => user?.scopes.includes(scope) ?? false;

export async function signOut() {
  await api.delete("/api/session");
  location.assign("/");
}
