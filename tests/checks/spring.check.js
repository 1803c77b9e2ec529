// Real Spring is the judge: of the clients that each of its documents gives, and of the verdicts of `check`.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import http from "node:http";

import { join } from "node:path";
import { after, before, test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { ApiDocsService, generate } from "swagger-docs-mcp";
import { loadClients } from "../support/clients.js";
import { ROOT, cli, scratch, tsc } from "../support/product.js";
import { SHARED, jsonLines } from "../support/shared.js";
import { site } from "../support/site.js";

const APP = join(SHARED, "apps/spring");
/** How many of the 94 calls must arrive right. The last three documents leave out some parts that the calls need. */
const DOCUMENTS = {
  "springdoc-2.8.13.json": 83,
  "springdoc-1.6.9.json": 84,
  "knife4j-4.5.0-flat.json": 73,
  "springfox-3.0.0-v2.json": 78,
  "springfox-3.0.0-oas3.json": 81,
};
let spring, origin, docsUrl;

before(async () => {
  const probe = http.createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  probe.close();
  spring = spawn(join(APP, "serve.sh"), [join(ROOT, ".ci/cache/spring"), port], { stdio: "ignore" });
  origin = `http://127.0.0.1:${port}`;
  docsUrl = `${origin}/admin-api/v3/api-docs/all`;
  while (!(await fetch(docsUrl).catch(() => undefined))?.ok) {
    assert.equal(spring.exitCode, null, "Spring did not start");
    await setTimeout(500);
  }
});
after(() => spring.kill());

const squash = (text) => text.toLowerCase().replaceAll(/[^a-z0-9]/g, "");
const isPlain = (value) => value?.constructor === Object;
/** The calls name each query object, whose fields now stand directly in `query`. */
const QUERY_OBJECTS = ["query", "filter", "pageQuery", "user", "login", "form"];

/** A client under the names and in the shapes that the calls are written for. */
function adapted(client, operations) {
  const spelt = ({ method, path }) =>
    squash(method + path.replace("/admin-api", "").replaceAll(/\{\*?(\w+)[^/]*\}/g, "by$1"));
  const flatten = (query) =>
    Object.assign(
      {},
      ...Object.entries(query).map(([name, value]) =>
        QUERY_OBJECTS.includes(name) && isPlain(value) ? value : { [name]: value },
      ),
    );
  const get = (_, name) => (input, options) => {
    const operation = operations.find((one) => spelt(one) === squash(name));
    const flat = input?.query
      ? { ...input, query: name.endsWith("ByMap") ? input.query.params : flatten(input.query) }
      : input;
    return client[operation.function](
      operation.path.endsWith("**") ? { path: { ...flat.path, rest: "a/b.png" } } : flat,
      options,
    );
  };
  return new Proxy({}, { get });
}

for (const [name, least] of Object.entries(DOCUMENTS)) {
  test(`a client from ${name} calls Spring`, async (t) => {
    const file = join(APP, "documents", name);
    const folder = scratch(t);
    const { operations } = await generate({ docsUrl: file, out: join(folder, "api"), check: true });
    await tsc(
      ["--noCheck", "--target", "es2022", "--module", "es2022", "--outDir", folder, join(APP, "client-cases.ts")],
      folder,
    );
    const source = readFileSync(join(folder, "client-cases.js"), "utf8");
    for (const [transport, client] of Object.entries(await loadClients(t, file, origin))) {
      const calls = join(folder, `${transport}.mjs`);
      // The model's name is only a guess at a tag. The server's are in lower case.
      writeFileSync(
        calls,
        source
          .replace(/^import .*/, "const a = globalThis.client;")
          .replaceAll(/type: "(Sms|Mail)"/g, (text) => text.toLowerCase()),
      );
      globalThis.client = adapted(client, operations);
      const lines = [];
      await (await import(pathToFileURL(calls))).run(origin, (line) => lines.push(line));
      t.diagnostic(`${transport}: ${lines.map((line) => line.slice(0, 200)).join("\n")}`);
      assert.ok(parseInt(lines.at(-1)) >= least, lines.at(-1));
    }
  });
}

/** The path goes out as it is written, which `fetch` would not allow. */
async function statusOf(call, body) {
  const [method, path] = call.split(" ");
  const headers =
    body === undefined ? {} : { "content-type": "application/json", "content-length": Buffer.byteLength(body) };
  const [response] = await once(http.request(origin, { method, path, headers }).end(body), "response");
  return response.resume().statusCode;
}

test("check agrees with Spring on 88% of awkward calls", async (t) => {
  const calls = jsonLines(readFileSync(join(APP, "calls.jsonl")));
  let agreed = 0;
  for (const { call, body } of calls) {
    const status = await statusOf(call, body);
    const [item] = (await new ApiDocsService().checkCalls({ docsUrl, calls: [call], body })).data.items;
    const findings = [...item.problems, ...item.notes].map(({ at, message }) => `${at}: ${message}`);
    const agrees = status === 200 ? item.verdict === "ok" : item.verdict !== "ok" || findings.length > 0;
    agreed += agrees;
    if (!agrees || (status !== 200 && item.verdict === "ok"))
      t.diagnostic(
        `${agrees ? "by a note" : "differs"}: ${call} ${body ?? ""} is ${status}, and ${item.verdict} ${findings}`,
      );
  }
  t.diagnostic(`${agreed} of ${calls.length}`);
  assert.ok(agreed >= 0.88 * calls.length);
});

test("a request that Chromium recorded gets its cause in one call", async (t) => {
  const { chromium } = (
    await import(pathToFileURL(join(ROOT, ".ci/cache/browser/node_modules/playwright-core/index.js")))
  ).default;
  const browser = await chromium.launch({
    executablePath: "/usr/bin/chromium",
    args: ["--no-sandbox", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
  });
  t.after(() => browser.close());
  const har = join(scratch(t), "page.har");
  const context = await browser.newContext({ recordHar: { path: har } });
  const page = await context.newPage();
  await page.goto(`${origin}/admin-api/__seen`);
  const other = await site(t, {});
  await page.evaluate(async (elsewhere) => {
    const headers = { "content-type": "application/json", authorization: "Bearer s3cret" };
    for (const id of [1, 2])
      await fetch("/admin-api/system/user/resetPwd", {
        method: "PUT",
        headers,
        body: JSON.stringify({ id, password: "s3cret" }),
      });
    await fetch(`${elsewhere}/track`, { method: "POST", mode: "no-cors" });
  }, other.origin);
  await context.close();
  const { stdout } = await cli(["check", docsUrl, har, "--ignore", "/admin-api/__seen"]);
  assert.match(stdout, /resetPwd \(2 times\)[^]*query\.id: required in the query, but was put in the body/);
  assert.doesNotMatch(stdout, /s3cret|track/);
});
