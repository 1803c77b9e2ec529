// A small page of each kind, and a log of what is requested for it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { ApiDocsService, DocumentDiscoveryService, SafeHttpClient } from "swagger-docs-mcp";
import { cli } from "./support/product.js";
import { KNIFE4J_PAGE, knife4j, pets, redirect, site } from "./support/site.js";

const service = new ApiDocsService();
const spec = JSON.stringify(pets());
const ui = (code) => `<div id="swagger-ui"></div><script src="swagger-ui-bundle.js"></script><script>${code}</script>`;
const loading = (script) =>
  `<div id="swagger-ui"></div><script src="swagger-ui-bundle.js"></script><script src="${script}"></script>`;
const escaped = (text) => text.replaceAll('"', "&quot;");
const DECOY = "url: 'https://petstore.swagger.io/v2/swagger.json'";

// Each row: the UI, the page's path, the page, and the other routes. Every route is requested, and nothing else.
const PAGES = {
  "Swagger UI, inline": [
    "swagger-ui",
    "/a/docs",
    ui("$.ajax({url: '/orders/purge'}); SwaggerUIBundle({url: 'x.json'})"),
    { "/a/x.json": spec },
  ],
  "Swagger UI, in the query": ["swagger-ui", "/ui?url=/x", ui(`SwaggerUIBundle({${DECOY}})`), { "/x": spec }],
  "springdoc, behind a proxy that strips a prefix": [
    "swagger-ui",
    "/p/swagger-ui/index.html",
    loading("swagger-initializer.js"),
    {
      "/p/swagger-ui/swagger-initializer.js": `SwaggerUIBundle({${DECOY}, "configUrl": "/p/c/swagger-config"})`,
      "/p/c/swagger-config": { url: "/v3/x" },
      "/v3/x": undefined,
      "/p/v3/x": spec,
    },
  ],
  "Springfox 3, with a base path for its UI": [
    "swagger-ui",
    "/ui/swagger-ui/",
    loading("springfox.js"),
    {
      "/ui/swagger-resources": [{ name: "default", url: "/v2/api-docs" }],
      "/ui/v2/api-docs": undefined,
      "/ui/swagger-resources/configuration/ui": { swaggerBaseUiUrl: "/ui" },
      "/v2/api-docs": spec,
    },
  ],
  "swagger-ui-express": [
    "swagger-ui",
    "/d/",
    loading("swagger-ui-init.js"),
    { "/d/swagger-ui-init.js": `var options = {"swaggerDoc": ${spec}}; SwaggerUIBundle({spec: options.swaggerDoc})` },
  ],
  Fastify: ["swagger-ui", "/d", ui("SwaggerUIBundle({url: resolveUrl('./json')})"), { "/d/json": spec }],
  Swashbuckle: [
    "swagger-ui",
    "/swagger/index.html",
    loading("index.js"),
    {
      "/swagger/index.js": `var c = JSON.parse('{"urls":[{"url":"v1/s.json","name":"v1"}]}'); SwaggerUIBundle(c)`,
      "/swagger/v1/s.json": spec,
    },
  ],
  "drf-yasg": [
    "swagger-ui",
    "/s/",
    '<div id="swagger-ui"></div><script id="swagger-settings" type="application/json">{}</script>',
    { "/s/?format=openapi": spec },
  ],
  "ReDoc, with a base": [
    "redoc",
    "/r",
    '<base href="/b/"><redoc spec-url="x?a=1&amp;b=2"></redoc>',
    { "/b/x?a=1&b=2": spec },
  ],
  "ReDoc, prebuilt": [
    "redoc",
    "/r",
    `<div id="redoc"></div><script>const __redoc_state = {"spec":{"data":${spec}}}; Redoc.hydrate(__redoc_state)</script>`,
    {},
  ],
  "Scalar, configured": [
    "scalar",
    "/s",
    `<script id="api-reference" data-configuration="${escaped('{"spec":{"url":"/x"}}')}"></script>`,
    { "/x": spec },
  ],
  "Scalar, inline": ["scalar", "/s", `<script id="api-reference" type="application/json">${spec}</script>`, {}],
  "Scalar, with content": [
    "scalar",
    "/s",
    `<script>Scalar.createApiReference('#app', {content: ${JSON.stringify(spec)}})</script>`,
    {},
  ],
  "a document inside other JSON": [
    "swagger-ui",
    "/d",
    `<div id="swagger-ui"></div><script id="swagger-data" type="application/json">{"spec": ${spec}}</script>`,
    {},
  ],
  "a document in YAML": [
    "scalar",
    "/s",
    '<script id="api-reference" type="application/yaml">\nopenapi: 3.1.0\ninfo: {title: Pets}\npaths: {}</script>',
    {},
  ],
  RapiDoc: ["rapidoc", "/r", '<rapi-doc spec-url="/x"></rapi-doc>', { "/x": spec }],
  Elements: ["stoplight-elements", "/e", '<elements-api apiDescriptionUrl="/x"></elements-api>', { "/x": spec }],
  "Elements, inline": [
    "stoplight-elements",
    "/e",
    `<elements-api apiDescriptionDocument="${escaped(spec)}"></elements-api>`,
    {},
  ],
  "a Springfox list": [
    "document-list",
    "/c/swagger-resources",
    [{ name: "a+b", url: "/v2/api-docs?group=a+b" }],
    { "/c/v2/api-docs?group=a%2Bb": spec },
  ],
  "a springdoc list": [
    "document-list",
    "/v3/api-docs/swagger-config",
    { urls: [{ name: "a", url: "/x" }] },
    { "/x": spec },
  ],
  "a document in base64": ["swagger-json", "/x", JSON.stringify(btoa(spec)), {}],
};

