// NLP.js behind Node's HTTP server. It only classifies, and stores nothing.
// Usage: node server.js PORT, with the examples by intent as JSON on standard input.
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { containerBootstrap } from "@nlpjs/core";
import { LangEn } from "@nlpjs/lang-en-min";
import { Nlp } from "@nlpjs/nlp";

const container = containerBootstrap();
container.use(LangEn);
const nlp = new Nlp({ container, languages: ["en"], autoSave: false, autoLoad: false, nlu: { log: false } });
const examples = /** @type {Record<string, string[]>} */ (await json(process.stdin));
for (const [intent, texts] of Object.entries(examples)) {
  for (const text of texts) nlp.addDocument("en", text, intent);
}
await nlp.train();

createServer((request, response) => {
  let body = "";
  request.setEncoding("utf8");
  request.on("data", (chunk) => (body += chunk));
  request.on("end", async () => {
    const { intent, score } = body ? await nlp.classify("en", JSON.parse(body).message) : { intent: "None", score: 0 };
    response.setHeader("Content-Type", "application/json");
    response.end(JSON.stringify({ intent, score }));
  });
}).listen(Number(process.argv[2]), "127.0.0.1");
