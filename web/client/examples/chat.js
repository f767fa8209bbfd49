// Talks to the demo store, which is public and so needs no key.
import { Sahayak } from "sahayak-client";
import { url } from "./settings.js";

const chat = new Sahayak({ url, agentId: "demo" }).chat();
const reply = await chat.say("What is your return policy?");
await chat.rate(reply.runId, { helpful: true });
await chat.say("Shipping charges kya hain?");

for (const { role, text } of (await chat.transcript()).items) console.log(`${role}: ${text}`);