for (const [name, [documentType, path, page, routes]] of Object.entries(PAGES)) {
  test(name, async (t) => {
    const { origin, urls } = await site(t, { [path]: page, ...routes });
    const { data, source, warnings } = await service.inspect(origin + path);
    assert.deepEqual([data.documentType, source.title, warnings], [documentType, "Pets", []]);
    assert.deepEqual(urls(), [path, ...Object.keys(routes)]);
  });
}

test("Knife4j's aggregation routes by header, and shows the gateway's path", async (t) => {
  const list = ["a", "b"].map((name) => ({
    name,
    location: "/v2/api-docs",
    header: `id-${name}`,
    basicAuth: "route",
    servicePath: `/${name}-service`,
  }));
  const byHeader = ({ headers }, response) => response.end(JSON.stringify(pets(headers["knife4j-gateway-request"])));
  const { origin, requests } = await site(t, {
    "/doc.html": KNIFE4J_PAGE,
    "/swagger-resources": list,
    "/v2/api-docs": byHeader,
  });
  const { source, data } = await service.getByPath({
    docsUrl: `${origin}/doc.html`,
    group: "b",
    path: "/b-service/pets/7",
  });
  assert.deepEqual([source.title, data.operation.requestPath], ["id-b", "/b-service/pets/{id}"]);
  const { headers } = requests.at(-1);
  assert.deepEqual(
    [headers["knfie4j-gateway-request"], headers["knife4j-gateway-basic-request"], headers.referer],
    ["id-b", "route", `${origin}/doc.html`],
  );
});

test("a name listed as 2.0 and 3.0 is one group; any other repeat is ambiguous", async (t) => {
  const list = [
    ["a", "/old", "2.0"],
    ["a", "/new", "3.0.3"],
    ["b", "/1", "2.0"],
    ["b", "/2", "2.0"],
  ].map(([name, url, swaggerVersion]) => ({ name, url, swaggerVersion }));
  const { origin } = await site(t, { "/doc.html": KNIFE4J_PAGE, "/swagger-resources": list, "/new": pets("New") });
  assert.equal((await service.listCategories(`${origin}/doc.html`, "a")).source.title, "New");
  await assert.rejects(service.listCategories(`${origin}/doc.html`, "b"), { code: "GROUP_AMBIGUOUS" });
});

test("the UI's own default chooses no group, but the link does", async (t) => {
  const page = ui("SwaggerUIBundle({urls: [{name: 'a', url: '/a'}, {name: 'b', url: '/b'}], 'urls.primaryName': 'a'})");
  const { origin } = await site(t, { "/old": redirect("/ui"), "/ui": page, "/b": pets("B") });
  await assert.rejects(service.listCategories(`${origin}/ui`), { code: "GROUP_REQUIRED" });
  assert.equal((await service.listCategories(`${origin}/old?urls.primaryName=b`)).source.title, "B");
});

