// What a generated client puts on the wire, and what it makes of the answer.
import assert from "node:assert/strict";
import { buffer } from "node:stream/consumers";
import { test } from "node:test";
import { loadClients } from "./support/clients.js";
import { hosted, object, openapi, returning, sending, site, string } from "./support/site.js";

const list = { type: "array", items: string };
const pair = object({ a: string, b: string });
const file = { type: "string", format: "binary" };
const carrying = (type, schema, encoding) => ({ requestBody: { content: { [type]: { schema, encoding } } } });
const query = (schema, rest, name = "v") => ({ parameters: [{ name, in: "query", schema, ...rest }] });
const inPath = (schema, rest) => ({ parameters: [{ name: "v", in: "path", required: true, schema, ...rest }] });
const [LIST, PAIR] = [["x,1", "y z"], { a: "1", b: "&" }];
const JSON_TYPE = "application/json";
const FORM = "application/x-www-form-urlencoded";

/** An operation, the input of its function, and the rest of the URL or else the content type and body that go out. */
const OPENAPI = [
  [inPath(string), { path: { v: "a/b?c#d 中" } }, "/a%2Fb%3Fc%23d%20%E4%B8%AD"],
  [inPath(list), { path: { v: LIST } }, "/x%2C1,y%20z"],
  [inPath(pair, { explode: true }), { path: { v: PAIR } }, "/a=1,b=%26"],
  [inPath(list, { style: "label", explode: true }), { path: { v: ["x", "y"] } }, "/.x.y"],
  [inPath(list, { style: "matrix" }), { path: { v: ["x", "y"] } }, "/;v=x,y"],
  [inPath(list, { style: "matrix", explode: true }), { path: { v: ["x", "y"] } }, "/;v=x;v=y"],
  [inPath(pair, { style: "matrix", explode: true }), { path: { v: PAIR } }, "/;a=1;b=%26"],
  [query(string), { query: { v: "a b+c&中:," } }, "?v=a%20b%2Bc%26%E4%B8%AD%3A%2C"],
  [query(string), { query: { v: "[it's]" } }, "?v=%5Bit%27s%5D"],
  [query(string), { query: { v: undefined } }, ""],
  [query({ type: "boolean" }), { query: { v: false } }, "?v=false"],
  [query(string, { allowReserved: true }), { query: { v: "a/b&c" } }, "?v=a/b%26c"],
  [query(list), { query: { v: LIST } }, "?v=x%2C1&v=y%20z"],
  [query(list), { query: { v: ["only"] } }, "?v=only"],
  [query(list, { explode: false }), { query: { v: LIST } }, "?v=x%2C1,y%20z"],
  [query(list, { explode: false }), { query: { v: [] } }, ""],
  [query(list, { style: "spaceDelimited" }), { query: { v: ["x", "y"] } }, "?v=x%20y"],
  [query(list, { style: "pipeDelimited" }), { query: { v: ["x", "y"] } }, "?v=x%7Cy"],
  [query(pair), { query: PAIR }, "?a=1&b=%26"],
  [query(pair, { explode: false }), { query: { v: PAIR } }, "?v=a,1,b,%26"],
  [query(pair, { style: "deepObject" }), { query: { v: PAIR } }, "?v%5Ba%5D=1&v%5Bb%5D=%26"],
  [
    query(undefined, { content: { [JSON_TYPE]: { schema: pair } } }),
    { query: { v: { a: "1" } } },
    "?v=%7B%22a%22%3A%221%22%7D",
  ],
  [query(string, {}, "lines[0].sku"), { query: { "lines[0].sku": "s" } }, "?lines%5B0%5D.sku=s"],
  [
    query(object({ params: { type: "object" }, owner: pair, rows: { type: "array", items: pair } })),
    { query: { params: { from: "1" }, owner: { a: "2" }, rows: [{ a: "3" }] } },
    "?params%5Bfrom%5D=1&owner.a=2&rows%5B0%5D.a=3",
  ],
  [carrying(JSON_TYPE, pair), { body: PAIR }, [JSON_TYPE, '{"a":"1","b":"&"}']],
  [carrying(JSON_TYPE, string), { body: "7" }, [JSON_TYPE, '"7"']],
  [
    carrying("application/merge-patch+json", pair),
    { body: { a: null } },
    ["application/merge-patch+json", '{"a":null}'],
  ],
  [carrying("text/plain", string), { body: "a b" }, ["text/plain", "a b"]],
  [carrying("application/octet-stream", file), { body: new Blob(["bytes"]) }, ["application/octet-stream", "bytes"]],
  [
    carrying(FORM, object({ a: string, tags: list })),
    { body: { a: "&", tags: ["x", "y"] } },
    [FORM, "a=%26&tags=x&tags=y"],
  ],
  [
    carrying(FORM, object({ tags: list }), { tags: { explode: false } }),
    { body: { tags: ["x", "y"] } },
    [FORM, "tags=x,y"],
  ],
];
const collection = (collectionFormat, where = "query") => ({
  parameters: [{ name: "v", in: where, type: "array", items: string, collectionFormat }],
});
const SWAGGER = [
  [collection(undefined), { query: { v: ["x", "y"] } }, "?v=x,y"],
  [collection("multi"), { query: { v: ["x", "y"] } }, "?v=x&v=y"],
  [collection("ssv"), { query: { v: ["x", "y"] } }, "?v=x%20y"],
  [collection("tsv"), { query: { v: ["x", "y"] } }, "?v=x%09y"],
  [collection("pipes", "path"), { path: { v: ["x", "y"] } }, "/x%7Cy"],
  [collection("multi", "formData"), { body: { v: ["x", "y"] } }, [FORM, "v=x&v=y"]],
];

