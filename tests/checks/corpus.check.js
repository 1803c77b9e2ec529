// Every operation of every real document, through JavaScript and over MCP.
import assert from "node:assert/strict";
import { test } from "node:test";
import { ApiDocsService } from "swagger-docs-mcp";
import { assertCompiles, connect } from "../support/product.js";
import { parseCorpus, readCorpus, serveCorpus, wholeDocuments } from "../support/shared.js";
import { site } from "../support/site.js";
import { rawSlice } from "../support/slice.js";

const CAP = 40_000;

function namesIn({ parameters, responses }) {
  const holders = [...parameters, ...responses.flatMap((response) => response.headers ?? [])];
  const fields = [...holders.map((holder) => holder.schema), ...responses].flatMap(
    (analysis) => analysis?.flatFields ?? [],
  );
  return new Set(
    [...holders, ...fields].map(({ name }) => name).filter((name) => !/^(\{\*\}|\[\d*\]|\(\))$/.test(name)),
  );
}

for (const { file, count } of wholeDocuments()) {
  test(file, async (t) => {
    const raw = parseCorpus(file);
    const { origin } = await site(t, { "/original": readCorpus(file), "/json": JSON.stringify(raw) });
    const { document } = await new ApiDocsService().load(`${origin}/original`);
    assert.equal(document.operations.length, count);

    // The largest YAML would take most of the run if it were parsed again for every call.
    const docsUrl = `${origin}/${file.startsWith("openai") ? "json" : "original"}`;
    const { succeed, pages } = await connect(t);
    const sources = [];
    for (const { path, method } of [...document.operations, ...(document.webhooks ?? [])]) {
      const label = `${method} ${path}`;
      const [json, typescript] = await Promise.all([
        succeed("get_api_by_path", { docsUrl, path, method }),
        pages("get_api_by_path", { docsUrl, path, method }),
      ]);
      for (const reply of [json, ...typescript])
        assert.ok(reply.bytes <= CAP && Buffer.byteLength(reply.text) <= CAP, label);
      assert.doesNotMatch(json.warnings.join(), /fit in one reply\.$/, label);
      const code = typescript.map(({ data }) => data.typescript).join("");
      for (const name of namesIn(document.getOperation(path, method)))
        assert.ok(code.includes(name), `${label} lacks ${name}`);
      sources.push(code);
    }
    await assertCompiles(t, sources);
  });
}

test("a split document says which paths are missing, and to bundle it", async (t) => {
  const [{ origin, urls }, { succeed, fail }] = [await serveCorpus(t), await connect(t)];
  const docsUrl = `${origin}/cafe-split/cafe-split.v32.yaml`;
  assert.match((await succeed("list_api_categories", { docsUrl })).warnings[0], /bundle.*\/menu, .*\/orders/);
  assert.match(
    (await fail("get_api_by_path", { docsUrl, path: "/menu" }, "PATH_NOT_FOUND")).error.message,
    /\/menu.*bundle/,
  );
  assert.equal(new Set(urls()).size, 1);
});

test("the pages of a Kubernetes Deployment reach every model", async (t) => {
  const [{ origin }, { pages }] = [await serveCorpus(t), await connect(t)];
  const [path, raw] = [
    "/apis/apps/v1/namespaces/{namespace}/deployments/{name}",
    JSON.parse(readCorpus("kubernetes.v2.json")),
  ];
  const replies = await pages("get_api_by_path", { docsUrl: `${origin}/kubernetes.v2.json`, path, method: "GET" });
  const code = replies.map(({ data }) => data.typescript).join("");
  const models = new Set(
    [...rawSlice(raw, path, "GET").matchAll(/#\/definitions\/[\w.-]*\.(\w+)"/g)].map(([, name]) => name),
  );
  assert.ok(models.size > 80);
  for (const name of models) assert.match(code, new RegExp(`^type (\\w+_)?${name}(Model)? `, "m"));
});

test("a document's own examples are assignable to our types", async (t) => {
  const [{ origin }, service, sources] = [await serveCorpus(t), new ApiDocsService(), []];
  const raw = JSON.parse(readCorpus("prefect.v31.json"));
  const cafe = parseCorpus("cafe.v32.yaml");
  for (const [file, document] of [
    ["prefect.v31.json", raw],
    ["cafe.v32.yaml", cafe],
  ]) {
    for (const [name, model] of Object.entries(document.components.schemas)) {
      const examples = Object.entries(model.properties ?? {}).flatMap(([key, field]) =>
        [field.example, field.default].filter((value) => value != null).map((value) => [key, value]),
      );
      if (examples.length === 0) continue;
      const { typescript } = (await service.getModel({ docsUrl: `${origin}/${file}`, name, format: "typescript" }))
        .data;
      const [, type] = /^type (\S+)/m.exec(typescript);
      sources.push(
        `${typescript}export const sample: Partial<${type}> = ${JSON.stringify(Object.fromEntries(examples))};\n`,
      );
    }
  }
  assert.ok(sources.length > 50);
  await assertCompiles(t, sources);
});
