// Checked against the packed declarations, beside the examples.
import { tool, type InferToolOutput } from "ai";
import OpenAI from "openai";
import { guardTool, Sahayak, steeringHeaders, type Reply } from "sahayak-client";
import { z } from "zod";

const sahayak = new Sahayak({ url: "http://127.0.0.1" });
export const reply: Reply = await sahayak.chat().say("Hello");
export const openai = new OpenAI({ defaultHeaders: steeringHeaders({ residency: "in" }) });

const count = tool({ inputSchema: z.object({ n: z.number() }), execute: async ({ n }) => n });
const guarded = guardTool(sahayak.gate, "count", count);
// @ts-expect-error The output stays a number.
export const output: InferToolOutput<typeof guarded> = "text";
// @ts-expect-error There is no such outcome.
export const unknown = (await sahayak.gate.authorize({ tool: "count" })).outcome === "maybe";
