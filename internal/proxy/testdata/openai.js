// Drives the proxy with OpenAI's own client, which reads only OPENAI_BASE_URL
// and OPENAI_API_KEY. sdk_test.go sets up the providers.
import assert from "node:assert/strict";
import OpenAI from "openai";

const client = new OpenAI();
/** @type {OpenAI.ChatCompletionMessageParam[]} */
const messages = [{ role: "user", content: "Hello" }];
const chat = client.chat.completions;

const { data, response } = await chat.create({ model: "plain", messages }).withResponse();
assert.equal(data.choices[0].message.content, "one two three");
assert.equal(response.headers.get("x-sahayak-cache"), "bypass");
await client.post("/feedback", { body: { runId: response.headers.get("x-sahayak-run-id"), helpful: true } });

let text = "";
for await (const chunk of await chat.create({ model: "plain", messages, stream: true })) {
  text += chunk.choices[0].delta.content ?? "";
}
assert.equal(text, "one two three");

/** @type {OpenAI.ChatCompletionTool[]} */
const tools = ["lookup", "now"].map((name) => ({ type: "function", function: { name } }));
const whole = await chat.create({ model: "claude", messages, tools });
const streamed = await chat
  .stream({ model: "claude", messages, tools, stream_options: { include_usage: true } })
  .finalChatCompletion();
for (const { choices, usage } of [whole, streamed]) {
  const { message, finish_reason } = choices[0];
  assert.equal(finish_reason, "tool_calls");
  assert.equal(message.content, "Checking.");
  assert.deepEqual(
    message.tool_calls.map((call) => [call.id, call.function.name, JSON.parse(call.function.arguments)]),
    [["toolu_1", "lookup", { id: 7 }], ["toolu_2", "now", {}]],
  );
  assert.equal(usage.total_tokens, 15);
}

await assert.rejects(async () => {
  for await (const chunk of await chat.create({ model: "cut", messages, stream: true })) assert.ok(chunk);
}, { code: "stream_interrupted" });

const { data: vectors } = await client.embeddings.create({ model: "vectors", input: "Hello" });
assert.deepEqual([...vectors[0].embedding], [1, 0.5]);

const { data: models } = await client.models.list();
assert.deepEqual(models.map((model) => model.id), ["claude", "cut", "plain", "vectors"]);
assert.equal((await client.models.retrieve("plain")).id, "plain");

await assert.rejects(chat.create({ model: "none", messages }), OpenAI.NotFoundError);
await assert.rejects(new OpenAI({ apiKey: "wrong" }).models.list(), OpenAI.AuthenticationError);
await assert.rejects(
  chat.create({ model: "plain", messages }, { headers: { "X-Sahayak-Residency": "eu" } }),
  { status: 403, code: "residency_unavailable" },
);
