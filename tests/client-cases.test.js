// Awkward operations, each called through a generated client. And the property that `check` accepts what a client sends.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import yaml from "js-yaml";
import { check, generate } from "swagger-docs-mcp";
import { STRICT, loadClients } from "./support/clients.js";
import { ROOT, scratch, tsc } from "./support/product.js";
import { writeFiles } from "./support/project.js";
import { hosted, object, openapi, site, string } from "./support/site.js";
import { seeded } from "./support/values.js";

const CASES = yaml.load(readFileSync(join(ROOT, "tests/fixtures/clients.yaml"), "utf8"));

test("each call compiles, sends what it should, and resolves to what came back", async (t) => {
  const compilerOptions = { ...STRICT, module: "nodenext" };
  const root = writeFiles(scratch(t), { "package.json": { type: "module" }, "tsconfig.json": { compilerOptions } });
  const runnable = [];
  for (const one of CASES) {
    const document = one.document.swagger ? one.document : { openapi: "3.1.0", ...one.document };
    const { operations, warnings } = await generate({ docsUrl: await hosted(t, document), out: join(root, one.name) });
    if (one.rare && warnings.some((warning) => warning.includes(one.operation))) continue;
    if (one.neverWarns) assert.deepEqual(warnings, []);
    const called = operations.find(({ method, path }) =>
      `${method} ${path}`.startsWith(one.operation.replace("*", "")),
    );
    const code = `import * as api from "./${one.name}/index.js";
      export const call = (baseUrl: string) => (api.configure({ baseUrl }), api.${called.function}(${one.input ?? ""}));`;
    writeFiles(root, { [`${one.name}.ts`]: code });
    runnable.push(one);
  }
  const { code, stdout } = await tsc(["-p", "."], root);
  assert.equal(code, 0, stdout);
  for (const { name, reply = { status: 204 }, sends = [], neverSends = [], resolves } of runnable) {
    let heard;
    const { origin } = await site(t, {
      async "*"(request, response) {
        const headers = Object.entries(request.headers).map((header) => header.join(": "));
        heard = [`${request.method} ${request.url}`, ...headers, "", await buffer(request)].join("\n");
        response.writeHead(reply.status, reply.headers).end(reply.body);
      },
    });
    const result = await (await import(pathToFileURL(join(root, `${name}.js`)))).call(origin);
    for (const text of sends) assert.ok(heard.includes(text), `${name}: ${heard}`);
    for (const text of neverSends) assert.ok(!heard.includes(text), `${name}: ${heard}`);
    if (resolves !== undefined)
      assert.deepEqual(result instanceof Blob ? { $blob: await result.text() } : result, resolves, name);
  }
});

test("any value that a schema allows is ok to check, as a client writes it", async (t) => {
  const random = seeded(25);
  const text = () => random.pick(["a", "张 三", "a+b&c=d", "50%", "x/y?z#", "[1]", '"q"', "null", "1"]);
  const whole = () => random.pick([0, -7, 42]);
  const some = (one) => () => Array.from({ length: random.pick([1, 2, 3]) }, one);
  const integer = { type: "integer" };
  const scalars = [
    [string, text],
    [integer, whole],
    [{ type: "boolean" }, () => random.chance(50)],
    [{ enum: ["x y", "z"] }, () => random.pick(["x y", "z"])],
  ];
  const lists = [
    [{ type: "array", items: integer }, some(whole)],
    [{ type: "array", items: { enum: ["x", "y"] } }, some(() => random.pick(["x", "y"]))],
  ];
  const objects = [[object({ n: integer, s: string }, { required: ["n"] }), () => ({ n: whole(), s: text() })]];
  const all = [...scalars, ...lists, ...objects];
  const parameter = (where, rest) => (schema) => [
    { parameters: [{ name: "v", in: where, required: true, schema, ...rest }] },
    where,
  ];
  const body = (type) => (schema) => [
    { requestBody: { required: true, content: { [type]: { schema: object({ v: schema }, { required: ["v"] }) } } } },
    "body",
  ];
  const places = [
    ...["simple", "label", "matrix"].flatMap((style) =>
      [true, false].map((explode) => [parameter("path", { style, explode }), all]),
    ),
    [parameter("query"), [...scalars, ...lists]],
    [parameter("query", { explode: false }), all],
    ...["spaceDelimited", "pipeDelimited"].map((style) => [parameter("query", { style }), lists]),
    [parameter("query", { style: "deepObject" }), objects],
    ...["application/json", "application/x-www-form-urlencoded", "multipart/form-data"].map((type) => [
      body(type),
      all,
    ]),
  ];
  const cases = places.flatMap(([place, kinds]) => kinds.map(([schema, value]) => [...place(schema), value]));
  const path = (where, index) => `/c${index}${where === "path" ? "/{v}" : ""}`;
  const docsUrl = await hosted(
    t,
    openapi(Object.fromEntries(cases.map(([post, where], index) => [path(where, index), { post }]))),
  );
  const calls = [];
  const { origin } = await site(t, {
    async "*"(request, response) {
      const options = { method: "POST", headers: request.headers, body: String(await buffer(request)) };
      calls.push(`fetch(${JSON.stringify(request.url)}, ${JSON.stringify(options)})`);
      response.writeHead(204).end();
    },
  });
  for (const client of Object.values(await loadClients(t, docsUrl, origin))) {
    for (const [index, [, where, value]] of cases.entries()) {
      for (let round = 0; round < 4; round++)
        await client[`postC${index}${where === "path" ? "ByV" : ""}`]({ [where]: { v: value() } });
    }
  }
  const { counts, items } = (await check({ docsUrl, calls })).data;
  assert.deepEqual(
    items.filter(({ verdict }) => verdict !== "ok"),
    [],
  );
  assert.equal(counts.ok, calls.length);
});
