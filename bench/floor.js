// The least that a live server in Node can do: fetch, hash and parse, and answer nothing.
import { createHash } from "node:crypto";
import { createInterface } from "node:readline";

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  if (method === "tools/call") {
    const { docsUrl } = params.arguments;
    const body = Buffer.from(await (await fetch(docsUrl)).arrayBuffer());
    createHash("sha256").update(body).digest("hex");
    (docsUrl.endsWith(".yaml") ? (await import("js-yaml")).load : JSON.parse)(body.toString());
  }
  if (id !== undefined) process.stdout.write(`${JSON.stringify({ jsonrpc: "2.0", id, result: {} })}\n`);
}
