// From a deep link, a concrete URL or plain words to the operation.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";
import { ApiDocsService } from "swagger-docs-mcp";
import "./support/product.js";
import { hosted, knife4j, object, openapi, pets, ref, returning, site, string } from "./support/site.js";

const service = new ApiDocsService();
const label = ({ method, path }) => `${method} ${path}`;
const find = async (query) => label((await service.getByPath(query)).data.operation);
const candidates = (query) =>
  service.getByPath(query).then(assert.fail, ({ code, details }) => [code, ...details.candidates.map(label)]);

test("every UI's deep link", async (t) => {
  const anonymous = pets();
  delete anonymous.paths["/pets/{id}"].get.operationId;
  const [named, unnamed] = [await hosted(t, pets()), await hosted(t, anonymous)];
  for (const route of [
    "/Pet%20Store/getPet",
    "!/Pet_Store/getPet",
    "tag/Pet-Store/operation/getPet",
    "operation/getPet",
    "/operations/getPet",
    "/renamed/getPet",
  ]) {
    assert.equal(await find({ docsUrl: `${named}#${route}` }), "GET /pets/{id}", route);
  }
  for (const route of [
    "/Pet%20Store/get_pets__id_",
    "tag/Pet-Store/paths/~1pets~1%7Bid%7D/get",
    "tag/pet-store/GET/pets/{id}",
    "doc/tag/pet-store/get/pets/{id}",
    "get-/pets/-id-",
    "/paths/pets-id/get",
  ]) {
    assert.equal(await find({ docsUrl: `${unnamed}#${route}` }), "GET /pets/{id}", route);
  }
  const { origin } = await site(t, {
    ...knife4j({ a: pets(), b: anonymous }),
    "/e/operations/getPet": '<elements-api apiDescriptionUrl="/spec">',
    "/spec": pets(),
  });
  assert.equal(await find({ docsUrl: `${origin}/e/operations/getPet` }), "GET /pets/{id}");
  assert.equal(
    await find({
      docsUrl: `${origin}/doc.html#/b/Pet Store/${createHash("md5").update("/pets/{id}GET").digest("hex")}`,
    }),
    "GET /pets/{id}",
  );
  assert.equal((await candidates({ docsUrl: `${named}#/Pet%20Store/getPets` }))[0], "PATH_NOT_FOUND");
  await assert.rejects(find({ docsUrl: `${named}#/Pet%20Store` }), { code: "INVALID_CLI_ARGUMENT" });
});

test("a repeated operationId is settled by its category, or not at all", async (t) => {
  const list = (tag) => ({ get: { tags: [tag], operationId: "list" } });
  const docsUrl = await hosted(t, openapi({ "/a": list("a/x"), "/b": list("b") }));
  assert.equal(await find({ docsUrl: `${docsUrl}#/a/x/list` }), "GET /a");
  assert.deepEqual(await candidates({ docsUrl: `${docsUrl}#operation/list` }), ["PATH_NOT_FOUND", "GET /a", "GET /b"]);
  assert.deepEqual(await candidates({ docsUrl, path: "list" }), ["PATH_NOT_FOUND", "GET /a", "GET /b"]);
});

test("path takes what the network panel shows", async (t) => {
  const taking = (name, type) => ({ get: { parameters: [{ name, in: "path", required: true, schema: { type } }] } });
  const paths = {
    "/pets/{id}": taking("id", "integer"),
    "/pets/new": { get: { operationId: "form" } },
    "/users/{id}": taking("id", "integer"),
    "/users/{name}": taking("name", "string"),
    "/files/{name}.{ext}": { get: {} },
  };
  const { origin, urls } = await site(t, {
    "/spec": openapi(paths, {}, { servers: [{ url: "https://api.example/v1" }] }),
  });
  const docsUrl = `${origin}/spec`;
  for (const [path, expected] of [
    [`${origin}/v1/pets/42?token=x#y`, "/pets/{id}"],
    ["GET /pets/42/", "/pets/{id}"],
    ["pets/:petId", "/pets/{id}"],
    ["/v1/pets/new", "/pets/new"],
    ["form", "/pets/new"],
    ["/users/%E5%BC%A0", "/users/{name}"],
    ["/files/a.txt", "/files/{name}.{ext}"],
  ]) {
    assert.equal(await find({ docsUrl, path }), `GET ${expected}`, path);
  }
  assert.equal(
    (await service.getByPath({ docsUrl, path: "/v1/pets/42" })).data.matchedBy,
    "the template /pets/{id}, after the base path /v1",
  );
  assert.deepEqual(await candidates({ docsUrl, path: "/users/7" }), [
    "PATH_NOT_FOUND",
    "GET /users/{id}",
    "GET /users/{name}",
  ]);
  assert.deepEqual(await candidates({ docsUrl, path: "/dev-api/pets/42" }), ["PATH_NOT_FOUND", "GET /pets/{id}"]);
  assert.equal((await candidates({ docsUrl, path: "/pets/rex" }))[0], "PATH_NOT_FOUND");
  assert.deepEqual([...new Set(urls())], ["/spec"]);
});

function shop() {
  const wrapped = (summary, data = string) => returning(object({ code: string, data }), { summary });
  const paths = {
    "/order/page": { get: wrapped("分页查询订单", { type: "array", items: ref("Order") }) },
    "/order/{id}": { get: wrapped("订单详情", ref("Order")), delete: wrapped("删除订单") },
    "/sms": { post: wrapped("发送验证码") },
    "/invoices": {
      post: wrapped("Create an invoice"),
      get: { summary: "List invoices", parameters: [{ name: "tax_year", in: "query" }] },
    },
    "/accounts/{id}/password": { put: wrapped("Change the password") },
  };
  return openapi(paths, { Order: object({ buyer: object({ zipCode: string }) }) });
}

