// The forms that cost an agent few tokens and few calls. Whole answers are pinned in fixtures/snapshots.
import assert from "node:assert/strict";
import { test } from "node:test";
import { ApiDocsService } from "swagger-docs-mcp";
import { assertCompiles, assertSnapshot, cli, connect } from "./support/product.js";
import { shop } from "./support/shop.js";
import { hosted, knife4j, object, openapi, pets, ref, returning, site, string } from "./support/site.js";

const service = new ApiDocsService();
const list = (items) => ({ type: "array", items });

test("whole answers in the short forms", async (t) => {
  const { origin } = await site(t, knife4j({ shop: shop(), pets: pets() }, "/prod-api"));
  const docsUrl = `${origin}/prod-api/doc.html`;
  const { succeed } = await connect(t);
  const answers = [];
  const sources = [];
  for (const [tool, query] of [
    ["inspect_api_docs", { group: "shop", format: "text" }],
    ["inspect_api_docs", { group: "*", format: "text" }],
    ["list_api_categories", { group: "*", format: "text" }],
    ["get_api_category", { group: "shop", category: "*", format: "text" }],
    ["get_api_category", { group: "*", category: "*", format: "text" }],
    ["get_api_category", { group: "shop", category: "订单", format: "typescript" }],
    ["search_apis", { group: "shop", keyword: "订单", format: "text", pageSize: 3 }],
    ["search_apis", { group: "shop", keyword: "weather", format: "text" }],
    ["get_api_by_path", { group: "shop", paths: ["POST /order", "/order/page", "GET /ordre"] }],
    ["get_api_by_path", { group: "shop", path: "POST /order", part: "request", format: "typescript" }],
    ["get_api_by_path", { group: "shop", path: "POST /order", part: "response", format: "typescript" }],
    ["get_api_model", { group: "shop", name: "Result", format: "typescript" }],
  ]) {
    const { data, warnings, completeness } = await succeed(tool, { docsUrl, ...query });
    const notes = [...warnings, data.matchedBy && `Matched by ${data.matchedBy}`].filter(Boolean);
    answers.push(
      `==== ${tool} ${JSON.stringify(query)}: ${completeness}\n${data.text ?? data.typescript}${notes.map((note) => `> ${note}\n`).join("")}`,
    );
    if (data.typescript) sources.push(data.typescript);
  }
  assertSnapshot("short-forms.txt", answers.join("\n"));
  await assertCompiles(t, sources);
});

test("a short envelope gives each address, the time and the fingerprint once", async (t) => {
  const docsUrl = await hosted(t, pets());
  const whole = await service.listCategories(docsUrl);
  const short = await service.listCategories({ docsUrl, format: "text" });
  assert.deepEqual(Object.keys(short), Object.keys(whole));
  assert.deepEqual(Object.keys(short.data), ["text", "pagination"]);
  for (const fact of [docsUrl, short.source.fetchedAt, `"${whole.source.documentFingerprint.slice(0, 12)}"`])
    assert.equal(JSON.stringify(short).split(fact).length, 2, fact);
});

test("an outline's pages are as long as the cap allows, and hold every operation once", async (t) => {
  const entry = (index) => [`/things/${index}`, { get: { tags: [`tag ${index % 7}`], summary: `查询第 ${index} 个` } }];
  const docsUrl = await hosted(
    t,
    openapi(Object.fromEntries(Array.from({ length: 3000 }, (_, index) => entry(index)))),
  );
  const replies = await (await connect(t)).pages("get_api_category", { docsUrl, category: "*" }, "text");
  assert.equal(new Set(replies.flatMap(({ data }) => data.text.match(/^GET \S+/gm))).size, 3000);
  assert.ok(replies.every(({ data }) => data.text.startsWith("## tag ")));
  for (const { bytes, completeness, warnings } of replies.slice(0, -1)) {
    assert.ok(bytes > 36_000 && bytes <= 40_000 && completeness === "partial", `${bytes} bytes`);
    assert.match(warnings[0], /Ask for page \d/);
  }
});

