// `compare_api_docs`, `diff`, and saved documents.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { ApiDocsService } from "swagger-docs-mcp";
import { dense } from "./support/dense.js";
import { CHANGES, REWRITES } from "./support/edits.js";
import { cli, connect, scratch } from "./support/product.js";
import { hosted, object, openapi, pets, ref, returning, string } from "./support/site.js";
import { seeded } from "./support/values.js";

const service = new ApiDocsService();
const compare = async (t, before, after, rest) =>
  service.compare({ baseline: await hosted(t, before), docsUrl: await hosted(t, after), ...rest });
const lines = ({ data }) => data.items.map(({ level, message }) => `${level}: ${message}`);

function saved(t, name, content) {
  const file = join(scratch(t), name);
  writeFileSync(file, typeof content === "string" ? content : JSON.stringify(content));
  return file;
}

test("each known change is one item, and a rewrite is none", async (t) => {
  for (const [name, change] of Object.entries(CHANGES)) {
    const changed = JSON.parse(JSON.stringify(pets()));
    const [level, words] = change(changed, seeded(name.length)) ?? [];
    if (!level) continue;
    const found = lines(await compare(t, pets(), changed));
    assert.ok(found.length === 1 && found[0].startsWith(level) && found[0].includes(words), `${name}: ${found}`);
  }
  for (const rewrite of Object.values(REWRITES))
    assert.deepEqual(lines(await compare(t, pets(), rewrite(pets()) ?? pets())), []);
});

test("the level depends on the way that the data travels", async (t) => {
  const sending = (schema) =>
    openapi({ "/a": { post: { requestBody: { content: { "application/json": { schema } } } } } });
  const answering = (schema) => openapi({ "/a": { get: returning(schema) } });
  const field = (schema, rest) => object({ a: schema }, rest);
  for (const [before, after, inRequest, inResponse] of [
    [field({ enum: [1] }), field({ enum: [1, 2] }), "safe", "risky"],
    [field({ enum: [1, 2] }), field({ enum: [1] }), "breaking", "safe"],
    [field(string), field(string, { required: ["a"] }), "breaking", "safe"],
    [field(string), field({ type: ["string", "null"] }), "safe", "breaking"],
    [field(string), field({ ...string, maxLength: 3 }), "breaking", "safe"],
    [object({ a: string, b: string }), field(string), "risky", "breaking"],
    [{ oneOf: [string, field(string)] }, { oneOf: [field(string), { type: "integer" }, string] }, "safe", "risky"],
  ]) {
    for (const [document, level] of [
      [sending, inRequest],
      [answering, inResponse],
    ]) {
      const { data } = await compare(t, document(before), document(after));
      assert.deepEqual(
        data.items.map((item) => item.level),
        [level],
        JSON.stringify([after, data.items]),
      );
    }
  }
});

test("of parameters that share a name, only the one in effect is compared", async (t) => {
  const token = { name: "token", in: "header", schema: string };
  const required = { ...token, name: "Token", required: true };
  const page = { name: "page", in: "query", schema: string };
  const id = { name: "id", in: "path", schema: string };
  const numericId = { ...id, schema: { type: "integer" } };
  const document = ({ inherited, own }) =>
    openapi({ "/a/{id}": { parameters: inherited, get: returning(string, { parameters: own }) } });
  const found = async (before, after) => lines(await compare(t, document(before), document(after)));

  const nowRequired = await found({ own: [token] }, { own: [required] });
  assert.match(nowRequired.join("\n"), /^breaking: [^\n]*token[^\n]* is now required[^\n]*$/);
  assert.deepEqual(await found({ own: [token] }, { own: [token, required] }), nowRequired);
  assert.deepEqual(await found({ inherited: [token] }, { inherited: [token], own: [required] }), nowRequired);
  const pageAdded = await found({ own: [] }, { own: [page] });
  assert.deepEqual(await found({ own: [required, token] }, { own: [page, token] }), pageAdded);
  const retyped = await found({ inherited: [id] }, { inherited: [id], own: [numericId] });
  assert.match(retyped.join("\n"), /^breaking: .*path\.id.*integer/);
});