test("search reads plain words in either language", async (t) => {
  const docsUrl = await hosted(t, shop());
  for (const [keyword, expected] of [
    ["把这个订单删掉", "DELETE /order/{id}"],
    ["remove an order", "DELETE /order/{id}"],
    ["订单列表", "GET /order/page"],
    ["send a captcha", "POST /sms"],
    ["修改密码", "PUT /accounts/{id}/password"],
    ["invoices adding", "POST /invoices"],
    ["pasword", "PUT /accounts/{id}/password"],
    ["an INVO", "POST /invoices"],
    ["DELETE https://shop.example/dev-api/order/7?x=1", "DELETE /order/{id}"],
  ]) {
    assert.equal(label((await service.search({ docsUrl, keyword })).data.items[0]), expected, keyword);
  }
  for (const keyword of ["xqzv wkjh", "purple older dishwater", "魑魅魍魉", "!!!"])
    assert.deepEqual((await service.search({ docsUrl, keyword })).data.items, [], keyword);
});

test("a hit says why it matched", async (t) => {
  const docsUrl = await hosted(t, shop());
  const why = async (keyword) =>
    (await service.search({ docsUrl, keyword })).data.items.map((hit) => [
      ...hit.matchedFields,
      hit.matchedFieldPath ?? hit.matchedParameter,
    ]);
  assert.deepEqual((await why("zip_code")).slice(0, 2), [
    ["field", "data[].buyer.zipCode"],
    ["field", "data.buyer.zipCode"],
  ]);
  assert.deepEqual(await why("taxYear"), [["parameter", "tax_year"]]);
  assert.deepEqual((await why("订单详情"))[0], ["summary", undefined]);
});

test("a search of all groups prefers the one that has every word, however common there", async (t) => {
  const group = (...summaries) =>
    openapi(Object.fromEntries(summaries.map((summary, index) => [`/${index}`, { get: { summary } }])));
  const { origin } = await site(
    t,
    knife4j({
      other: group("Report of sales", ...Array(20).fill("Ping")),
      kiln: group("Report of the kiln", "Kiln report by day", "Fire the kiln"),
    }),
  );
  const { data } = await service.search({ docsUrl: `${origin}/doc.html`, group: "*", keyword: "report kiln" });
  assert.deepEqual(
    data.items.slice(0, 2).map((hit) => hit.group),
    ["kiln", "kiln"],
  );
});

test("a search of all groups survives one that fails", async (t) => {
  const { origin } = await site(t, knife4j({ pets: pets(), shop: shop(), broken: "{" }));
  const { data, warnings, source } = await service.search({
    docsUrl: `${origin}/doc.html`,
    group: "*",
    keyword: "list",
  });
  assert.deepEqual([...new Set(data.items.map(({ group }) => group))].toSorted(), ["pets", "shop"]);
  assert.deepEqual([source.group, warnings.length], ["*", 1]);
  assert.match(warnings[0], /"broken".*cut short/);
});

test("an exact name ranks first, a handler under two prefixes is one hit, and run-together words split", async (t) => {
  const get = (summary) => ({ get: { summary } });
  const docsUrl = await hosted(
    t,
    openapi({
      "/auth/social-login": get("Login with a social login provider"),
      "/auth/login": get("Authenticate"),
      "/v1/plan/save": get("保存计划"),
      "/admin/v1/plan/save": get("保存计划"),
      "/indexers/testall": get("Run them"),
      "/indexers/test": get("Run it"),
      "/pages/revisions": get("Earlier texts"),
      "/pages/update": get("Change a text"),
    }),
  );
  const search = async (keyword) => (await service.search({ docsUrl, keyword })).data.items;
  assert.equal((await search("login"))[0].path, "/auth/login");
  assert.deepEqual(
    (await search("保存计划")).map(({ path, alsoAt }) => [path, alsoAt]),
    [["/v1/plan/save", ["/admin/v1/plan/save"]]],
  );
  assert.equal((await search("test all indexers"))[0].path, "/indexers/testall");
  assert.deepEqual(
    (await search("revision")).map(({ path }) => path),
    ["/pages/revisions"],
  );
});

test("a description that stands in for a summary loses its paragraph marks, and no other text", async (t) => {
  const description = "<p>Refunds a <code>Charge</code> of List<User>.</p>\n<p>More.</p>";
  const docsUrl = await hosted(t, openapi({ "/refund": { post: { description } } }));
  const { data } = await service.search({ docsUrl, keyword: "refund", format: "text" });
  assert.equal(data.text, "POST /refund Refunds a Charge of List\\<User>.\n");
});

test("a hit names its own field, though an earlier hit's shared model had the words only in its description", async (t) => {
  const Shared = object({ id: string }, { description: "about a zebra" });
  const paths = {
    "/a": { get: returning(ref("Shared")) },
    "/b": { get: returning(object({ shared: ref("Shared"), deep: object({ zebra: string }) })) },
    "/c": { get: returning(object({ again: ref("Shared") })) },
  };
  const { data } = await service.search({
    docsUrl: await hosted(t, openapi(paths, { Shared })),
    keyword: "zebra stripes",
  });
  const fields = Object.fromEntries(data.items.map((item) => [item.path, item.matchedFieldPath]));
  assert.deepEqual(fields, { "/a": undefined, "/b": "deep.zebra", "/c": undefined });
});
