// Every export, through the package's public name.
import assert from "node:assert/strict";
import { once } from "node:events";
import { test } from "node:test";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { InMemoryTransport } from "@modelcontextprotocol/sdk/inMemory.js";
import * as api from "swagger-docs-mcp";
import { LINUX_ONLY, ROOT, connect, execute, tsc } from "./support/product.js";
import { hosted, knife4j, pets, redirect, site } from "./support/site.js";

const { ApiDocsService, AppError, DocumentDiscoveryService, OpenApiParser, SafeHttpClient, Swagger2Parser } = api;
const runModule = (code) =>
  execute(process.execPath, ["--input-type=module", "-e", code], { cwd: ROOT, timeout: 20_000 });
const swagger2 = {
  swagger: "2.0",
  info: { title: "Old", version: "7" },
  paths: { "/a": { get: { summary: "A", responses: { 200: { description: "OK" } } } } },
};

test("the service answers as the tools do", async (t) => {
  const [docsUrl, service, { succeed }] = [await hosted(t, pets()), new ApiDocsService(), await connect(t)];
  for (const [tool, query, result] of [
    ["inspect_api_docs", { page: 2, pageSize: 1 }, () => service.inspect(docsUrl, 2, 1)],
    ["list_api_categories", {}, () => service.listCategories(docsUrl, undefined, 1, 20)],
    ["get_api_category", { category: "default", detailLevel: "full" }, (full) => service.getCategory(full)],
    ["get_api_by_path", { path: "/pets", method: "post" }, (full) => service.getByPath(full)],
    ["search_apis", { keyword: "pet" }, (full) => service.search(full)],
    ["get_api_model", { name: "Pet", format: "typescript" }, (full) => service.getModel(full)],
  ]) {
    assert.deepEqual((await result({ docsUrl, ...query })).data, (await succeed(tool, { docsUrl, ...query })).data);
  }
  const { document, source, sourceNotice } = await service.load(docsUrl);
  assert.deepEqual(
    [document.title, document.operations.length, source.resolvedSpecUrl, typeof sourceNotice],
    ["Pets", 4, docsUrl, "string"],
  );
  assert.deepEqual(
    [document.getOperation("/pets", "post").operationId, document.getOperation("/none", "GET")],
    ["addPet", undefined],
  );
});

test("every failure is an AppError", async (t) => {
  const [docsUrl, service] = [
    `${(await site(t, knife4j({ a: pets(), b: pets() }))).origin}/doc.html`,
    new ApiDocsService(),
  ];
  const error = await service.load(docsUrl).catch((failure) => failure);
  assert.ok(error instanceof AppError && error instanceof Error);
  assert.deepEqual(
    { ...error },
    {
      name: "AppError",
      code: api.ErrorCode.GROUP_REQUIRED,
      stage: api.ErrorStage.DISCOVER_SPEC,
      requestedUrl: docsUrl,
      details: { groups: ["a", "b"] },
    },
  );
  const bad = { name: "AppError", code: "INVALID_CLI_ARGUMENT" };
  for (const page of [0, NaN, "one", 1n]) await assert.rejects(service.listCategories(docsUrl, "a", page), bad);
  for (const query of [undefined, 7, { docsUrl }]) await assert.rejects(service.search(query), bad);
  assert.throws(() => new ApiDocsService(undefined, [{ canParse: () => true }]), bad);
  assert.throws(() => new ApiDocsService({}), bad);
  assert.throws(() => new DocumentDiscoveryService(undefined, []), bad);
  assert.throws(() => new SafeHttpClient({ timeoutMs: -1 }), bad);
  assert.ok(new ApiDocsService(undefined, [new Swagger2Parser()]));
});

