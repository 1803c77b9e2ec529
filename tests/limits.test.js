// No document, however tangled, makes a reply large, and the pages always reach everything.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { ApiDocsService } from "swagger-docs-mcp";
import { dense } from "./support/dense.js";
import { LINUX_ONLY, connect, megabytes, scratch } from "./support/product.js";
import { writeFiles } from "./support/project.js";
import { hosted, object, openapi, ref, returning, string } from "./support/site.js";

const many = (count, make) => Object.fromEntries(Array.from({ length: count }, (_, index) => make(index)));
const assertWithin = ({ bytes, text }, cap = 40_000) =>
  assert.ok(bytes <= cap && Buffer.byteLength(text) <= cap, `${bytes} bytes`);

for (const [shape, count, nearest] of [
  ["jpa", 200, "model1List[]"],
  ["ring", 5000, "next2"],
  ["diamond", 5000, "right"],
  ["allof", 5000, "field4999"],
]) {
  test(`${count} models linked as ${shape}`, async (t) => {
    const query = { docsUrl: await hosted(t, dense(shape, count)), path: "/root" };
    const { succeed, pid } = await connect(t);
    const reply = await succeed("get_api_by_path", query);
    assertWithin(reply);
    assert.ok(reply.data.response.flatFields.some(({ path }) => path === nearest));
    assert.deepEqual([reply.completeness, reply.data.pagination.page], ["partial", 1]);
    assertWithin(await succeed("get_api_model", { docsUrl: query.docsUrl, name: "Model1" }));
    if (process.platform === "linux") assert.ok(megabytes(pid, "VmHWM") < 100);

    const { flatFields } = (await new ApiDocsService().getByPath(query)).data.response;
    const firstLevel = flatFields.filter(({ path }) => !path.includes("."));
    assert.equal(firstLevel.length, { jpa: 201, ring: 4, diamond: 4, allof: 5000 }[shape]);
    assert.ok(flatFields.length <= Math.max(2000, firstLevel.length));
  });
}

test("the pages, joined, are the whole, at any cap", async (t) => {
  const schema = object({
    ...many(1500, (index) => [`field${index}`, { ...string, description: `"字段" ${index}` }]),
    long: { enum: Array.from({ length: 9000 }, (_, index) => `值${index}`) },
  });
  const parameters = Array.from({ length: 600 }, (_, index) => ({ name: `p${index}`, in: "query", schema: string }));
  const query = { docsUrl: await hosted(t, openapi({ "/x": { get: returning(schema, { parameters }) } })), path: "/x" };
  const whole = (await new ApiDocsService().getByPath({ ...query, format: "typescript" })).data.typescript;
  for (const cap of [40_000, 6000]) {
    const { succeed, fail, pages } = await connect(t, { SWAGGER_DOCS_MAX_REPLY_BYTES: String(cap) });
    const replies = await pages("get_api_by_path", query);
    replies.forEach((reply) => assertWithin(reply, cap));
    assert.equal(replies.map(({ data }) => data.typescript).join(""), whole);
    const json = await succeed("get_api_by_path", { ...query, page: 2 });
    assertWithin(json, cap);
    assert.equal(json.data.typescript, replies[1].data.typescript);
    await fail("get_api_by_path", { ...query, page: replies.length + 1 }, "INVALID_CLI_ARGUMENT");
  }
});

test("a list keeps its items, and shrinks them to fit", async (t) => {
  const operation = (index) =>
    returning(ref(`M${index}`), { tags: ["all"], summary: "查询".repeat(60), description: "说明".repeat(500) });
  const document = openapi(
    many(100, (index) => [`/p${index}`, { get: operation(index) }]),
    many(100, (index) => [`M${index}`, object({ name: string })]),
  );
  const [docsUrl, { succeed }] = [await hosted(t, document), await connect(t)];
  for (const [tool, rest] of [
    ["get_api_category", { category: "all" }],
    ["get_api_category", { category: "all", detailLevel: "full" }],
    ["get_api_category", { category: "all", format: "typescript" }],
    ["search_apis", { keyword: "查询" }],
  ]) {
    const reply = await succeed(tool, { docsUrl, pageSize: 100, ...rest });
    assertWithin(reply);
    assert.equal(reply.data.items?.length ?? reply.data.typescript.match(/GET \/p/g).length, 100);
    assert.match(reply.warnings.join(), /get_api_by_path/);
  }
  assert.match(
    (await succeed("get_api_category", { docsUrl, category: "all", pageSize: 1 })).data.items[0].description,
    /^.{200}…$/,
  );
});

