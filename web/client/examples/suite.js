// Scores the demo store's reply, and fails if the threshold is missed. The key needs the scope run.
import { Sahayak } from "sahayak-client";
import { key, url } from "./settings.js";

const sahayak = new Sahayak({ url, key, agentId: "demo" });
const reply = await sahayak.chat({ test: true }).say("What is your return policy?");
const { passed, evaluators } = await sahayak.evaluate({
  cases: [{ id: "returns", output: reply.finalResponse }],
  evaluators: [{ type: "contains", needle: "30 days" }],
  thresholds: { contains: 1 },
});

for (const { evaluator, mean, gate } of evaluators) console.log(`${evaluator}: mean ${mean}, ${gate}`);
process.exitCode = passed ? 0 : 1;