test("a change to a generic wrapper is one item for all its instances", async (t) => {
  const names = Array.from({ length: 150 }, (_, index) => `Thing${index}`);
  const document = (message) =>
    openapi(
      Object.fromEntries(names.map((name) => [`/${name}`, { get: returning(ref(`Result${name}`)) }])),
      Object.fromEntries(
        names.flatMap((name) => [
          [name, object({ [name]: string })],
          [`Result${name}`, object({ [message]: string, data: ref(name) })],
        ]),
      ),
    );
  const { data } = await compare(t, document("msg"), document("message"));
  assert.deepEqual(data.counts, { breaking: 1, risky: 0, safe: 0 });
  const [{ model, field, operationCount, operations, message }] = data.items;
  assert.deepEqual([model, field, operationCount, operations.length], ["Result", "msg", 150, 3]);
  assert.match(message, /probably message/);
});

test("what cannot be read is a warning, or an error that says which side", async (t) => {
  const broken = pets();
  delete broken.components.schemas.Pet;
  for (const before of [pets(), broken]) {
    const result = await compare(t, before, broken);
    assert.deepEqual([lines(result), result.completeness], [[], "partial"]);
    assert.match(result.warnings.join(), /Pet is not in the document/);
  }
  await assert.rejects(compare(t, { not: "an API" }, pets()), /The baseline/);
  await assert.rejects(compare(t, pets(), { not: "an API" }), /The current docs/);
});

test("a part that cannot be read hides only the changes that it could explain", async (t) => {
  const elsewhere = (name) => ({ $ref: `common.json#/${name}` });
  const page = { name: "page", in: "query", required: true, schema: string };
  const document = (parameters, answer) => openapi({ "/a": { get: { parameters, ...returning(answer) } } });
  const extending = (base, fields) => ({ allOf: [elsewhere(base), object(fields)] });
  const found = async (before, after) => {
    const result = await compare(t, before, after);
    assert.match(result.warnings.join(), /common\.json/);
    return lines(result);
  };

  assert.deepEqual(await found(document([elsewhere("v")], string), document([elsewhere("v"), page], string)), [
    "breaking: query.page was added (required string)",
  ]);
  assert.deepEqual(await found(document([page], string), document([elsewhere("page")], undefined)), [
    "breaking: response.200 no longer has a body",
  ]);
  const before = document([], extending("Base", { a: string, b: string }));
  assert.deepEqual(await found(before, document([], extending("Base", { a: string }))), [
    "breaking: response.200.b was removed",
  ]);
  assert.deepEqual(await found(before, document([], extending("BaseWithB", { a: string }))), []);
});

test("fields beside variants are compared, though only one version has any", async (t) => {
  const models = {
    Pet: object({ kind: string, name: string }, { discriminator: { propertyName: "kind" } }),
    Cat: { allOf: [ref("Pet"), object({ lives: string })] },
    Dog: { allOf: [ref("Pet"), object({ breed: string })] },
  };
  const found = async (...answers) =>
    lines(await compare(t, ...answers.map((answer) => openapi({ "/a": { get: returning(answer) } }, models))));
  const either = { oneOf: [object({ a: string }), object({ b: string })] };
  assert.deepEqual(await found(object({ id: string }, either), either), ["breaking: response.200.id was removed"]);
  assert.deepEqual(await found(either, object({ id: string }, either)), ["safe: response.200.id was added (string)"]);
  const pet = { oneOf: [ref("Cat"), ref("Dog")] };
  assert.deepEqual(await found(ref("Pet"), pet), []);
  const named = { ...pet, required: ["name"] };
  assert.deepEqual(await found(named, pet), ["breaking: response.200.name is now optional"]);
  assert.deepEqual(await found(pet, named), ["safe: response.200.name is now required"]);
});

