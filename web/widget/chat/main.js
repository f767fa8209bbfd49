import { Conversation } from "./conversation.js";
import { find } from "./dom.js";
import { listenToHost, tellHost } from "./host.js";
import { customerOf } from "./memory.js";
import { Transcript } from "./transcript.js";

const page = document.documentElement;
const agentId = page.dataset.agent ?? "";
const form = find("form", HTMLFormElement);
const input = find("textarea", HTMLTextAreaElement);
const close = find("#close", HTMLButtonElement);

const view = new Transcript({
  choose(text) {
    conversation.say(text);
    focusInput();
  },
  rate: (runId, helpful) => conversation.rate(runId, helpful),
});
let conversation = new Conversation(agentId, "", view);

/** On a touch screen the keyboard would cover the reply. */
function focusInput() {
  if (!matchMedia("(pointer: coarse)").matches) input.focus();
}

/** @param {string} identity */
function identify(identity) {
  if (customerOf(identity) === customerOf(conversation.identity)) {
    conversation.renew(identity);
    return;
  }
  // A customer who has signed out leaves nothing for the next one to read.
  conversation.end(conversation.identity !== "");
  conversation = new Conversation(agentId, identity, view);
}

listenToHost((command) => {
  switch (command.type) {
    case "identify":
      page.dataset.theme = command.theme;
      close.hidden = false;
      identify(command.identity);
      return tellHost("ready");
    case "show":
      // The frame has no layout until the page has drawn it.
      return requestAnimationFrame(() => {
        view.scrollToEnd();
        focusInput();
      });
    case "ask":
      return conversation.say(command.text);
  }
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (input.value.trim()) conversation.say(input.value.trim());
  form.reset();
  input.focus();
});

input.addEventListener("keydown", (event) => {
  // While Hindi is being composed, Enter picks a word.
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  if (input.value) form.requestSubmit();
});

find("#restart", HTMLButtonElement).addEventListener("click", () => {
  conversation.end(true);
  conversation = new Conversation(agentId, conversation.identity, view);
  focusInput();
});

close.addEventListener("click", () => tellHost("close"));
addEventListener("keydown", (event) => event.key === "Escape" && !event.isComposing && tellHost("close"));
