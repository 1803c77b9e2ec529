// Generated clients in a project's own setting: its request function, its base URL, plain JavaScript and a mini program.
import assert from "node:assert/strict";
import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { ROOT, execute } from "./support/product.js";
import { project, writeFiles } from "./support/project.js";
import { object, openapi, ref, returning, site, string } from "./support/site.js";

const id = { type: "integer", format: "int64" };
const parameters = [{ name: "ids", in: "query", schema: { type: "array", items: id } }];
const body = (type, schema) => ({ requestBody: { content: { [type]: { schema } } } });
const DOCUMENT = openapi(
  {
    "/admin-api/user": {
      get: returning(ref("Result"), { parameters }),
      post: returning(ref("Result"), { parameters, ...body("application/json", ref("User")) }),
      delete: returning(ref("Result"), { parameters }),
    },
    "/admin-api/file/upload": {
      post: returning(ref("Result"), body("multipart/form-data", object({ file: { ...string, format: "binary" } }))),
    },
    "/admin-api/file/export": { get: { responses: { 200: { description: "OK" } } } },
  },
  {
    Result: object({ code: { type: "integer" }, data: ref("User") }),
    User: object({ id, state: ref("State") }),
    State: { enum: [0, 1], "x-enum-varnames": ["Off", "On"], "x-enum-descriptions": ["停用", "正常"] },
  },
);
const BYTES = Buffer.from([0x50, 0x4b, 0xff, 0xfe]);

/** Like most, it refuses what is no envelope. */
const instance = (origin) => `
  import axios from "axios";
  const instance = axios.create({ baseURL: "${origin}/admin-api", proxy: false });
  instance.interceptors.response.use(({ data }) => (data.code === 0 ? data.data : Promise.reject(new Error("refused"))));
  const moveParams = ({ params, data, ...rest }) => instance({ ...rest, data: data ?? params });`;

/** The adapter under a heading of the manual. */
function recipe(heading) {
  const manual = readFileSync(join(ROOT, "docs/generate.md"), "utf8");
  const [, code] = manual.slice(manual.indexOf(`### ${heading}`)).match(/```js\n([^]*?)```/);
  assert.ok(code.trim().split("\n").length <= 10);
  return code.replace(/from "@\/.*"/, 'from "./request.js"');
}

/** The project's module, the options that name it, and the adapter between them. */
const SHAPES = {
  config: ["export default moveParams;", { request: "../request.js" }],
  "verb-config": [
    `export const http = Object.fromEntries(["get", "post", "delete"].map((method) => [method, (config) => moveParams({ ...config, method })]));`,
    { request: "../request.js#http", call: "verb-config" },
  ],
  "verb-url": ["export default instance;", { request: "../request.js", call: "verb-url" }],
  "url-options": [
    "export const request = (url, options) => instance(url, options);",
    { request: "../request.js#request", call: "url-options" },
  ],
  "pure-admin": ["export const http = { request: (method, url, config) => instance({ method, url, ...config }) };"],
  soybean: [
    "export const request = (config) => instance(config).then((data) => ({ data, error: null }), (error) => ({ data: null, error }));",
  ],
  unibest: ["export const http = ({ header, headers: _, ...rest }) => instance({ ...rest, headers: header });"],
  "The query as the second argument": [
    "export default { get: (url, params, rest) => instance.get(url, { params, ...rest }), post: instance.post, delete: (url, params, rest) => instance.delete(url, { params, ...rest }) };",
  ],
};

for (const [shape, [code, options]] of Object.entries(SHAPES)) {
  test(`a query, a body, an upload and a download go through a wrapper: ${shape}`, async (t) => {
    const heard = [];
    const { origin } = await site(t, {
      "/admin-api/file/export": (_, response) =>
        response.writeHead(200, { "content-disposition": "attachment" }).end(BYTES),
      async "*"(request, response) {
        heard.push(`${request.method} ${request.url} ${await buffer(request)}`);
        response.writeHead(200, { "content-type": "application/json" }).end('{"code":0,"data":{"id":7}}');
      },
    });
    const { root, out, report } = await project(t, DOCUMENT);
    symlinkSync(join(ROOT, "node_modules"), join(root, "node_modules"), "junction");
    writeFiles(root, {
      "package.json": { type: "module" },
      "jsconfig.json": { compilerOptions: { module: "nodenext" } },
    });
    writeFiles(root, { "src/request.js": instance(origin) + code, "src/send.js": options ? "" : recipe(shape) });
    await report({ request: "../send.js", ...options, unwrap: "data", base: "/admin-api", js: true });
    const api = await import(pathToFileURL(join(out, "index.js")));

    const query = { ids: [1, 2] };
    assert.deepEqual(await api.getUser({ query }), { id: 7 });
    await api.postUser({ query, body: { state: api.State.On } });
    await api.deleteUser({ query });
    assert.deepEqual(heard, [
      "GET /admin-api/user?ids=1&ids=2 ",
      'POST /admin-api/user?ids=1&ids=2 {"state":1}',
      "DELETE /admin-api/user?ids=1&ids=2 ",
    ]);
    await api.postFileUpload({ body: { file: new File(["内容"], "a.txt") } });
    assert.match(heard.at(-1), /name="file"; filename="a.txt"[^]*内容/);
    assert.deepEqual(Buffer.from(await (await api.getFileExport()).arrayBuffer()), BYTES);
  });
}

test("in a mini program, which has no browser globals and an old library", async (t) => {
  const { root, report, compile } = await project(t, DOCUMENT);
  writeFiles(root, { "src/request.ts": "export default (config: { url: string }) => Promise.resolve(config.url);" });
  await report({ request: "../request", paths: ["/admin-api/user"], base: "/admin-api" });
  const usage = `import { postUser } from "./api/index"; export const sent = postUser({ query: { ids: [1] }, body: { id: 1 } });`;
  await compile(usage, {
    lib: ["es2015"],
    target: "es2015",
    module: "commonjs",
    verbatimModuleSyntax: false,
    noEmit: false,
  });
  const script = `for (const name of ["Blob", "FormData", "URLSearchParams", "TextDecoder", "fetch"]) delete globalThis[name];
    require("./src/usage.js").sent.then(console.log)`;
  assert.equal((await execute(process.execPath, ["-e", script], { cwd: root })).stdout, "/user?ids=1\n");
});

test("the options for types, and the declarations beside JavaScript", async (t) => {
  const { report, compile, read, run } = await project(t, DOCUMENT);
  await report({ js: true, int64: "string", requiredResponses: true, paths: ["/admin-api/user"], base: "/admin-api" });
  await compile(`
    import { getUser, postUser, StateOptions } from "./api";
    export const id: string = (await getUser()).data.id;
    export const label: string = StateOptions[0].label;
    await postUser({ body: {} });
  `);
  assert.doesNotMatch(read("client.js"), /new FormData|function matrix|const matrix/);
  for (const request of ["a#", "a#b c", 'a"; x', "#"])
    assert.match((await run("--request", request)).stderr, /--request/);
});
