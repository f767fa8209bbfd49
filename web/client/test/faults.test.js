// What the library makes of servers and networks that misbehave.
import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { test } from "node:test";
import { inspect } from "node:util";
import { eventParser } from "../events.js";
import { path, Sahayak, steeringHeaders } from "../index.js";

const key = "shk_0123456789";
const says = (status, body) => (_, response) => response.writeHead(status).end(body);

async function clientOf(t, handler, options) {
  const server = createServer(handler).listen(0, "127.0.0.1");
  await once(server, "listening");
  t.after(() => server.close().closeAllConnections());
  return new Sahayak({ url: `http://127.0.0.1:${server.address().port}`, key, ...options });
}

for (const [name, handler, options] of [
  ["an empty body", says(200)],
  ["no content", says(204)],
  ["null", says(200, "null")],
  ["an unknown outcome", says(200, '{"outcome":"ALLOW"}')],
  ["a proxy's page", says(502, "<h1>Bad gateway</h1>")],
  ["a sign-in page", says(200, "<h1>Sign in</h1>")],
  ["a 5xx that claims allow", says(500, '{"outcome":"allow"}')],
  ["a 4xx that claims allow", says(403, '{"outcome":"allow"}')],
  ["a 4xx that denies", says(403, '{"outcome":"deny","reason":"no"}')],
  ["a broken connection", (request) => request.destroy()],
  ["silence", () => {}, { timeout: 50 }],
  ["half a body", (_, response) => response.write('{"outcome":"allow"'), { timeout: 50 }],
]) {
  test(`${name} is a deny`, async (t) => {
    const { gate } = await clientOf(t, handler, options);
    const asked = [gate.authorize({ tool: "a" }), gate.step("a"), gate.inspect({ result: 1 }), gate.sampling({})];
    for (const { outcome } of await Promise.all(asked)) assert.equal(outcome, "deny");
  });
}

test("a 4xx without a verdict throws, and nothing shows the key", async (t) => {
  const sahayak = await clientOf(t, says(401, `{"error":{"code":"unauthorized","message":"bad ${key}"}}`));
  const error = await sahayak.gate.authorize({ tool: "a" }).catch((error) => error);
  assert.equal(error.code, "unauthorized");
  const all = [error, sahayak, sahayak.chat({ sessionId: key })];
  assert.ok(!(inspect(all, { depth: null, showHidden: true }) + JSON.stringify(all)).includes(key));
  assert.throws(() => new Sahayak({ url: "http://127.0.0.1", key: `${key}\nx` }), { message: /^key: [^_]*$/ });
});

test("a message is repeated under one key", async (t) => {
  const keys = [];
  const sahayak = await clientOf(t, (request, response) =>
    keys.push(request.headers["idempotency-key"]) === 1 ? request.destroy() : response.end('{"sessionId":"s"}'),
  );
  await sahayak.chat().say("Hello");
  assert.deepEqual(keys, [keys[0] ?? "missing", keys[0]]);
});

test("a stream that is cut within an event resumes before it", async (t) => {
  const sahayak = await clientOf(t, (request, response) => {
    const next = Number(request.headers["last-event-id"] ?? 0) + 1;
    response.writeHead(200, { "Content-Type": "text/event-stream" });
    response.end(`id: ${next}\ndata: ${next}\n\nid: ${next + 1}\ndata: 99\n`);
  });
  const events = sahayak.follow("/events");
  assert.deepEqual([(await events.next()).value, (await events.next()).value], [1, 2]);
  await events.return();
});

test("events do not depend on where the chunks end", () => {
  const text = ":\n\nid: 1\r\ndata: a\r\ndata:b\r\n\r\ndata: c\n\ndata: d\n";
  for (let i = 0; i <= text.length; i++) {
    for (let j = i; j <= text.length; j++) {
      const parse = eventParser();
      const events = [text.slice(0, i), text.slice(i, j), text.slice(j)].flatMap((chunk) => [...parse(chunk)]);
      assert.equal(JSON.stringify(events), '[{"id":"1","data":"a\\nb"},{"data":"c"}]');
    }
  }
});

test("path values stay text, and no limit on a model call is dropped", () => {
  assert.equal(path`/a/${"../b?c#d"}`, "/a/..%2Fb%3Fc%23d");
  for (const value of ["", ".", "..", undefined]) assert.throws(() => path`/a/${value}`, TypeError);
  assert.deepEqual(steeringHeaders({ residency: ["in", "eu"] }), { "X-Sahayak-Residency": "in,eu" });
  for (const bad of [{ residancy: "in" }, { residency: [] }, { providers: "a,b" }]) {
    assert.throws(() => steeringHeaders(bad), TypeError);
  }
});
