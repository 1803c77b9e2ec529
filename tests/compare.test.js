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
import { shop } from "./support/shop.js";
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
  const rewritten = new Set();
  for (const [name, rewrite] of Object.entries(REWRITES)) {
    for (const original of [pets, shop]) {
      const other = rewrite(original());
      if (!other || JSON.stringify(other) === JSON.stringify(original())) continue;
      rewritten.add(name);
      assert.deepEqual(lines(await compare(t, original(), other)), [], name);
    }
  }
  assert.deepEqual([...rewritten], Object.keys(REWRITES));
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
  const { data } = await compare(t, document("msg"), document("msgText"));
  assert.deepEqual(data.counts, { breaking: 1, risky: 0, safe: 0 });
  const [{ model, field, operationCount, operations, message }] = data.items;
  assert.deepEqual([model, field, operationCount, operations.length], ["Result", "msg", 150, 3]);
  assert.match(message, /probably msgText/);
});

test("what cannot be read is a warning, or an error that says which side", async (t) => {
  const broken = pets();
  delete broken.components.schemas.Pet;
  for (const before of [pets(), broken]) {
    const result = await compare(t, before, broken);
    assert.deepEqual([result.data.counts.risky > 0, result.completeness], [before !== broken, "partial"]);
    assert.match(result.warnings.join(), /Pet is not in the document/);
  }
  await assert.rejects(compare(t, { not: "an API" }, pets()), /The baseline/);
  await assert.rejects(compare(t, pets(), { not: "an API" }), /The current docs/);
});

test("a generator's marks in only one version are no change", async (t) => {
  const document = (operationId) =>
    openapi({
      "/a": { post: { operationId, parameters: [{ name: "map", in: "query", schema: { type: "object" } }] } },
    });
  assert.deepEqual(lines(await compare(t, document("add"), document("addUsingPOST"))), []);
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
