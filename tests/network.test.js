// Half-broken servers and hostile bodies: a clear error each time, and the server keeps serving.
import assert from "node:assert/strict";
import { once } from "node:events";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { ApiDocsService, DocumentDiscoveryService, SafeHttpClient } from "swagger-docs-mcp";
import { LINUX_ONLY, connect, megabytes } from "./support/product.js";
import { hosted, pets, redirect, sending, site } from "./support/site.js";

const LIST = "list_api_categories";
const spec = JSON.stringify(pets("宠物"));
const serviceWith = (options) => new ApiDocsService(new DocumentDiscoveryService(new SafeHttpClient(options)));
const padded = (bytes) =>
  JSON.stringify({
    ...pets(),
    "x-padding": Array(Math.floor(bytes / 80)).fill({ description: "x".repeat(45), type: "string" }),
  });

test("a document reads the same however it was saved", async (t) => {
  const yaml = "openapi: 3.1.0\ninfo:\n  title: >-\n    宠物\npaths: {}\n";
  const gbk = Buffer.from(spec.replace("宠物", "\xb3\xe8\xce\xef"), "latin1");
  const { succeed } = await connect(t);
  for (const body of [
    `\ufeff${spec}`,
    `\ufeff---\r\n${yaml.replaceAll("\n", "\r\n")}`,
    yaml.replaceAll("\n", "\r"),
    `${yaml}---\n`,
    Buffer.from(`\ufeff${spec}`, "utf16le"),
    sending({ "content-type": "application/json; charset=GBK" }, gbk),
    sending({ "content-encoding": "gzip" }, gzipSync(spec)),
  ]) {
    const { source, warnings } = await succeed(LIST, { docsUrl: await hosted(t, body) });
    assert.deepEqual([source.title, warnings], ["宠物", []]);
  }
  assert.match((await succeed(LIST, { docsUrl: await hosted(t, gbk) })).warnings[0], /encoding/);
});

test("each fault has its code and its cause", async (t) => {
  const aliases = Array.from(
    { length: 40 },
    (_, index) => `a${index + 1}: &a${index + 1} [*a${index}, *a${index}]\n`,
  ).join("");
  const faults = [
    ["", "INVALID_DOCUMENT", /empty/],
    ["private words", "INVALID_DOCUMENT", /not an API document/],
    [{ secret: "private" }, "INVALID_DOCUMENT", /not an API document/],
    [spec.slice(0, 200), "INVALID_DOCUMENT", /cut short/],
    ["private: [1\nb: }", "INVALID_DOCUMENT", /line 2/],
    [`{"a":${"[".repeat(100_000)}`, "INVALID_DOCUMENT", /255 levels/],
    [`a: ${"[".repeat(100_000)}`, "INVALID_DOCUMENT", /limit/],
    [`a0: &a0 x\n${aliases}`, "INVALID_DOCUMENT", /aliases/],
    [{ openapi: "4.0.0" }, "UNSUPPORTED_SPEC_VERSION", /4\.0\.0/],
    [{ swaggerVersion: "1.2", apis: [] }, "UNSUPPORTED_SPEC_VERSION", /1\.2/],
    [sending({ "content-encoding": "gzip" }, gzipSync(Buffer.alloc(200 << 20, " "))), "RESPONSE_TOO_LARGE", /20 MiB/],
    [(_, response) => response.writeHead(200, { "content-length": 1e12 }).write("{"), "RESPONSE_TOO_LARGE", /20 MiB/],
    [
      (_, response) => response.writeHead(200, { "content-length": 999 }).write("{", () => response.destroy()),
      "HTTP_ERROR",
      /cut short/,
    ],
    [sending({ "content-encoding": "gzip" }, "private"), "HTTP_ERROR", /damaged/],
    [({ socket }) => socket.resetAndDestroy(), "HTTP_ERROR", /No reply/],
    [(_, response) => response.writeHead(500).end("private"), "HTTP_ERROR", /500/],
    [redirect("/spec?token=private"), "TOO_MANY_REDIRECTS", /3 times/],
  ];
  const { succeed, fail, pid } = await connect(t);
  for (const [route, code, cause] of faults) {
    const result = await fail(LIST, { docsUrl: await hosted(t, route) }, code);
    assert.match(result.error.message, cause);
    assert.doesNotMatch(JSON.stringify(result), /private/);
  }
  const dead = await site(t, {});
  dead.close();
  assert.doesNotMatch(
    JSON.stringify(await fail(LIST, { docsUrl: `${dead.origin}/?key=private` }, "HTTP_ERROR")),
    /private/,
  );
  assert.doesNotMatch(
    JSON.stringify(
      await fail(LIST, { docsUrl: dead.origin.replace("//", "//me:private@") }, "AUTHENTICATED_URL_UNSUPPORTED"),
    ),
    /private/,
  );
  await succeed(LIST, { docsUrl: await hosted(t, spec) });
  if (process.platform === "linux") assert.ok(megabytes(pid, "VmHWM") < 150);
});

test("one deadline covers a stall, a drip and every redirect", async (t) => {
  const drip = (_, response) => {
    const timer = setInterval(() => response.write(" "), 20);
    response.on("close", () => clearInterval(timer));
  };
  const slowly =
    (route) =>
    (...exchange) =>
      setTimeout(() => route(...exchange), 200);
  const { origin } = await site(t, {
    "/stall": () => {},
    "/drip": drip,
    "/1": slowly(redirect("/2")),
    "/2": slowly(redirect("/3")),
    "/3": spec,
  });
  await Promise.all(
    ["/stall", "/drip", "/1"].map((path) =>
      assert.rejects(serviceWith({ timeoutMs: 300 }).load(origin + path), {
        code: "REQUEST_TIMEOUT",
        stage: "fetch_entry",
      }),
    ),
  );
});

