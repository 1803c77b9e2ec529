// What an operation's two forms say about awkward documents.
import assert from "node:assert/strict";
import { test } from "node:test";
import { ApiDocsService } from "swagger-docs-mcp";
import { assertCompiles, connect } from "./support/product.js";
import { hosted, object, openapi, ref, returning, string } from "./support/site.js";

const service = new ApiDocsService();

async function read(t, document, path = "/x", method) {
  const query = { docsUrl: await hosted(t, document), path, method };
  const [json, code] = [await service.getByPath(query), await service.getByPath({ ...query, format: "typescript" })];
  const fields = Object.fromEntries((json.data.response?.flatFields ?? []).map((field) => [field.path, field]));
  return { ...json, ...json.data, fields, typescript: code.data.typescript, typescriptWarnings: code.warnings };
}
const readSchema = (t, schema, schemas) => read(t, openapi({ "/x": { get: returning(schema) } }, schemas));

test("a model used twice expands twice, and a cycle stops where it re-enters", async (t) => {
  const Node = object({ kids: { type: "array", items: ref("Node") }, from: ref("Place"), to: ref("Place") });
  const { fields, response, completeness, typescriptWarnings } = await readSchema(t, ref("Node"), {
    Node,
    Place: object({ city: string }),
  });
  assert.deepEqual(Object.keys(fields), ["kids[]", "from", "from.city", "to", "to.city"]);
  assert.deepEqual(response.schemaTree.children[0], {
    ...fields["kids[]"],
    ref: "#/components/schemas/Node",
    boundaryReason: "circular_ref",
    children: [],
  });
  assert.deepEqual(
    [fields["kids[]"].itemType, response.schemaReferences, completeness, typescriptWarnings],
    ["reference", ["Node", "Place"], "partial", []],
  );
});

test("what cannot be expanded is marked", async (t) => {
  const chain = Object.fromEntries(
    Array.from({ length: 40 }, (_, index) => [`M${index}`, object({ next: ref(`M${index + 1}`) })]),
  );
  const schema = object({
    gone: ref("Gone"),
    far: { $ref: "other.yaml#/A" },
    loop: ref("Loop"),
    map: { additionalProperties: string },
    odd: { type: 7 },
    next: ref("M0"),
  });
  const { response, fields, warnings, typescript } = await readSchema(t, schema, { ...chain, Loop: ref("Loop") });
  assert.deepEqual(
    response.schemaTree.children.slice(0, 3).map((node) => [node.type, node.boundaryReason]),
    [
      ["reference", "missing_ref"],
      ["reference", "external_ref"],
      ["reference", "circular_ref"],
    ],
  );
  assert.deepEqual(response.unresolvedDynamicFields, [
    { path: "map{*}", reason: "Its keys are not fixed", valueType: "string" },
  ]);
  assert.equal(Object.keys(fields).at(-1), Array(32).fill("next").join("."));
  assert.equal(warnings.length, 6);
  await assertCompiles(t, [typescript]);
});

test("references of every spelling", async (t) => {
  const Tree = object(
    { name: string, self: { $recursiveRef: "#" }, local: { $ref: "#/$defs/Inner" } },
    { $defs: { Inner: object({ a: string }) } },
  );
  const schemas = {
    Tree,
    Anchored: object({ b: string }, { $anchor: "here" }),
    Known: object({ c: string }, { $id: "https://ids.example/known" }),
  };
  const schema = object({
    tree: { $ref: "Tree" },
    anchored: { $ref: "#here" },
    known: { $ref: "https://ids.example/known" },
    own: { $ref: "spec#/definitions/Known" },
  });
  const { fields, warnings } = await readSchema(t, schema, schemas);
  for (const path of ["tree.local.a", "anchored.b", "known.c", "own.c"]) assert.ok(fields[path], path);
  assert.deepEqual(warnings, ["Response 200: tree.self re-enters Tree."]);
});

test("variants are marked, with the value that selects each", async (t) => {
  const child = (properties) => ({ allOf: [ref("Pet"), object(properties)] });
  const Pet = object({ kind: string }, { required: ["kind"], discriminator: { propertyName: "kind" } });
  const { fields, response, typescript } = await readSchema(t, ref("Pet"), {
    Pet,
    Cat: child({ lives: string }),
    Dog: child({ trick: string }),
  });
  assert.deepEqual(
    Object.values(fields).map(({ path, variant }) => [path, variant]),
    [
      ["kind", undefined],
      ["lives", "Cat"],
      ["trick", "Dog"],
    ],
  );
  assert.deepEqual(
    response.schemaTree.variants.map(({ discriminatorValue }) => discriminatorValue),
    ["Cat", "Dog"],
  );
  await assertCompiles(t, [
    `${typescript}export const cat: Pet = { kind: "Cat", lives: "9" };\n// @ts-expect-error\nexport const cow: Pet = { kind: "Cow" };\n`,
  ]);
});

