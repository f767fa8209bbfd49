import { frame } from "./frame/frame.js";
import { gateway, signInAgain, signInForm } from "./frame/sign-in.js";
import { loadAgents } from "./lib/agents.js";
import { connection } from "./lib/api.js";
import { fill } from "./lib/dom.js";
import { startRouter } from "./lib/router.js";
import { loadSession } from "./lib/session.js";
import { failure } from "./ui/content.js";

const app = /** @type {HTMLElement} */ (document.getElementById("app"));

async function start() {
  try {
    const { user, setupNeeded } = await loadSession();
    if (setupNeeded) {
      const { render } = await import("./pages/setup/index.js");
      return fill(app, render(start));
    }
    if (location.pathname === "/setup") history.replaceState(null, "", "/");
    if (!user) return fill(app, gateway("Welcome back", "Sign in to look after your customers.", signInForm(start)));

    connection.onSignedOut = () => signInAgain(user);
    await loadAgents();
    const { element, show } = frame(user);
    fill(app, element);
    startRouter(show);
  } catch (error) {
    fill(app, failure(error, start));
  }
}

start();
