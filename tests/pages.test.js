// Docs pages that careless readers get wrong. fixtures/pages.js explains its cases.
import assert from "node:assert/strict";
import { test } from "node:test";
import { ApiDocsService } from "swagger-docs-mcp";
import CASES from "./fixtures/pages.js";
import "./support/product.js";
import { KNIFE4J_PAGE, openapi, pets, site } from "./support/site.js";

const service = new ApiDocsService();
const ui = (settings) => `<div id="swagger-ui"></div><script>SwaggerUIBundle(${settings})</script>`;
const failure = (docsUrl) => service.load(docsUrl).then(assert.fail, (error) => error);

for (const { name, routes, whenHtmlIsPreferred, url, expect } of CASES) {
  test(name, async (t) => {
    const serve = (path) => (request, response) => {
      const route = (request.headers.accept.startsWith("text/html") && whenHtmlIsPreferred?.[path]) || routes[path];
      const { status = 200, headers, body = route } = route;
      const spec = openapi({ "/pets": { get: { responses: { 200: { description: "ok" } } } } });
      response.writeHead(status, headers).end(body === "SPEC" ? JSON.stringify(spec) : body);
    };
    const { origin } = await site(t, Object.fromEntries(Object.keys(routes).map((path) => [path, serve(path)])));
    const wanted = url.includes("#") ? {} : { method: expect.method, path: expect.path };
    const { operation } = (await service.getByPath({ docsUrl: origin + url, ...wanted })).data;
    assert.deepEqual(Object.fromEntries(Object.keys(expect).map((key) => [key, operation[key]])), expect);
  });
}

test("of twins, the others are named", async (t) => {
  const list = { get: { tags: ["pets"], operationId: "list", responses: { 200: {} } } };
  const { origin } = await site(t, { "/spec": openapi({ "/old": list, "/new": list }) });
  const { data, warnings } = await service.getByPath({ docsUrl: `${origin}/spec#/pets/list` });
  assert.equal(data.operation.path, "/new");
  assert.match(warnings.join(), /GET \/old/);
});

test("a lead that fails or is foreign gives way to the next", async (t) => {
  const other = await site(t, { "*": pets("Foreign") });
  const page = `<redoc spec-url="${other.origin}/x"></redoc><redoc spec-url="/gone"></redoc>${ui("{url: '/spec'}")}`;
  const { origin } = await site(t, { "/": page, "/spec": pets() });
  assert.equal((await service.load(origin)).source.title, "Pets");
  assert.deepEqual(other.requests, []);
});

test("several guesses that are documents are all offered, unless they are one API's", async (t) => {
  const routes = { "/a/docs": "<html>", "/a/v3/api-docs": pets("One"), "/a/openapi.json": pets("Two") };
  const { origin } = await site(t, routes);
  const { code, details } = await failure(`${origin}/a/docs`);
  assert.deepEqual(
    [code, details.candidates],
    ["DISCOVERY_FAILED", [`${origin}/a/v3/api-docs`, `${origin}/a/openapi.json`]],
  );
  routes["/a/openapi.json"] = JSON.stringify(pets("One"), null, 1);
  assert.equal((await service.load(`${origin}/a/docs`)).source.title, "One");
});

test("frames are opened one level deep, and only on the page's origin", async (t) => {
  const other = await site(t, { "*": ui("{url: '/spec'}") });
  const frame = (address) => `<iframe src="${address}"></iframe>`;
  const routes = {
    "/": frame("/1") + frame(`${other.origin}/`),
    "/1": frame("/2"),
    "/2": ui("{url: '/spec'}"),
    "/spec": pets(),
  };
  const { origin, urls } = await site(t, routes);
  assert.equal((await failure(origin)).code, "DISCOVERY_FAILED");
  assert.deepEqual([urls().includes("/2"), other.requests], [false, []]);
});

test("an app shell and static HTML say what they are, and what to paste", async (t) => {
  const { origin } = await site(t, {
    "/app": '<div id="root"></div><script type="module" src="/assets/index-4f3a9c21.js"></script>',
    "/static": '<link rel="stylesheet" href="AllInOne.css"><h1>订单接口</h1>',
  });
  assert.match((await failure(`${origin}/app`)).message, /shell of an application.*Paste/);
  assert.match((await failure(`${origin}/static`)).message, /static HTML from smart-doc.*openapi\.json/);
});

test("a document in a script of any size is found", async (t) => {
  const large = JSON.stringify({ ...pets(), "x-padding": Array(20_000).fill({ text: "a ' \" ` } // b" }) });
  for (const script of [
    `{spec: ${large}}`,
    `{spec: JSON.parse(${JSON.stringify(large)})}`,
    `{spec: ${large.replace('"openapi"', "openapi")}}`,
  ]) {
    const { origin } = await site(t, { "/": ui(script) });
    assert.equal((await service.load(origin)).source.title, "Pets");
  }
});

test("an error in JSON that mentions a token is no login wall", async (t) => {
  const { origin } = await site(t, {
    "/crash": { code: 500, msg: "Unexpected token" },
    "/expired": { code: 10_001, msg: "token已过期" },
  });
  assert.equal((await failure(`${origin}/crash`)).code, "INVALID_DOCUMENT");
  assert.equal((await failure(`${origin}/expired`)).code, "LOGIN_REQUIRED");
});

test("a link works as it was pasted from a chat", async (t) => {
  const { origin } = await site(t, {
    "/doc.html": KNIFE4J_PAGE,
    "/swagger-resources": [{ name: "shop", url: "/spec" }],
    "/spec": pets(),
  });
  const link = `${origin}/doc.html#/shop/Pet Store/getPet`;
  for (const docsUrl of [
    `${link}。`,
    `（${link}）`,
    `${link}?x=1`,
    `[接口](${link})`,
    link.replace("#/", "＃/").replace("://", "：//"),
  ]) {
    assert.equal((await service.getByPath({ docsUrl })).data.operation.path, "/pets/{id}", docsUrl);
  }
});