test("the parsers", () => {
  const [old, any] = [new Swagger2Parser(), new OpenApiParser()];
  assert.deepEqual(
    [swagger2, pets(), "openapi: 3.0.0", null, 7].map((value) => [old.canParse(value), any.canParse(value)]),
    [
      [true, true],
      [false, true],
      [false, true],
      [false, false],
      [false, false],
    ],
  );
  const { getOperation, ...document } = old.parse(swagger2);
  assert.deepEqual(document, {
    title: "Old",
    version: "7",
    specVersion: old.specVersion,
    operations: [{ path: "/a", method: "GET", summary: "A", description: "", categories: ["default"] }],
  });
  assert.equal(getOperation("/a", "GET").responses[0].schemaTree, null);
  assert.equal(any.parse("openapi: 3.0.0\ninfo: { version: 1.10 }").version, "1.10");
  assert.throws(() => old.parse(pets()), { code: "UNSUPPORTED_SPEC_VERSION" });
  assert.throws(() => any.parse({}), { code: "INVALID_DOCUMENT" });
});

test("the HTTP client, with and without fetchImpl, keeps the same rules", async (t) => {
  const { origin } = await site(t, {
    "/a": redirect("/b"),
    "/b": (_, response) => response.setHeader("content-type", "text/plain").end("hello"),
    "/stall": () => {},
  });
  for (const fetchImpl of [undefined, fetch]) {
    const get = (path, options) => new SafeHttpClient({ fetchImpl, ...options }).get(origin + path, "fetch_spec");
    const { fetchedAt, ...fetched } = await get("/a");
    assert.deepEqual(fetched, {
      requestedUrl: `${origin}/a`,
      finalUrl: `${origin}/b`,
      contentType: "text/plain",
      body: new TextEncoder().encode("hello"),
    });
    assert.ok(Date.parse(fetchedAt));
    await assert.rejects(get("/a", { maxRedirects: 0 }), { code: "TOO_MANY_REDIRECTS", stage: "fetch_spec" });
    await assert.rejects(get("/b", { maxResponseBytes: 4 }), { code: "RESPONSE_TOO_LARGE" });
    await assert.rejects(get("/stall", { timeoutMs: 50 }), { code: "REQUEST_TIMEOUT" });
    await assert.rejects(get("/b", { allowedOrigins: new Set(["http://docs.example"]) }), {
      code: "ORIGIN_NOT_ALLOWED",
    });
  }
  const using = (fetchImpl) =>
    new ApiDocsService(new DocumentDiscoveryService(new SafeHttpClient({ fetchImpl }))).load(origin);
  assert.equal((await using(async () => Response.json(swagger2))).document.title, "Old");
  await assert.rejects(
    using(() => assert.fail("unplugged")),
    { code: "HTTP_ERROR", message: /unplugged/ },
  );
});

test("origins and constants", () => {
  assert.deepEqual(api.readAllowedOrigins(" HTTP://a.example:80/, https://b.example,http://a.example"), [
    "http://a.example",
    "https://b.example",
  ]);
  assert.deepEqual(
    [api.readAllowedOrigins(), api.normalizeAllowedOrigins(["http://a.example/"])],
    [[], ["http://a.example"]],
  );
  assert.throws(() => api.normalizeAllowedOrigins(["a.example"]), AppError);
  assert.ok(api.createSafeHttpClient() instanceof SafeHttpClient);
  assert.deepEqual(
    [
      api.Completeness.PARTIAL,
      api.NavigationNextAction.SELECT_API,
      api.ApiDocumentType.KNIFE4J_UI,
      api.HTTP_METHODS[0],
    ],
    ["partial", "select_api", "knife4j-ui", "GET"],
  );
});