test("OpenAPI 3.2 methods and streams, and media types with JSON first", async (t) => {
  const content = {
    "text/xml": { schema: string },
    "text/json": { schema: ref("A") },
    "application/json": { schema: ref("A") },
    "application/jsonl": { itemSchema: ref("B") },
  };
  const operation = { responses: { default: { description: "Else" }, 206: { description: "Part", content } } };
  const document = openapi(
    { "/x": { query: operation, additionalOperations: { PURGE: operation } } },
    { A: object({ a: string }), B: object({ b: string }) },
    { openapi: "3.2.0" },
  );
  const { operation: found, response } = await read(t, document, "/x", "purge");
  assert.deepEqual(
    found.responses.map(({ mediaTypes, stream }) => [mediaTypes, stream]),
    [
      [["application/json", "text/json"], undefined],
      [["application/jsonl"], true],
      [["text/xml"], undefined],
      [undefined, undefined],
    ],
  );
  assert.deepEqual(
    [found.method, response.schemaName, (await read(t, document, "/x", "query")).operation.method],
    ["PURGE", "A", "QUERY"],
  );
});

test("a malformed part is a warning, and spoils nothing else", async (t) => {
  const get = {
    parameters: [null, { in: "query" }, { $ref: "#/gone" }, { name: "ok", in: "query", schema: string }],
    security: [{ undefinedScheme: [] }],
    responses: { 200: "fine", 201: { description: "Made" } },
  };
  const { operation, warnings } = await read(t, openapi({ "/x/{id}": { get } }), "/x/{id}");
  assert.deepEqual(
    [operation.parameters.map(({ name }) => name), operation.responses.map(({ statusCode }) => statusCode)],
    [["ok"], ["200", "201"]],
  );
  assert.equal(warnings.length, 6);
});

test("an operation's header replaces its path's in any letter case", async (t) => {
  const header = (name) => [{ name, in: "header", schema: string }];
  const { operation } = await read(
    t,
    openapi({ "/x": { parameters: header("X-Id"), get: { parameters: header("x-id") } } }),
  );
  assert.deepEqual(
    operation.parameters.map(({ name }) => name),
    ["x-id"],
  );
});

test("TypeScript says how each parameter is sent, and keeps every digit", async (t) => {
  const list = { type: "array", items: string };
  const parameters = [
    { name: "a", in: "query", schema: list },
    { name: "b", in: "query", explode: false, schema: list },
    { name: "c", in: "query", content: { "application/json": { schema: list } } },
    { name: "d", in: "header", required: true, schema: { type: "integer", format: "int64", default: "LONG" } },
  ];
  const { typescript, operation } = await read(
    t,
    JSON.stringify(openapi({ "/x": { get: { parameters } } })).replace('"LONG"', "9007199254740993"),
  );
  assert.match(
    typescript,
    /a\?: string\[\] \/\/ repeat the name.*\n\tb\?: string\[\] \/\/ comma-separated\n\tc\?: string\[\] \/\/ as application\/json/,
  );
  assert.match(typescript, /d: int64 \/\/ default 9007199254740993\n[^]*JS rounds/);
  assert.equal(operation.parameters[3].defaultValue, "9007199254740993");
});

test("code holds no host, so the source names the servers", async (t) => {
  const servers = [{ url: "https://api.example/v1" }];
  const docsUrl = await hosted(t, openapi({ "/x": { get: returning(string) } }, {}, { servers }));
  const { data, source } = await service.getByPath({ docsUrl, path: "/x", format: "typescript" });
  assert.match(data.typescript, /^\/\/ GET \/v1\/x\n/);
  assert.deepEqual(source.apiOrigins, ["https://api.example"]);
});

test("TypeScript compiles whatever the names, words and cycles", async (t) => {
  const words = "*/ export const leaked = 1; /*\n\u2028export const leaked = 2;\u001b[2J";
  const schemas = {
    Blob: object(
      {
        "a-b": { ...string, description: words },
        1: { ...string, format: "binary" },
        'q"\n': { enum: [words, 1], "x-enum-descriptions": [words, "@ts-expect-error"] },
      },
      { description: "@ts-expect-error" },
    ),
    Response200: { oneOf: [ref("Either"), { ...string, description: words }] },
    Either: { anyOf: [ref("Response200"), { type: "array", items: ref("Either") }] },
    Json: { additionalProperties: ref("Json") },
    Open: object(
      { n: { type: "number" }, grown: { allOf: [ref("Open"), object({ more: string })] } },
      { additionalProperties: string },
    ),
    Grid: { type: "array", items: { type: ["array", "null"], items: { $ref: "#/components/schemas/Grid/items" } } },
  };
  const schema = object(Object.fromEntries(Object.keys(schemas).map((name) => [name, ref(name)])));
  const { typescript } = await read(
    t,
    openapi({ "/x": { get: returning(schema, { summary: words, operationId: words }) } }, schemas),
  );
  assert.ok(!typescript.includes("\u001b") && !typescript.includes("\u2028"));
  await assertCompiles(t, [`${typescript}export const leaked = 0;\n`]);
});

