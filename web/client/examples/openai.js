// Streams through the proxy with OpenAI's own client. The key needs the scope models.
import OpenAI from "openai";
import { readRouting, steeringHeaders } from "sahayak-client";
import { key, model, url } from "./settings.js";

const openai = new OpenAI({ baseURL: `${url}/v1`, apiKey: key });
const { data: stream, response } = await openai.chat.completions
  .create(
    { model, stream: true, messages: [{ role: "user", content: "Describe a brass lamp in one line." }] },
    { headers: steeringHeaders({ strategy: "cost", useCase: "catalogue" }) },
  )
  .withResponse();

for await (const chunk of stream) process.stdout.write(chunk.choices[0]?.delta.content ?? "");
console.log(`\nAnswered by ${readRouting(response.headers).provider}.`);
