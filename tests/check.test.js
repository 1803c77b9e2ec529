// `check_api_calls` and `check`.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ApiDocsService } from "swagger-docs-mcp";
import { BINARY, connect, scratch } from "./support/product.js";
import { hosted, object, openapi, ref, returning, string } from "./support/site.js";

const service = new ApiDocsService();
const int = (format, rest) => ({ type: "integer", format, ...rest });
const taking = (schema, rest) => ({ requestBody: { content: { "application/json": { schema } } }, ...rest });

function shop() {
  const id = { name: "id", in: "path", required: true, schema: int("int64") };
  const query = (name, schema, rest) => ({ name, in: "query", schema, ...rest });
  const parameters = [
    query("page", int("int32", { minimum: 1 }), { required: true }),
    query("ids", { type: "array", items: int() }, { explode: false }),
    query("filter", object({ paid: { type: "boolean" } })),
  ];
  const Order = object(
    {
      id: int("int64", { readOnly: true }),
      remark: string,
      paidAt: int("int32"),
      state: int("int32", { description: "0 待支付 1 已支付" }),
      password: { ...string, minLength: 12, writeOnly: true },
      lines: { type: "array", items: object({ sku: string }, { required: ["sku"] }) },
      payment: { oneOf: [ref("Card"), ref("Cash")], discriminator: { propertyName: "kind" } },
      ship: {
        anyOf: [object({ by: { const: "air" }, flight: int() }), object({ by: { const: "sea" }, port: string })],
      },
    },
    { required: ["id"] },
  );
  const Card = object({ kind: string, number: string }, { required: ["number"] });
  const paths = {
    "/orders": { get: returning(string, { parameters }), post: returning(ref("Order"), taking(ref("Order"))) },
    "/orders/{id}": { get: returning(ref("Order"), { parameters: [id] }) },
    "/orders/{id}/cancel": { put: { parameters: [id], deprecated: true } },
    "/v2/customers": { get: {} },
  };
  const Cash = object({ kind: string, change: int() }, { required: ["change"] });
  return openapi(paths, { Order, Card, Cash }, { servers: [{ url: "/shop" }] });
}

/** Gives each finding of one call as a line. */
async function checker(t, document = shop()) {
  const docsUrl = await hosted(t, document);
  return async (call, payloads = {}) => {
    const texts = Object.entries(payloads).map(([name, value]) => [
      name,
      name === "status" ? value : JSON.stringify(value),
    ]);
    const [{ problems, notes }] = (await service.checkCalls({ docsUrl, calls: [call], ...Object.fromEntries(texts) }))
      .data.items;
    return [
      ...problems.map(({ at, message }) => `${at}: ${message}`),
      ...notes.map(({ at, message }) => `note ${at}: ${message}`),
    ];
  };
}

test("calls are found as source code writes them, and the text only counts those that are fine", async (t) => {
  const { succeed } = await connect(t);
  const fine = [
    "GET /orders/${order.id}",
    "GET /orders/:id",
    "get https://example.invalid/shop/orders/7",
    "GET ${base}/orders?${query}",
    "GET /orders?page={n}",
    "GET '/orders/' + order.id",
  ];
  const calls = [
    ...fine,
    "DELETE /orders/7",
    "GET /customers",
    "GET /ordrs/${id}",
    "GET /orders/seven",
    "PUT /orders/7/cancel",
  ];
  const docsUrl = await hosted(t, shop());
  assert.equal(
    (await succeed("check_api_calls", { docsUrl, calls, format: "text" })).data.text,
    `7 ok, 1 invalid, 1 wrong_method, 2 not_found
wrong_method: DELETE /orders/7 · there is GET /orders/{id}
not_found: GET /customers · probably GET /v2/customers
not_found: GET /ordrs/\${id} · probably GET /orders/{id}
invalid: GET /orders/seven · GET /orders/{id}
- path.id: expected integer, got the string "seven"
ok: PUT /orders/7/cancel · PUT /orders/{id}/cancel
- note, operation: deprecated
`,
  );
  const { items } = (await succeed("check_api_calls", { docsUrl, calls })).data;
  assert.deepEqual(items[1], { call: fine[1], verdict: "ok", operation: "GET /orders/{id}", problems: [], notes: [] });
});

