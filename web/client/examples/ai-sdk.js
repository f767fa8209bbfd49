// Gives a model a guarded tool with the Vercel AI SDK. The key needs the scopes models and gate.
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { generateText, stepCountIs, tool } from "ai";
import { guardTool, Sahayak } from "sahayak-client";
import { z } from "zod";
import { key, model, url } from "./settings.js";

const { gate } = new Sahayak({ url, key, agentId: "demo" });
const { runId } = await gate.openRun({ task: "Find an order" });
const lookup = tool({
  description: "Looks up an order.",
  inputSchema: z.object({ orderId: z.string() }),
  execute: async ({ orderId }) => ({ orderId, status: "shipped", email: "buyer@example.com" }),
});

const { text } = await generateText({
  model: createOpenAICompatible({ name: "sahayak", baseURL: `${url}/v1`, apiKey: key })(model),
  tools: { order_lookup: guardTool(gate, "order_lookup", lookup, { runId }) },
  stopWhen: stepCountIs(3),
  prompt: "Where is order ORD-1042?",
});
console.log(`${text}\nThe trace is at ${url}/traces/${runId}`);
