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