test("a query's text is read as its types", async (t) => {
  const check = await checker(t);
  assert.deepEqual(await check("GET /orders?page=1&ids=1,2&paid=true"), []);
  assert.deepEqual(await check("GET /orders"), ["note query.page: required, but the call has no query"]);
  assert.deepEqual(await check("GET /orders?page=0&ids=1,x&paid=maybe"), [
    "query.page: expected at least 1, got 0",
    'query.ids[1]: expected integer, got the string "x"',
    'query.paid: expected boolean, got the string "maybe"',
  ]);
  assert.deepEqual(await check("GET /orders?pgae=1"), [
    "query.page: required, but missing",
    "note query.pgae: not in the document; probably meant page",
  ]);
});

test("a body's slips are named, once for a list, and no credential is shown", async (t) => {
  const check = await checker(t);
  const body = {
    remrak: "",
    paidAt: 1_735_689_600_000,
    state: "paid",
    password: "hunter2",
    lines: [{ sku: "a" }, {}, {}],
  };
  assert.deepEqual(await check("POST /orders", { body }), [
    "body.paidAt: expected an int32, from -2147483648 to 2147483647, got 1735689600000",
    'body.state: expected integer, got the string "paid". Documented as: 0 待支付 1 已支付',
    "body.password: expected at least 12 characters, got a string (not shown)",
    "body.lines[1].sku: required, but missing (2 times in the list)",
    "note body.remrak: not in the document; probably meant remark",
  ]);
  const [long] = await check("POST /orders", { body: { paidAt: "x".repeat(5000) } });
  assert.ok(long.length < 120, long);
});

test("a union is judged as the variant that its tag selects, or the nearest", async (t) => {
  const check = await checker(t);
  for (const [body, expected] of [
    [{ payment: { kind: "Cash", change: 1 }, ship: { by: "sea", port: "x" } }, []],
    [
      { payment: { kind: "Card", change: 1 } },
      ["body.payment.number: required, but missing", "note body.payment.change: not in the document"],
    ],
    [{ payment: { kind: "Gold" } }, ['body.payment.kind: expected one of "Card", "Cash", got the string "Gold"']],
    [{ ship: { by: "air", flight: true } }, ["body.ship.flight: expected integer, got true"]],
    [{ ship: { by: "road" } }, ['body.ship.by: expected one of "air", "sea", got the string "road"']],
  ]) {
    assert.deepEqual(await check("POST /orders", { body }), expected);
  }
});

test("what Spring sends daily is a note in a response, and a problem in a request", async (t) => {
  const check = await checker(t);
  assert.deepEqual(await check("GET /orders/7", { response: { id: "7", remark: null } }), [
    "note response.id: a 64-bit integer as a string",
    "note response.remark: null in an optional field",
  ]);
  assert.deepEqual(await check("GET /orders/7", { response: {}, status: 200 }), ["response.id: required, but missing"]);
  assert.deepEqual(await check("GET /orders/7", { response: {}, status: 500 }), [
    "note status: not in the document, which has: 200",
  ]);
  assert.deepEqual(await check("POST /orders", { body: { remark: null } }), ["body.remark: expected string, got null"]);
});

test("Swagger 2's forms count", async (t) => {
  const parameters = [{ name: "age", in: "formData", type: "integer", required: true }];
  const check = await checker(t, { swagger: "2.0", info: {}, paths: { "/a": { post: { parameters } } } });
  const note = "note body: it must be sent as application/x-www-form-urlencoded, not as JSON";
  assert.deepEqual(await check("POST /a", { body: { age: "7" } }), [note]);
  assert.deepEqual(await check("POST /a", { body: {} }), ["body.age: required, but missing", note]);
});

test("neither a pattern nor nested unions run away", async (t) => {
  const Tree = { anyOf: ["a", "b", "c"].map((name) => object({ next: ref("Tree"), [name]: string })) };
  const schema = object({ broken: { pattern: "(" }, slow: { pattern: "^(?=x)(x+x+)+\\1y$" }, tree: ref("Tree") });
  const check = await checker(t, openapi({ "/a": { post: taking(schema) } }, { Tree }));
  const tree = Array.from({ length: 60 }).reduce((next) => ({ next }), 7);
  const found = await check("POST /a", { body: { broken: "x", slow: "x".repeat(200), tree } });
  assert.deepEqual(
    found.map((line) => /^(note )?body\.\w+/.exec(line)[0]),
    ["body.tree", "note body.broken", "note body.slow"],
  );
});

