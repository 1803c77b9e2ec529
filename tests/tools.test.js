// The tools' contract, through the official client.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";
import { VERSION, assertSnapshot, connect } from "./support/product.js";
import { hosted, knife4j, object, openapi, pets, ref, returning, site, string } from "./support/site.js";

test("tools/list is lean, and changes only on purpose", async (t) => {
  const { client, tools } = await connect(t);
  assert.deepEqual(client.getServerVersion(), { name: "swagger-docs-mcp", version: VERSION });
  assert.ok(JSON.stringify({ tools }).length <= 12_000);
  assert.ok(client.getInstructions().length <= 2048);
  assertSnapshot("tools.json", `${JSON.stringify({ instructions: client.getInstructions(), tools }, null, 1)}\n`);
});

test("a result says where it came from, and is never an old one", async (t) => {
  const routes = knife4j({ shop: pets() }, "/app");
  const [{ origin }, { succeed, fail }] = [await site(t, routes), await connect(t)];
  const docsUrl = `${origin}/app/doc.html`;
  const { source, sourceNotice, data, completeness } = await succeed("list_api_categories", { docsUrl });
  assert.deepEqual(source, {
    requestedUrl: docsUrl,
    documentEntryUrl: docsUrl,
    resolvedSpecUrl: `${origin}/app/v2/api-docs?group=shop`,
    fetchedAt: new Date(source.fetchedAt).toISOString(),
    fetchMode: "live",
    cacheUsed: false,
    title: "Pets",
    documentVersion: "1",
    specVersion: "3.1.0",
    group: "shop",
    documentFingerprint: createHash("sha256").update(JSON.stringify(pets())).digest("hex"),
  });
  assert.match(sourceNotice, /^Source: Pets \(group shop\), http.* no cache\.$/);
  assert.deepEqual(
    [data.items, completeness],
    [
      [
        { name: "Pet Store", operationCount: 3 },
        { name: "default", operationCount: 1 },
      ],
      "complete",
    ],
  );

  routes["/app/v2/api-docs?group=shop"] = pets("Renamed");
  assert.equal((await succeed("list_api_categories", { docsUrl })).source.title, "Renamed");
  delete routes["/app/v2/api-docs?group=shop"];
  const failure = await fail("list_api_categories", { docsUrl }, "HTTP_ERROR");
  assert.deepEqual(
    [failure.data, failure.error.stage, failure.error.details, failure.source.requestedUrl],
    [{}, "fetch_spec", { status: 404 }, docsUrl],
  );
});

test("the notice follows the locale", async (t) => {
  const { succeed } = await connect(t, { SWAGGER_DOCS_LANG: "zh-CN" });
  assert.match(
    (await succeed("list_api_categories", { docsUrl: await hosted(t, pets()) })).sourceNotice,
    /^来源：Pets.*未使用缓存。$/,
  );
});

test("inspection walks from group to category to operation", async (t) => {
  const [{ origin }, { succeed }] = [await site(t, knife4j({ a: pets(), "b/c": pets() })), await connect(t)];
  const inspect = (route) => succeed("inspect_api_docs", { docsUrl: `${origin}/doc.html${route}` });
  const verified = (name) => ({ value: { name }, verified: true });

  for (const route of ["", "#/home"]) {
    const { data } = await inspect(route);
    assert.deepEqual(
      [data.documentType, data.nextAction, data.hashHints],
      ["knife4j-ui", "select_group", { recognized: false }],
    );
    assert.deepEqual(data.candidates.groups, [{ name: "a" }, { name: "b/c" }]);
  }
  const group = (await inspect("#/SwaggerModels/b-c")).data;
  assert.deepEqual(
    [group.nextAction, group.selection, group.candidates.categories.pagination.total],
    ["select_category", { group: verified("b/c") }, 2],
  );
  const category = (await inspect("#/a/Pet Store")).data;
  assert.deepEqual(
    [category.nextAction, category.selection.category, category.candidates.apis.items.length],
    ["select_api", verified("Pet Store"), 3],
  );
  const { data, warnings } = await inspect("#/a/Pet%20Store/getPet");
  assert.deepEqual(data.hashHints, { recognized: true, group: "a", category: "Pet Store", operationId: "getPet" });
  assert.deepEqual(data.selection.api, {
    value: { operationId: "getPet", path: "/pets/{id}", method: "GET" },
    verified: true,
  });
  assert.deepEqual([data.nextAction, warnings], ["get_api_detail", []]);

  for (const [route, next, level] of [
    ["#/gone/x/y", "select_group", "group"],
    ["#/a/gone/y", "select_category", "category"],
    ["#/a/Pet Store/gone", "select_api", "api"],
  ]) {
    const stale = await inspect(route);
    assert.deepEqual(
      [stale.data.nextAction, stale.data.selection[level].verified, stale.completeness],
      [next, false, "partial"],
    );
    assert.match(stale.warnings[0], /"gone"/);
  }
});

