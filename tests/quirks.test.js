// What generators and UIs really write: their links and pages, their generics, and what an overview may claim.
import assert from "node:assert/strict";
import { test } from "node:test";
import { cli } from "./support/product.js";
import { hosted, object, openapi, pets, ref, returning, site, string } from "./support/site.js";

const integer = { type: "integer" };
const listOf = (items) => ({ type: "array", items });
const NAMES = ["Cat", "Dog", "Cow"];
const each = (entry) => Object.fromEntries(NAMES.map(entry));
const ANIMALS = each((name) => [name, object({ [name]: string })]);
const run = async (t, document, command, ...args) => (await cli([command, await hosted(t, document), ...args])).stdout;

test("Swagger UI's link with no group means the group that it opens at first", async (t) => {
  const page = '<div id="swagger-ui"></div><script>SwaggerUIBundle({configUrl: "/config"})</script>';
  const urls = ["a", "b"].map((name) => ({ name, url: `/${name}` }));
  const only = (name) =>
    openapi({ [`/${name}`]: { get: { tags: ["t"], operationId: name }, put: { tags: ["t"], operationId: "both" } } });
  const routes = { "/": page, "/config": { urls }, "/a": only("a"), "/b": only("b") };
  const { origin } = await site(t, routes);
  const show = (route) => cli(["show", `${origin}/#/${route}`]);
  assert.match((await show("t/both")).stdout, /PUT \/a/);
  for (const route of ["t/b", "t"]) assert.match((await show(route)).stderr, /GROUP_REQUIRED/);
  routes["/config"] = { urls, "urls.primaryName": "b" };
  assert.match((await show("t/both")).stdout, /PUT \/b/);
});

test("pages that name their document in unusual ways, and Swagger UI 2's ids", async (t) => {
  const document = openapi({ "/pets/{pet_id}/": { get: { tags: ["pets"] } } });
  const { origin } = await site(t, {
    "/app/openapi/v1.json": pets("Nested"),
    "/app/docs/reference/":
      '<script>Scalar.createApiReference("#app", {sources: [{title: "v1", url: "openapi/v1.json"}]})</script>',
    "/huma": '<script data-url="/own">const url = document.currentScript.dataset.url; SwaggerUIBundle({url})</script>',
    "/own": document,
  });
  assert.match((await cli(["overview", `${origin}/app/docs/reference/`])).stdout, /# Nested/);
  assert.match((await cli(["show", `${origin}/huma#!/pets/get_pets_pet_id`])).stdout, /GET \/pets\/\{pet_id\}/);
});

test("a variable whose pattern spans segments", async (t) => {
  const taking = (name, pattern) => ({
    get: { parameters: [{ name, in: "path", required: true, schema: { ...string, pattern } }] },
  });
  const document = openapi({
    "/v1/{name}": taking("name", "shelves/[^/]+"),
    "/v1/{name_1}": taking("name_1", "shelves/[^/]+/books/[^/]+"),
  });
  assert.match(await run(t, document, "show", "/v1/shelves/1/books/2"), /GET \/v1\/\{name_1\}/);
  assert.match(await run(t, document, "check", "GET /v1/shelves/1"), /^1 ok/);
});

test("a page model is one generic, however its instances are written", async (t) => {
  const page = (name, rest) => object({ total: integer, records: listOf(ref(name)), ...rest });
  for (const [model, schema, expected] of [
    [
      (name) => `Page${name}`,
      (name) => page(name, { searchCount: ref(`Page${name}`) }),
      /= Page<Cat>[^]*searchCount\?: Page<T>/,
    ],
    [
      (name) => `Page${name}`,
      (name) => page(name, name === "Cat" && { total: { ...integer, refType: null } }),
      /= Page<Cat>/,
    ],
    [
      (name) => `Paginated${name}List`,
      (name) => object({ count: integer, results: listOf(ref(name)) }),
      /= PaginatedList<Cat>/,
    ],
  ]) {
    const document = openapi(
      each((name) => [`/${name}`, { get: returning(ref(model(name))) }]),
      { ...ANIMALS, ...each((name) => [model(name), schema(name)]) },
    );
    assert.match(await run(t, document, "show", "/Cat"), expected);
    assert.match(await run(t, document, "overview"), /3 responses use the page model Pag/);
  }
});

test("Apifox's maps, Springfox's undefined Integer, and an example that alone has the fields", async (t) => {
  const schema = object({
    prices: ref("MapInteger"),
    config: ref("MapConfig"),
    count: ref("Integer"),
    data: { type: "object" },
  });
  const responses = {
    200: { content: { "application/json": { schema, example: { data: { age: 3, rest: "x".repeat(5000) } } } } },
  };
  const text = await run(
    t,
    openapi(
      { "/a": { get: { responses } } },
      { MapInteger: object({ key: integer }), MapConfig: object({ key: string }) },
    ),
    "show",
    "/a",
  );
  for (const part of [
    /\[key: string\]: |Record<string/,
    /key\?: string/,
    /count\?: int32/,
    /e\.g\. \{"data":\{"age":3.*…/,
  ])
    assert.match(text, part);
});

test("an overview claims only what operations really have", async (t) => {
  const paged = (...names) => ({ get: { parameters: names.map((name) => ({ name, in: "query" })) } });
  const post = (summary) => ({ post: { summary } });
  const mixed = await run(
    t,
    openapi({
      ...each((name) => [`/${name}`, paged("current", "size")]),
      "/x": paged("pageNum", "pageSize"),
      "/y": paged("pageNum", "pageSize"),
      "/session/login": post("登录"),
      "/audit/login": post("Search login records"),
      "/me/reset": post("重置登录密码"),
      "/requests/login": { get: { summary: "Get the login request" } },
      "/fetch": post("下载（无需登录）"),
    }),
    "overview",
  );
  assert.deepEqual(mixed.match(/^(Looks like|Lists are|Page:|Next action).*/gm), [
    "Looks like a login: POST /session/login 登录",
    "Lists are paged by: current, size",
  ]);

  const requestBody = { content: { "application/json": { schema: object({ page: integer, pageSize: integer }) } } };
  const paths = each((name) => [
    `/${name}/list`,
    { post: returning(object({ code: integer, data: ref(name) }), { requestBody }) },
  ]);
  const inline = await run(t, openapi(paths, ANIMALS, { info: { description: "word ".repeat(5000) } }), "overview");
  assert.match(inline, /paged by: page, pageSize \(in the body\)\n3 responses use the envelope \{code, data\}/);
  assert.ok(inline.length < 5000);
});

test("a path that Git Bash has rewritten is refused with the cause", async () => {
  const { stderr } = await cli(["generate", "api.json", "--out", "api", "--base", "C:/Program Files/Git/admin-api"]);
  assert.match(stderr, /Git Bash has turned \/admin-api into a Windows path/);
});