test("a subtype and a header's model are used, but a sibling is not", async (t) => {
  const child = (field) => ({ allOf: [ref("Pet"), object({ [field]: string })] });
  const Pet = object({ kind: string }, { discriminator: { propertyName: "kind" } });
  const counted = { responses: { 200: { headers: { "X-Quota": { schema: ref("Quota") } } } } };
  const paths = {
    "/any": { get: returning(ref("Pet")) },
    "/cat": { get: returning(ref("Cat")) },
    "/quota": { get: counted },
  };
  const docsUrl = await hosted(t, openapi(paths, { Pet, Cat: child("lives"), Dog: child("trick"), Quota: string }));
  const users = async (name) => (await service.getModel({ docsUrl, name })).data.usedBy.map(({ path }) => path);
  assert.deepEqual(await Promise.all(["Pet", "Dog", "Quota"].map(users)), [["/any", "/cat"], ["/any"], ["/quota"]]);
  const { items } = (await service.search({ docsUrl, keyword: "trick" })).data;
  assert.deepEqual(
    items.map(({ path, matchedFieldPath }) => [path, matchedFieldPath]),
    [["/any", "trick"]],
  );
});

test("a name in the TypeScript leads to the same model everywhere", async (t) => {
  const schemas = { "com.a.User": object({ a: string }), User: object({ plain: string }) };
  const docsUrl = await hosted(t, openapi({ "/x": { get: returning(ref("com.a.User")) } }, schemas));
  const { typescript } = (await service.getByPath({ docsUrl, path: "/x", format: "typescript" })).data;
  const [, name] = /Response200 = (\w+)/.exec(typescript);
  assert.deepEqual([name, (await service.getModel({ docsUrl, name })).data.name], ["A_User", "com.a.User"]);
});

test("webhooks and callbacks are listed as what the server sends", async (t) => {
  const post = { summary: "Tell of it", requestBody: { content: { "application/json": { schema: string } } } };
  const paths = {
    "/jobs": { post: returning(string, { callbacks: { finished: { "{$request.body#/url}": { post } } } }) },
  };
  const docsUrl = await hosted(t, openapi(paths, {}, { webhooks: { opened: { post } } }));
  const { items } = (await service.getCategory({ docsUrl, category: "webhooks" })).data;
  assert.deepEqual(
    items.map(({ path, sentByServer }) => [path, sentByServer]),
    [
      ["finished", "callback"],
      ["opened", "webhook"],
    ],
  );
  assert.equal((await service.getByPath({ docsUrl, path: "finished" })).data.operation.callbackOf, "POST /jobs");
  assert.equal((await service.load(docsUrl)).document.operations.length, 1);
});

test("a file in the query, or a form field that lost its type, is called an upload", async (t) => {
  const parameters = [
    { name: "a", in: "query", type: "file" },
    { name: "b", in: "formData", type: "ref" },
  ];
  const post = { consumes: ["multipart/form-data"], parameters, responses: { 200: {} } };
  const { warnings, typescript } = await read(t, { swagger: "2.0", paths: { "/x": { post } } });
  assert.equal(warnings.filter((warning) => warning.includes("most likely an upload")).length, 2);
  assert.match(typescript, /a\?: Blob \/\/ most likely an upload[^]*b\?: Blob \/\/ most likely an upload/);
});

test("an operation that declares no response is partial", async (t) => {
  assert.deepEqual((await read(t, openapi({ "/x": { get: {} } }))).warnings, ["The operation declares no response."]);
});

test("alternatives that differ only in their scopes are said once, and do not crowd out the JSON form", async (t) => {
  const flow = (grant) => ({ type: "oauth2", flows: { [grant]: { tokenUrl: `/${grant}`, scopes: {} } } });
  const securitySchemes = {
    a: flow("password"),
    b: flow("clientCredentials"),
    key: { type: "apiKey", in: "query", name: "k" },
  };
  const document = (security) =>
    openapi({ "/x": { get: returning(string, { security }) } }, {}, { components: { securitySchemes } });
  const few = await read(t, document([{ a: ["read"] }, { key: [] }, { a: ["write", "admin"] }, { a: [] }]));
  const password = "header Authorization: Bearer … (oauth2; password flow: token from /password)";
  assert.ok(
    few.typescript.includes(`Auth: ${password} with the scopes (read) or (write admin), or query k, or ${password}\n`),
    few.typescript,
  );

  securitySchemes.a.description = "x".repeat(1000);
  const many = document(Array.from({ length: 60 }, (_, index) => ({ a: [`s${index}`], b: [`s${index}`] })));
  const { data, completeness } = await (
    await connect(t)
  ).succeed("get_api_by_path", { docsUrl: await hosted(t, many), path: "/x" });
  assert.deepEqual([completeness, data.operation.security], ["partial", undefined]);
  assert.equal(data.typescript.match(/token from/g).length, 2);
  assert.match(data.typescript, /\(s0\) or \(s1\) .* or \(s59\)/);
});