test("inheritance that multiplies fields is cut off, not followed", async (t) => {
  const model = (index) => ({ allOf: [ref(`M${index + 1}`), object({ [`next${index}`]: ref(`M${index + 1}`) })] });
  const [docsUrl, { succeed, pid }] = [
    await hosted(
      t,
      openapi(
        { "/x": { get: returning(ref("M0")) } },
        { ...many(4000, (index) => [`M${index}`, model(index)]), M4000: object({}) },
      ),
    ),
    await connect(t),
  ];
  const reply = await succeed("get_api_by_path", { docsUrl, path: "/x", format: "typescript" });
  assertWithin(reply);
  assert.match(reply.warnings.join(), /limit of one call/);
  if (process.platform === "linux") assert.ok(megabytes(pid, "VmHWM") < 100);
});

test("so are shared parameters, headers and enums that multiply", async (t) => {
  const Long = { enum: Array.from({ length: 20_000 }, (_, index) => `value ${index}`) };
  const shared = { description: "Shared", headers: many(2000, (index) => [`h${index}`, { schema: ref("Long") }]) };
  const get = { responses: many(2000, (index) => [`s${index}`, { $ref: "#/x-shared" }]) };
  const query = { docsUrl: await hosted(t, openapi({ "/x": { get } }, { Long }, { "x-shared": shared })), path: "/x" };
  const { succeed, pid } = await connect(t);
  assertWithin(await succeed("get_api_by_path", query));
  if (process.platform === "linux") assert.ok(megabytes(pid, "VmHWM") < 300);
  assert.match(
    (await new ApiDocsService().getByPath(query)).warnings.join(),
    /limit of one operation[^]*limit of one call/,
  );
});

test("unions that all lead to each other, shared headers and far fields stay bounded", async (t) => {
  const { succeed } = await connect(t);
  const oneOf = Array.from({ length: 130 }, (_, index) => ref(`M${index}`));
  const unions = await hosted(
    t,
    openapi(
      { "/x": { get: returning(ref("M0")) } },
      many(130, (index) => [`M${index}`, { oneOf }]),
    ),
  );
  assert.match(
    (await succeed("get_api_by_path", { docsUrl: unions, path: "/x" })).warnings.join(),
    /defined by itself/,
  );

  const parameters = [{ name: "id", in: "path", schema: { type: "integer" } }];
  const shared = { description: "Shared", headers: many(5000, (index) => [`h${index}`, { schema: string }]) };
  const template = (index) => [
    `/{id}/{n${index}}`,
    { get: { parameters, responses: { 200: { $ref: "#/x-shared" } } } },
  ];
  const templates = await hosted(t, openapi(many(5000, template), {}, { "x-shared": shared }));
  assert.equal((await succeed("search_apis", { docsUrl: templates, keyword: "/7/a" })).data.pagination.total, 100);

  const chain = {
    ...many(5000, (index) => [`M${index}`, object({ next: ref(`M${index + 1}`) })]),
    M5000: object({ zipCode: string }),
  };
  const deep = await hosted(
    t,
    openapi(
      many(5000, (index) => [`/p${index}`, { get: returning(ref("M0")) }]),
      chain,
    ),
  );
  const { items } = (await succeed("search_apis", { docsUrl: deep, keyword: "zipCode", page: 50, pageSize: 100 })).data;
  assert.deepEqual([items.length, items[0].matchedFields], [100, ["field"]]);
});

test("a pattern that would backtrack over a long text leaves it unchecked", async (t) => {
  const content = { "application/json": { schema: { ...string, pattern: "(?=.*\\d)(?=.*[A-Z]).{8,}" } } };
  const docsUrl = await hosted(t, openapi({ "/a": { post: { requestBody: { content } } } }));
  const { data } = await new ApiDocsService().checkCalls({
    docsUrl,
    calls: ["POST /a"],
    body: JSON.stringify("a".repeat(100_000)),
  });
  assert.equal(data.items[0].verdict, "unchecked");
});

test("comparisons of saved documents queue, as downloads do", LINUX_ONLY, async (t) => {
  const document = (type) =>
    openapi(
      many(4000, (index) => [`/p${index}`, { get: returning(object({ id: { type, description: "x".repeat(300) } })) }]),
    );
  const root = writeFiles(scratch(t), { "old.json": document("string"), "new.json": document("integer") });
  const { succeed, pid } = await connect(t);
  const query = { baseline: join(root, "old.json"), docsUrl: join(root, "new.json") };
  await Promise.all(Array.from({ length: 40 }, () => succeed("compare_api_docs", query)));
  assert.ok(megabytes(pid, "VmHWM") < 200, `${megabytes(pid, "VmHWM")} MB`);
});

test("the first of many pages names the models to ask for next", async (t) => {
  const { succeed } = await connect(t);
  const docsUrl = await hosted(t, dense("ring", 5000));
  const { warnings, data } = await succeed("get_api_by_path", { docsUrl, path: "/root", format: "typescript" });
  const [, name] = /get_api_model gives.*?: (\w+)/.exec(warnings.join());
  assert.ok(data.typescript.includes(name) && !data.typescript.includes(`type ${name} `));
  await succeed("get_api_model", { docsUrl, name });
});