test("createMcpServer serves the same tools in memory, and closing drops its calls", async (t) => {
  const [{ origin, server: http }, server, client] = [
    await site(t, { "/spec": pets(), "/stall": () => {} }),
    api.createMcpServer(),
    new Client({ name: "test", version: "1" }),
  ];
  const [near, far] = InMemoryTransport.createLinkedPair();
  await Promise.all([client.connect(near), server.connect(far)]);
  assert.deepEqual(JSON.parse(JSON.stringify((await client.listTools()).tools)), (await connect(t)).tools);
  const call = (path) => client.callTool({ name: "list_api_categories", arguments: { docsUrl: origin + path } });
  assert.equal((await call("/spec")).structuredContent.source.title, "Pets");
  const stalled = assert.rejects(call("/stall"));
  const [{ socket }] = await once(http, "request");
  await Promise.all([server.close(), stalled, once(socket, "close", { signal: AbortSignal.timeout(5000) })]);
});

test("Node lives while a call is under way, and not a moment longer", async (t) => {
  const docsUrl = await hosted(t, pets());
  const code = `
    import { Client } from "@modelcontextprotocol/sdk/client/index.js";
    import { InMemoryTransport } from "@modelcontextprotocol/sdk/inMemory.js";
    import * as api from "swagger-docs-mcp";
    const service = new api.ApiDocsService(new api.DocumentDiscoveryService(new api.SafeHttpClient({ fetchImpl: fetch })));
    const [near, far] = InMemoryTransport.createLinkedPair();
    await api.createMcpServer(service).connect(far);
    await new Client({ name: "test", version: "1" }).connect(near);
    console.log((await service.load("${docsUrl}")).document.title);`;
  assert.deepEqual(await runModule(code), { code: 0, stdout: "Pets\n", stderr: "" });
  assert.deepEqual(await runModule('import "swagger-docs-mcp"'), { code: 0, stdout: "", stderr: "" });
});

test("a strict TypeScript consumer compiles", async () => {
  const { code, stdout } = await tsc(
    [
      "--ignoreConfig",
      "--strict",
      "--noEmit",
      "--skipLibCheck",
      "--module",
      "nodenext",
      "--types",
      "node",
      "tests/fixtures/consumer.ts",
    ],
    ROOT,
  );
  assert.equal(code, 0, stdout);
});

test("dropped documents do not pile up, and an old one still answers", LINUX_ONLY, async (t) => {
  const padding = Array(25_000).fill({ description: "x".repeat(45), type: "string" });
  const script = `
    import { ApiDocsService, OpenApiParser } from "swagger-docs-mcp";
    const [, url] = process.argv;
    const text = await (await fetch(url)).text();
    const first = (await new ApiDocsService().load(url)).document;
    for (let count = 0; count < 100; count++) new OpenApiParser().parse(text).getOperation("/pets", "GET");
    for (let count = 0; count < 100; count++) await new ApiDocsService().load(url);
    console.log(first.getOperation("/pets/{id}", "get").summary, process.resourceUsage().maxRSS < 400_000);`;
  const url = await hosted(t, { ...pets(), "x-padding": padding });
  const { stdout, stderr } = await execute(process.execPath, ["--input-type=module", "-e", script, url], { cwd: ROOT });
  assert.equal(stdout + stderr, "Get a pet true\n");
});

test("DocumentDiscoveryService.resolve gives the groups, and the raw document once one is chosen", async (t) => {
  const { origin } = await site(t, knife4j({ a: pets("A"), b: pets("B") }));
  const discovery = new DocumentDiscoveryService();
  const { groups, documentType, document, selectedGroup } = await discovery.resolve(`${origin}/doc.html`);
  assert.deepEqual([documentType, document, selectedGroup], ["knife4j-ui", undefined, undefined]);
  assert.deepEqual(groups[1], { name: "b", specUrl: `${origin}/v2/api-docs?group=b` });
  const chosen = await discovery.resolve(`${origin}/doc.html`, "b");
  const { rawText, rawDocument, group, fingerprint } = chosen.document;
  assert.deepEqual(
    [chosen.selectedGroup, group, rawDocument, rawText],
    ["b", "b", pets("B"), JSON.stringify(pets("B"))],
  );
  assert.match(fingerprint, /^[0-9a-f]{64}$/);
});