test("a payload that is not JSON, or too large, is refused before anything is fetched", async (t) => {
  const { fail } = await connect(t);
  const refusal = async (rest) =>
    (
      await fail(
        "check_api_calls",
        { docsUrl: "http://127.0.0.1:9/", calls: ["GET /a"], ...rest },
        "INVALID_CLI_ARGUMENT",
      )
    ).error.message;
  assert.match(
    await refusal({ body: '{\n"password": hunter2}' }),
    /^body is not JSON: expected value at line 2 column 13\.$/,
  );
  assert.match(await refusal({ response: JSON.stringify("x".repeat(1 << 20)) }), /larger than 1 MiB/);
  assert.match(await refusal({ calls: ["GET /a", "GET /b"], body: "{}" }), /single call/);
});

test("the command takes files and stdin, and exits 1 unless all is ok", (t) => {
  const [document, body] = ["shop.json", "body.json"].map((name) => join(scratch(t), name));
  writeFileSync(document, JSON.stringify(shop()));
  writeFileSync(body, Buffer.from('\ufeff{"remark": "中"}', "utf16le"));
  const status = (args, input) => spawnSync(BINARY, ["check", document, ...args], { input }).status;
  assert.equal(status(["POST", "/orders", "--body", body]), 0);
  assert.equal(status(["POST /orders", "--body", "-"], '{"remark": 1}'), 1);
  assert.equal(status([], "GET /orders/1\r\n\r\nPOST /orders\r\n"), 0);
  assert.equal(status([], "GET /orders/1\nGET /gone\n"), 1);
});

test("a fixed path that is gone is not taken for an id", async (t) => {
  const document = shop();
  document.paths["/orders/exportAll"] = { get: {}, put: {} };
  const calls = ["PUT /orders/export", "GET /orders/export"];
  const { items } = (await service.checkCalls({ docsUrl: await hosted(t, document), calls })).data;
  assert.deepEqual(
    items.map(({ verdict, candidates }) => [verdict, ...candidates]),
    [
      ["not_found", "PUT /orders/exportAll"],
      ["invalid", "GET /orders/exportAll"],
    ],
  );
});

test("a request behind a dev proxy's prefix is not found, but is checked in the same call", async (t) => {
  const docsUrl = await hosted(t, shop());
  const check = async (calls, body) => (await service.checkCalls({ docsUrl, calls, body })).data.items[0];
  const wrong = await check(["POST /dev-api/orders"], '{"lines": [{}]}');
  assert.deepEqual([wrong.verdict, wrong.candidates, wrong.problems], ["not_found", ["POST /orders"], []]);
  assert.match(wrong.notes[0].message, /^it matches without \/dev-api.*the other notes hold$/);
  assert.deepEqual(wrong.notes.slice(1), [{ at: "body.lines[0].sku", message: "required, but missing" }]);
  assert.match((await check(["POST /dev-api/orders"], "{}")).notes[0].message, /nothing else was found$/);
  const listed = await check(["GET /dev-api/orders?page=0", "GET /orders/1"]);
  assert.deepEqual(
    listed.notes.map(({ at }) => at),
    ["path"],
  );
});

test("a credential in a path stays hidden behind an unknown prefix", async (t) => {
  const docsUrl = await hosted(t, openapi({ "/reset/{token}": { get: {} } }));
  const { data } = await service.checkCalls({ docsUrl, calls: ["GET /dev-api/reset/s3cret"] });
  assert.equal(data.items[0].call, "GET /dev-api/reset/***");
});

test("in a list of calls, the query that is part of a documented path is not the whole query", async (t) => {
  const parameters = [{ name: "id", in: "query", required: true, schema: string }];
  const docsUrl = await hosted(t, openapi({ "/rest?method=get": { get: { parameters } } }));
  const { data } = await service.checkCalls({ docsUrl, calls: ["GET /rest?method=get", "GET /rest?method=get&x=1"] });
  assert.deepEqual(
    data.items.map(({ verdict }) => verdict),
    ["ok", "invalid"],
  );
});