test("the media type of a form's part is compared, and its default is no change", async (t) => {
  const schema = object({ meta: object({ a: string }), file: { type: "string", format: "binary" }, untyped: {} });
  const document = (types) => {
    const encoding = Object.fromEntries(Object.entries(types).map(([name, contentType]) => [name, { contentType }]));
    return openapi({ "/a": { post: { requestBody: { content: { "multipart/form-data": { schema, encoding } } } } } });
  };
  const found = async (before, after) => lines(await compare(t, document(before), document(after)));
  assert.deepEqual(await found({}, { meta: "application/json", file: "application/octet-stream" }), []);
  assert.deepEqual(await found({}, { untyped: "application/json" }), []);
  assert.deepEqual(await found({}, { meta: "application/xml" }), [
    "breaking: body.meta changed media type from application/json to application/xml",
  ]);
  assert.deepEqual(await found({ file: "image/png, image/gif" }, { file: "image/png" }), [
    "breaking: body.file no longer has media type image/gif",
  ]);
  assert.deepEqual(await found({ file: "image/png" }, {}), ["safe: body.file now has media type */*"]);
});

test("a variant that allows no value is not a change", async (t) => {
  const document = (description) =>
    openapi({ "/a": { get: returning({ description, type: "string", oneOf: [{ type: "array" }, string] }) } });
  const { data } = await compare(t, document("Old"), document("New"));
  assert.equal(data.items.length, 1, JSON.stringify(data.items));
  assert.match(data.items[0].message, /description/);
});

test("a change deep in a tangle is found once", async (t) => {
  for (const [shape, count] of [
    ["jpa", 60],
    ["ring", 2000],
    ["diamond", 2000],
    ["allof", 100],
  ]) {
    const changed = dense(shape, count, 3);
    const last = changed.components.schemas[`Model${count - 1}`];
    (last.properties ?? last.allOf[1].properties).fresh = string;
    assert.equal(lines(await compare(t, dense(shape, count), changed)).length, 1, shape);
  }
});

test("diff reads like release notes, and fails only when it is asked to", async (t) => {
  const next = pets();
  delete next.paths["/health"];
  const files = [saved(t, "old.json", pets()), saved(t, "new.json", next)];
  const { code, stdout } = await cli(["diff", ...files]);
  assert.equal(code, 0);
  assert.match(stdout, /\n1 breaking, 0 risky, 0 safe\nbreaking: GET \/health was removed\n/);
  assert.equal((await cli(["diff", ...files, "--fail-on", "risky"])).code, 1);
  assert.equal((await cli(["diff", ...files, "--fail-on", "risky", "--category", "Pet Store"])).code, 0);
  assert.equal((await cli(["diff", ...files.toReversed(), "--fail-on", "breaking"])).code, 0);
});

test("a saved document is read over stdio alone, and only if the allow-list lets it", async (t) => {
  const docsUrl = await hosted(t, pets());
  const baseline = saved(t, "old.json", pets());
  const { succeed } = await connect(t);
  for (const address of [baseline, pathToFileURL(baseline).href]) {
    const { data } = await succeed("compare_api_docs", { docsUrl, baseline: address, format: "text" });
    assert.match(data.text, /No changes/);
    await assert.rejects(service.compare({ docsUrl, baseline: address }), { code: "INVALID_URL" });
  }
  const { origin } = new URL(docsUrl);
  const listing = (origins) => connect(t, { SWAGGER_DOCS_ALLOWED_ORIGINS: origins });
  await (await listing(origin)).fail("compare_api_docs", { docsUrl, baseline }, "ORIGIN_NOT_ALLOWED");
  await (await listing(`${origin},file://`)).succeed("compare_api_docs", { docsUrl, baseline });
});

test("a file that is no API document reveals nothing of itself", async (t) => {
  const { call } = await connect(t);
  const docsUrl = await hosted(t, pets());
  for (const [name, content] of [
    ["a.json", { hunter2: "hunter2" }],
    ["a.json", '{"key": hunter2}'],
    ["a.json", { openapi: "hunter2" }],
    ["a.json", [{ name: "hunter2", url: docsUrl }]],
    ["a.json", `<html><script>SwaggerUIBundle({url: "/hunter2"})</script>`],
    ["a.yaml", "key: *hunter2"],
    ["a.yaml", "key: !hunter2 [\n\thunter2: }"],
    ["a.env", { ...pets("hunter2") }],
  ]) {
    const result = await call("inspect_api_docs", { docsUrl: saved(t, name, content) });
    assert.ok(result.isError);
    assert.doesNotMatch(JSON.stringify(result), /hunter2/);
  }
});