/** A server that keeps each request, with its body, and answers 204. */
async function recorder(t) {
  const seen = [];
  const record = async (request, response) => {
    seen.push({ url: request.url, headers: request.headers, body: await buffer(request) });
    response.writeHead(204).end();
  };
  return { origin: (await site(t, { "*": record })).origin, last: () => seen.at(-1) };
}

for (const [cases, document] of [
  [OPENAPI, (paths) => openapi(paths, {}, { servers: [{ url: "https://example.invalid/shop" }] })],
  [SWAGGER, (paths) => ({ swagger: "2.0", info: {}, basePath: "/shop", paths })],
]) {
  test(`the same bytes go out through fetch and axios: ${Object.keys(document({}))[0]}`, async (t) => {
    const path = ([, input], index) => `/c${index}${input.path ? "/{v}" : ""}`;
    const item = ([operation]) => ({ post: { ...operation, responses: { 204: { description: "" } } } });
    const { origin, last } = await recorder(t);
    const paths = Object.fromEntries(cases.map((one, index) => [path(one, index), item(one)]));
    const clients = await loadClients(t, await hosted(t, document(paths)), `${origin}/dev-api`);
    for (const [name, client] of Object.entries(clients)) {
      for (const [index, [, input, expected]] of cases.entries()) {
        assert.equal(await client[`postC${index}${input.path ? "ByV" : ""}`](input), undefined);
        const { url, headers, body } = last();
        const rest = url.replace(`/dev-api/shop/c${index}`, "");
        assert.deepEqual(input.body ? [headers["content-type"], String(body)] : rest, expected, `${name} ${index}`);
      }
    }
  });
}

test("an upload is multipart, whatever springdoc calls it, and a path cannot lead elsewhere", async (t) => {
  const form = object({ files: { type: "array", items: file }, note: string, meta: pair });
  const paths = {
    "/told": { post: carrying("multipart/form-data", form) },
    "/untold": { post: carrying(JSON_TYPE, form) },
    "/pets/{v}": { delete: inPath(string) },
    "//example.invalid/x": { get: {} },
  };
  const { origin, last } = await recorder(t);
  for (const client of Object.values(await loadClients(t, await hosted(t, openapi(paths)), origin))) {
    for (const upload of [client.postTold, client.postUntold]) {
      await upload({ body: { files: [new File(["1"], "a.txt"), new File(["2"], "b.txt")], note: "中", meta: PAIR } });
      const { headers, body } = last();
      assert.match(headers["content-type"], /^multipart\/form-data; boundary=/);
      const parts = [/name="files"; filename="a.txt"[^]*\r\n1\r\n/, /filename="b.txt"/, /name="note"\r\n\r\n中\r\n/];
      for (const part of [...parts, /application\/json\r\n\r\n\{"a":"1"/]) assert.match(String(body), part);
    }
    for (const v of ["..", "", undefined]) await assert.rejects(client.deletePetsByV({ path: { v } }), TypeError);
    await client.getExampleInvalidX();
    assert.equal(last().url, "/example.invalid/x");
  }
});

test("our client reads each kind of answer, and rounds no id", async (t) => {
  const answering = (type, schema) => ({
    get: { responses: { 200: { description: "", content: { [type]: { schema } } } } },
  });
  const paths = {
    "/ids": answering("*/*", object({ id: { type: "integer", format: "int64" } })),
    "/text": answering("*/*", string),
    "/file": answering("*/*", { type: "string", format: "byte" }),
    "/export": { get: { responses: { 200: { description: "OK" } } } },
    "/refused": { get: returning(pair) },
    "/app": { get: returning(pair) },
  };
  const json = { "content-type": JSON_TYPE };
  const { origin, requests } = await site(t, {
    "/ids": sending(
      json,
      '{"id":9007199254740993,"small":9007199254740991,"text":"\\" 9007199254740993","x":1.2345678901234567e3}',
    ),
    "/text": sending(json, "0012"),
    "/file": sending(json, "{}"),
    "/export": sending({ "content-type": "application/vnd.ms-excel" }, "sheet"),
    "/refused": (_, response) => response.writeHead(422, json).end('{"detail":"no"}'),
    "/app": sending({ "content-type": "text/html" }, "<html>"),
  });
  const { fetch: api } = await loadClients(t, await hosted(t, openapi(paths)), origin);
  api.configure({ headers: async () => ({ Authorization: "fresh" }) });
  const id = "9007199254740993";
  assert.deepEqual(await api.getIds(), { id, small: 2 ** 53 - 1, text: `" ${id}`, x: 1234.5678901234567 });
  assert.equal(requests[0].headers.authorization, "fresh");
  assert.equal(await api.getText(), "0012");
  assert.equal(await (await api.getFile()).text(), "{}");
  assert.equal(await (await api.getExport()).text(), "sheet");
  await assert.rejects(api.getRefused(), { name: "RequestError", status: 422, body: { detail: "no" } });
  await assert.rejects(api.getApp(), /did not answer with JSON/);
  await assert.rejects(api.getIds({}, { signal: AbortSignal.abort() }), { name: "AbortError" });
});