test("a generic is proved from structure, whatever the generator calls its instances", async (t) => {
  const result = (data, rest) => object({ code: { type: "integer" }, data, ...rest });
  const page = (element) => object({ total: { type: "integer" }, rows: list(element) });
  const envelope = (base, properties) => ({ allOf: [ref(base), object(properties)] });
  const models = { User: object({ name: string }), Role: object({ title: string }) };
  const dialects = {
    springfox: [ref("R«Page«User»»"), { "R«Page«User»»": result(ref("Page«User»")), "Page«User»": page(ref("User")) }],
    springdoc: [
      ref("RPageUser"),
      {
        RPageUser: result(ref("PageUser")),
        RLong: result({ type: "integer" }),
        PageUser: page(ref("User")),
        PageRole: page(ref("Role")),
      },
    ],
    swashbuckle: [
      ref("UserPageR"),
      {
        UserPageR: result(ref("UserPage")),
        StringR: result(string),
        UserPage: page(ref("User")),
        RolePage: page(ref("Role")),
      },
    ],
    fastapi: [
      ref("R_Page_User__"),
      {
        R_Page_User__: result(ref("Page_User_")),
        R_str_: result(string),
        Page_User_: page(ref("User")),
        Page_Role_: page(ref("Role")),
      },
    ],
  };
  const typeOf = async (schema, schemas) => {
    const docsUrl = await hosted(t, openapi({ "/x": { get: returning(schema) } }, { ...models, ...schemas }));
    const { typescript } = (await service.getByPath({ docsUrl, path: "/x", format: "typescript" })).data;
    return /^type Response200 = (.*)/m.exec(typescript)[1];
  };
  for (const [name, dialect] of Object.entries(dialects)) assert.equal(await typeOf(...dialect), "R<Page<User>>", name);
  const swaggo = envelope("R", { data: envelope("Page", { rows: list(ref("User")) }) });
  assert.equal(await typeOf(swaggo, { R: result({}), Page: page({}) }), "R<Page<User[]>>");

  const others = { RUser: result(ref("User")), RString: result(string) };
  assert.equal(await typeOf(ref("RRole"), { ...others, RRole: result(ref("Role"), { code: string }) }), "RRole");
  assert.equal(await typeOf(ref("OrderUser"), { OrderUser: object({ user: ref("User") }) }), "OrderUser");
});

test("a name or the end of a path with exactly one match is answered", async (t) => {
  const document = shop();
  document.paths["/order/page"].get.tags = ["_旧 [订单] "];
  const docsUrl = await hosted(t, document);
  const { data } = await service.getByPath({ docsUrl, path: "{id}/cancel" });
  assert.deepEqual([data.operation.path, data.matchedBy], ["/order/{id}/cancel", "the end of /order/{id}/cancel"]);
  assert.equal((await service.getModel({ docsUrl, name: "line" })).data.name, "OrderLine");
  const [, copied] = /^- (.*旧.*) \(1\)/m.exec((await service.listCategories({ docsUrl, format: "text" })).data.text);
  assert.equal((await service.getCategory({ docsUrl, category: copied })).data.items[0].path, "/order/page");
  await assert.rejects(service.getCategory({ docsUrl, category: "订单" }), { code: "CATEGORY_NOT_FOUND" });
});

test("arguments are read as models write them, and none is dropped in silence", async (t) => {
  const docsUrl = await hosted(t, pets());
  const { succeed, fail } = await connect(t);
  const { data } = await succeed("get_api_category", {
    docsUrl,
    category: "Pet Store",
    page: "1",
    format: "TypeScript",
  });
  assert.match(data.typescript, /type Pet =/);
  assert.match(
    (await succeed("get_api_by_path", { docsUrl, paths: '["GET /pets", "/health"]' })).data.typescript,
    /health/,
  );
  const unknown = await fail(
    "get_api_category",
    { docsUrl, category: "x", detail_level: "full" },
    "INVALID_CLI_ARGUMENT",
  );
  assert.match(unknown.error.message, /"detail_level".*detailLevel/);
  assert.match(
    (await fail("get_api_category", { docsUrl, category: "x" }, "CATEGORY_NOT_FOUND")).sourceNotice,
    /was fetched live/,
  );
});

test("the terminal has it all, and its errors name commands", async (t) => {
  const docsUrl = `${(await site(t, knife4j({ shop: shop(), pets: pets() }))).origin}/doc.html`;
  const output = async (...args) => Object.values(await cli([args[0], docsUrl, ...args.slice(1)])).join("");
  assert.match(await output("overview", "--group", "shop"), /^0# 商城.*Looks like a login: POST \/auth\/login/s);
  assert.match(await output("outline", "--group", "*"), /# Group shop.*# Group pets/s);
  assert.match(await output("types", "订单管理", "--group", "shop"), /type Result<T> =/);
  assert.match(await output("show", "GET", "/pets", "/health", "--group", "pets"), /GET \/pets.*GET \/health/s);
  for (const args of [
    ["list"],
    ["list", "zzz", "--group", "pets"],
    ["show", "/zzz", "--group", "pets"],
    ["model", "zzz", "--group", "pets"],
    ["search", "zzz", "--group", "pets"],
  ]) {
    assert.match(await output(...args), /--group|command/);
    assert.doesNotMatch(await output(...args), /[a-z]_api/);
  }
});

test("a login is told from what only has its letters", async (t) => {
  const logins = ["/auth/login", "/auth/sms-login", "/auth/loginByPhone"];
  const others = [
    "/signing-keys",
    "/assignInstance",
    "/audit/signIns",
    "/loginAttempts",
    "/item/reset_login",
    "/uploads/{token}",
    "/person/{login}",
  ];
  const paths = Object.fromEntries([...others, ...logins, "/oauth/token"].map((path) => [path, { post: {} }]));
  paths["/passwords"] = { post: { summary: "Enforce login password change" } };
  paths["/a/phone"] = { post: { summary: "手机号登录" } };
  const { data } = await (await connect(t)).succeed("inspect_api_docs", { docsUrl: await hosted(t, openapi(paths)) });
  assert.deepEqual(
    data.overview.logins.map(({ path }) => path),
    [...logins, "/a/phone", "/oauth/token"],
  );
});