test("lists are sorted and paged", async (t) => {
  const [docsUrl, { succeed }] = [await hosted(t, pets()), await connect(t)];
  const page = async (rest) =>
    (await succeed("get_api_category", { docsUrl, category: "Pet Store", pageSize: 2, ...rest })).data;
  assert.deepEqual(
    (await page()).items.map(({ method }) => method),
    ["GET", "POST"],
  );
  assert.deepEqual(await page({ page: 2 }), {
    items: [
      {
        path: "/pets/{id}",
        method: "GET",
        summary: "Get a pet",
        description: "",
        operationId: "getPet",
        categories: ["Pet Store"],
      },
    ],
    pagination: { page: 2, pageSize: 2, total: 3, totalPages: 2 },
  });
  assert.deepEqual((await page({ page: 3 })).items, []);
  assert.equal((await page({ detailLevel: "full" })).items[0].responses[0].flatFields[0].path, "[].name");
  assert.equal((await page({ format: "typescript" })).typescript.match(/type Pet /g).length, 1);
});

test("nothing is guessed, and a miss offers a way on", async (t) => {
  const [{ origin }, { fail }] = [await site(t, knife4j({ a: pets(), b: pets() })), await connect(t)];
  const [docsUrl, group] = [`${origin}/doc.html`, "a"];
  const details = async (...call) => (await fail(...call)).error.details;
  assert.deepEqual(await details("list_api_categories", { docsUrl }, "GROUP_REQUIRED"), { groups: ["a", "b"] });
  assert.deepEqual(await details("list_api_categories", { docsUrl, group: "c" }, "GROUP_NOT_FOUND"), {
    groups: ["a", "b"],
  });
  assert.deepEqual(await details("get_api_category", { docsUrl, group, category: "pet-stor" }, "CATEGORY_NOT_FOUND"), {
    candidates: ["Pet Store"],
  });
  assert.deepEqual(await details("get_api_by_path", { docsUrl, group, path: "/pets" }, "METHOD_REQUIRED"), {
    methods: ["GET", "POST"],
  });
  assert.deepEqual(
    await details("get_api_by_path", { docsUrl, group, path: "/pets", method: "put" }, "METHOD_NOT_FOUND"),
    { methods: ["GET", "POST"] },
  );
  assert.equal(
    (await details("get_api_by_path", { docsUrl, group, path: "/helth" }, "PATH_NOT_FOUND")).candidates[0].path,
    "/health",
  );
  assert.deepEqual(await details("get_api_model", { docsUrl, group, name: "PetVO" }, "MODEL_NOT_FOUND"), {
    candidates: ["Pet"],
  });
});

test("a bad argument is named, and nothing is fetched for it", async (t) => {
  const [{ origin, requests }, { fail }] = [await site(t, {}), await connect(t)];
  for (const [name, value] of [
    ["page", 0],
    ["page", 1.5],
    ["pageSize", 101],
    ["pageSize", "two"],
    ["category", " "],
    ["category", 7],
    ["detailLevel", "all"],
    ["format", "yaml"],
    ["docsUrl", undefined],
  ]) {
    const { error } = await fail(
      "get_api_category",
      { docsUrl: origin, category: "x", [name]: value },
      "INVALID_CLI_ARGUMENT",
    );
    assert.ok(error.message.startsWith(name), error.message);
  }
  await fail("list_api_categories", { docsUrl: "examples/bookshop.yaml" }, "INVALID_URL");
  await fail("list_api_categories", { docsUrl: import.meta.url }, "INVALID_URL");
  assert.deepEqual(requests, []);
});

test("a model comes with the operations that use it, however deep", async (t) => {
  const schemas = {
    "com.shop.Page«com.shop.Item»": object({ rows: { type: "array", items: ref("Item") } }),
    Item: object({ sku: string }),
  };
  const paths = {
    "/page": { get: returning(ref("com.shop.Page«com.shop.Item»")) },
    "/other": { get: returning(string) },
  };
  const [docsUrl, { succeed }] = [await hosted(t, openapi(paths, schemas)), await connect(t)];
  const { data, text } = await succeed("get_api_model", { docsUrl, name: "Item" });
  assert.deepEqual([data.model.flatFields[0].path, data.usedBy], ["sku", [{ method: "GET", path: "/page" }]]);
  assert.match(text, /type Item = \{\n\tsku\?: string\n\}\nexport \{\}\n\/\/ Used by:\n\/\/ GET \/page\n/);
  assert.equal(
    (await succeed("get_api_model", { docsUrl, name: "Page_Item" })).data.name,
    "com.shop.Page«com.shop.Item»",
  );
});