test("a kept connection is reused, and survives its server's restart", async (t) => {
  const sockets = [];
  const dropThird = ({ socket }, response) => (sockets.push(socket) === 3 ? socket.destroy() : response.end(spec));
  const [docsUrl, { succeed }] = [await hosted(t, dropThird), await connect(t)];
  for (let call = 0; call < 3; call++) await succeed(LIST, { docsUrl });
  assert.deepEqual(
    sockets.map((socket) => sockets.indexOf(socket)),
    [0, 0, 0, 3],
  );
});

test("fifty calls at once on 18 MB all succeed within 300 MB, with or without a length", LINUX_ONLY, async (t) => {
  const body = Buffer.from(padded(18e6));
  for (const route of [body, sending({ "transfer-encoding": "chunked" }, body)]) {
    const [docsUrl, { succeed, pid }] = [await hosted(t, route), await connect(t)];
    await Promise.all(Array.from({ length: 50 }, () => succeed(LIST, { docsUrl })));
    t.diagnostic(`peak ${megabytes(pid, "VmHWM").toFixed(0)} MB`);
    assert.ok(megabytes(pid, "VmHWM") < 300);
  }
});

test("hung bodies hold up neither their own server nor another", async (t) => {
  const [body, service, held] = [Buffer.from(padded(1e6)), serviceWith({ timeoutMs: 3000 }), []];
  const begin = (response) => response.writeHead(200, { "content-length": body.length }).write(body.subarray(0, 10));
  const queue = await site(t, {
    "/hung": (_, response) => held.push(begin(response)),
    "/last": (_, response) => held.push(response.end(body)),
  });
  const hung = Array.from({ length: 4 }, () => service.load(`${queue.origin}/hung`).catch(({ code }) => code));
  while (held.length < 4) await once(queue.server, "request");
  const [last, elsewhere] = [service.load(`${queue.origin}/last`), service.load(await hosted(t, body))];
  assert.equal(await Promise.race([...hung, Promise.all([last, elsewhere]).then(() => "served")]), "served");
  assert.deepEqual(new Set(await Promise.all(hung)), new Set(["REQUEST_TIMEOUT"]));
});

test("a cancelled call drops its connection", async (t) => {
  const [{ origin, server }, { client }, controller] = [
    await site(t, { "/": () => {} }),
    await connect(t),
    new AbortController(),
  ];
  const call = client.callTool({ name: LIST, arguments: { docsUrl: origin } }, undefined, {
    signal: controller.signal,
  });
  const [{ socket }] = await once(server, "request");
  controller.abort();
  await Promise.all([assert.rejects(call), once(socket, "close", { signal: AbortSignal.timeout(5000) })]);
});

test("the allow-list refuses other origins; a bad setting fails each call without quoting a secret", async (t) => {
  const [mine, other] = [await site(t, { "/": spec }), await site(t, { "/": spec })];
  const listed = await connect(t, { SWAGGER_DOCS_ALLOWED_ORIGINS: ` ${mine.origin}/, `, SWAGGER_DOCS_AUTH: "" });
  await listed.succeed(LIST, { docsUrl: mine.origin });
  await listed.fail(LIST, { docsUrl: other.origin }, "ORIGIN_NOT_ALLOWED");
  for (const [name, value, code] of [
    ["ALLOWED_ORIGINS", `${other.origin}/docs`, "INVALID_URL"],
    ["AUTH", '{"a": "private', "INVALID_CLI_ARGUMENT"],
    ["PROXY", "ftp://me:private@h", "INVALID_CLI_ARGUMENT"],
    ["MAX_REPLY_BYTES", "5", "INVALID_CLI_ARGUMENT"],
  ]) {
    const { text } = await (
      await connect(t, { [`SWAGGER_DOCS_${name}`]: value })
    ).fail(LIST, { docsUrl: other.origin }, code);
    assert.ok(text.includes(name) && !text.includes("private"), text);
  }
  assert.deepEqual(other.requests, []);
});

test("only our own variable turns a proxy on", async (t) => {
  const [docsUrl, proxy] = [await hosted(t, spec), await site(t, { "*": pets("Proxied") })];
  const title = async (env) => (await (await connect(t, env)).succeed(LIST, { docsUrl })).source.title;
  assert.equal(await title({ HTTP_PROXY: proxy.origin, http_proxy: proxy.origin, ALL_PROXY: proxy.origin }), "宠物");
  assert.equal(await title({ SWAGGER_DOCS_PROXY: proxy.origin }), "Proxied");
  assert.deepEqual(proxy.urls(), [docsUrl]);
});

test("a title or summary stays text", async (t) => {
  const words = "x\n# Heading ![a](http://img.example) <img> \u001b]0;title\u0007\u009b";
  const document = pets(words);
  document.paths["/health"].get.summary = words;
  const { text, sourceNotice } = await (
    await connect(t)
  ).succeed("get_api_category", { docsUrl: await hosted(t, document), category: "default" });
  assert.equal(text, `GET /health x # Heading !\\[a\\](http://img.example) \\<img> \\]0;title\n${sourceNotice}\n`);
  assert.match(sourceNotice, /^Source: x # Heading !\\\[a\\\].*cache\.$/);
});
