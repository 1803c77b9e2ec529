// Docs that are not OpenAPI behind a page: YApi, Apifox, and formats that are only named.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { cli, connect, scratch } from "./support/product.js";
import { writeFiles } from "./support/project.js";
import { hosted, site } from "./support/site.js";

const EXPORT = [
  {
    name: "订单",
    list: [
      {
        title: "下单",
        method: "POST",
        path: "/orders/:shop",
        req_params: [{ name: "shop", desc: "店铺" }],
        req_query: [{ name: "dry", required: "0" }],
        req_headers: [{ name: "Content-Type", value: "application/json", required: "1" }],
        req_body_type: "json",
        req_body_is_json_schema: true,
        req_body_other:
          '{type: "object", title: "empty object", required: ["sku"], properties: {sku: {type: "string"}}, // JSON5\n}',
        res_body_type: "json",
        res_body: '{"id": 7 // 订单号\n}',
      },
      {
        title: "登录",
        method: "POST",
        path: "/login",
        req_body_type: "form",
        req_body_form: [{ name: "user", type: "text", required: "1" }],
      },
      { title: "列表", method: "GET", path: "/orders", req_body_type: "raw", req_body_other: "left over" },
    ],
  },
];

test("a YApi link gives its operation in one call, and its token is not shown", async (t) => {
  const guarded = (body) => (request, response) =>
    response.end(JSON.stringify(request.url.endsWith("token=s3cret") ? body : { errcode: 40011, errmsg: "请登录..." }));
  const { origin } = await site(t, {
    "/yapi/api/plugin/export": guarded(EXPORT),
    "/yapi/api/project/get": guarded({ errcode: 0, data: { name: "商城", basepath: "/shop" } }),
    "/yapi/api/interface/get": guarded({ errcode: 0, data: { method: "POST", path: "/orders/:shop" } }),
    "*": '<html><div id="yapi"></div></html>',
  });
  const { succeed } = await connect(t);
  const page = `${origin}/yapi/project/11/interface/api`;
  const result = await succeed("get_api_by_path", { docsUrl: `${page}/42?token=s3cret`, format: "typescript" });
  for (const part of [
    /POST \/shop\/orders\/\{shop\}/,
    /shop: string \/\/店铺/,
    /dry\?: string/,
    /sku: string/,
    /订单号/,
  ])
    assert.match(result.data.typescript, part);
  assert.doesNotMatch(JSON.stringify(result), /s3cret|empty object/);
  assert.match((await cli(["overview", `${page}?token=s3cret`])).stdout, /# 商城: 3 operations/);
  assert.match((await cli(["overview", page])).stderr, /LOGIN_REQUIRED.*_yapi_token/);

  const saved = join(writeFiles(scratch(t), { "api.json": EXPORT }), "api.json");
  assert.match((await cli(["show", saved, "/login"])).stdout, /x-www-form-urlencoded[^]*user: string/);
  assert.doesNotMatch((await cli(["show", saved, "GET /orders"])).stdout, /Body/);
});

test("an Apifox link gives its operation, and its site's root says what to paste", async (t) => {
  const markdown =
    "# 宠物\n\n## OpenAPI Specification\n\n```yaml\nopenapi: 3.0.1\npaths:\n  /pets:\n    get:\n      summary: 宠物列表\n```\n";
  const page = '<html><script src="https://cdn.apifox.invalid/app.js"></script></html>';
  const { origin, requests } = await site(t, { "/s/api-12.md": markdown, "/34e0.md": markdown, "*": page });
  for (const path of ["/s/api-12", "/34e0", "/s/api-12.md"])
    assert.match((await cli(["show", origin + path])).stdout, /GET \/pets\n.*宠物列表/);
  requests.length = 0;
  assert.match((await cli(["overview", origin])).stderr, /Apifox site.*one operation's page/);
  assert.equal(requests.length, 1);
});

test("another format is named", async (t) => {
  const postman = await hosted(t, { info: { _postman_id: "1" }, item: [] });
  assert.match((await cli(["overview", postman])).stderr, /a Postman collection/);
  assert.match((await cli(["overview", await hosted(t, { asyncapi: "3.0.0" })])).stderr, /AsyncAPI/);
});
