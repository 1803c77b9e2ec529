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