test("conventions are a last resort, in a fixed order, and within the page's prefix", async (t) => {
  const late = (_, response) => setTimeout(() => response.end(JSON.stringify(pets("First"))), 50);
  const { origin } = await site(t, {
    "/a/docs": "<html>",
    "/a/v3/api-docs": late,
    "/a/openapi.json": pets("First"),
    "/b/docs": "<html>",
    "/openapi.json": pets(),
  });
  const { source, warnings } = await service.listCategories(`${origin}/a/docs`);
  assert.equal(source.resolvedSpecUrl, `${origin}/a/v3/api-docs`);
  assert.match(warnings[0], /by convention/);
  const error = await service.listCategories(`${origin}/b/docs`).catch((failure) => failure);
  assert.deepEqual([error.code, error.details.candidates], ["DISCOVERY_FAILED", [`${origin}/openapi.json`]]);
  assert.match(error.message, /\/b\/swagger-resources \(HTTP 404\)/);
});

test("an address that a page only mentions is tried before the usual ones", async (t) => {
  const page = `<script src="scalar.js"></script><script>initialize("openapi/v1.json")</script>`;
  const { origin } = await site(t, {
    "/app/scalar/v1": page,
    "/app/openapi/v1.json": spec,
    "/app/openapi.json": pets("Other"),
  });
  assert.equal((await service.load(`${origin}/app/scalar/v1`)).source.title, "Pets");
});

test("nothing leaves the origin, and data is not taken for a list", async (t) => {
  const other = await site(t, { "*": spec });
  const page = `<script src="${other.origin}/swagger-initializer.js"></script>${ui(`SwaggerUIBundle({url: '${other.origin}/x'})`)}`;
  const { origin, urls } = await site(t, {
    "/ui": page,
    "/away": redirect(`${other.origin}/x`),
    "/data": [{ name: "n", url: "/orders/purge" }],
  });
  await assert.rejects(service.load(`${origin}/ui`), {
    code: "DISCOVERY_FAILED",
    message: new RegExp(`${other.origin}/x`),
  });
  await assert.rejects(service.load(`${origin}/away`), { code: "CROSS_ORIGIN_REDIRECT" });
  await assert.rejects(service.load(`${origin}/data`), { code: "INVALID_DOCUMENT" });
  assert.deepEqual([other.requests, urls()], [[], ["/ui", "/away", "/data"]]);
});

test("every kind of login wall names the setting to add", async (t) => {
  const walls = [
    (_, response) => response.writeHead(401).end("private"),
    redirect("/user/login?next=1"),
    redirect("https://sso.example/cas/login"),
    { code: 401, msg: "private" },
    { code: "A0230", msg: "请先登录 private" },
    "You do not have permission to access this page",
    "<form><input type=password>private</form>",
  ];
  for (const wall of walls) {
    for (const routes of [{ "*": wall }, { "/doc.html": KNIFE4J_PAGE, "*": wall }]) {
      const { origin } = await site(t, routes);
      const { code, message } = await service.load(`${origin}/doc.html`).catch((error) => error);
      assert.equal(code, "LOGIN_REQUIRED", message);
      assert.ok(message.includes(`SWAGGER_DOCS_AUTH to {"${origin}"`) && !message.includes("private"), message);
    }
  }
});

test("credentials go to their own origin, and into no output", async (t) => {
  const [mine, other] = [await site(t, knife4j({ a: pets() })), await site(t, { "/x": spec })];
  const auth = { [mine.origin]: { basic: "me:s3cret", headers: { "X-Key": "s3cret" } } };
  const withLogin = new ApiDocsService(new DocumentDiscoveryService(new SafeHttpClient({ auth })));
  const results = [
    await withLogin.listCategories(`${mine.origin}/doc.html?access_token=s3cret`),
    await withLogin.listCategories(`${other.origin}/x`),
  ];
  assert.ok(
    mine.requests.every(
      ({ method, headers }) =>
        method === "GET" && headers.authorization === `Basic ${btoa("me:s3cret")}` && headers["x-key"] === "s3cret",
    ),
  );
  assert.doesNotMatch(JSON.stringify([results, other.requests]), /s3cret|Basic/);
});

test("doctor --trace shows each request of a discovery, without its credentials", async (t) => {
  const { origin } = await site(t, knife4j({ default: pets() }));
  const { stderr } = await cli(["doctor", `${origin}/doc.html?token=hunter2`, "--trace"]);
  assert.match(stderr, /^GET \S+doc\.html\?token=\*\*\*: HTTP 200 OK\nGET \S+: an HTML page\n/);
  assert.match(stderr, /api-docs\?group=default: an API document\n/);
  assert.doesNotMatch(stderr, /hunter2/);
});
