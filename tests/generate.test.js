// The code that `generate` writes, and its care for the folder.
import assert from "node:assert/strict";
import * as fs from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";

import { EXCERPT, MANIFEST, project } from "./support/project.js";
import { assertSnapshot, BINARY, execute, ROOT, UNIX_ONLY } from "./support/product.js";
import { object, openapi, pets, ref, returning, string } from "./support/site.js";

function users() {
  const id = { type: "integer", format: "int64", readOnly: true };
  const User = object(
    { id, password: { ...string, writeOnly: true }, state: { enum: [0, 1], "x-enum-descriptions": ["停用", "正常"] } },
    { required: ["id", "password"], description: "用户" },
  );
  const result = (data) => object({ code: { type: "integer" }, data });
  const tenant = { name: "tenant-id", in: "header", required: true, schema: string };
  const about = (summary, rest) => ({ tags: ["用户管理"], summary, parameters: [tenant], ...rest });
  const requestBody = { required: true, content: { "application/json": { schema: ref("User") } } };
  const page = { name: "page", in: "query", description: "页码", schema: { type: "integer" } };
  const paths = {
    "/api/system/user": {
      get: returning(ref("ResultListUser"), about("用户列表", { parameters: [tenant, page] })),
      post: returning(ref("ResultUser"), about("新增用户", { requestBody })),
    },
    "/api/system/user/count": { get: returning({ type: "integer" }, about("数量", { deprecated: true })) },
  };
  return openapi(paths, {
    User,
    ResultUser: result(ref("User")),
    ResultListUser: result({ type: "array", items: ref("User") }),
  });
}

test("the code has generics, both faces of a model, and shared headers as options", async (t) => {
  const { report, read, compile } = await project(t, users());
  assert.deepEqual((await report()).warnings, []);
  assertSnapshot("generated.txt", ["index.ts", "system-user.ts", "models.ts"].map(read).join("\n"));
  await compile(`
    import { getSystemUser, postSystemUser, type Result, type User } from "./api";
    export const all: Result<User[]> = await getSystemUser();
    const { data } = await postSystemUser({ body: { password: "x" } });
    // @ts-expect-error A response does not promise a write-only field.
    export const password: string = data!.password;
    // @ts-expect-error A request demands it.
    await postSystemUser({ body: {} });
  `);
});

test("--unwrap gives the field's type, and says where there is none", async (t) => {
  const { report, compile, root, run } = await project(t, users());
  const { warnings } = await report({ request: "../request", unwrap: "data" });
  assert.match(warnings.join(), /no field "data".*GET \/api\/system\/user\/count/);
  fs.writeFileSync(join(root, "src/request.ts"), "export default async <T>(_: { url: string }) => null as T;");
  await compile(`import { getSystemUser, type User } from "./api"; export const all: User[] = await getSystemUser();`);
  assert.match((await run("--reset", "--unwrap", "data")).stderr, /needs --request/);
});

test("a document's text stays in its comment or string, and its names clash with nothing", async (t) => {
  const attack = '*/ throw 1; /* " ` ${x} \n\u2028 throw 2 // @ts-expect-error';
  const tags = ["../../up", "Index", "index", "CON", "models", attack, "中文", "日本語"];
  const parameters = [{ name: attack, in: "query", description: attack, schema: { enum: [attack] } }];
  const names = ["Promise", "Blob", "Record", "RequestOptions", "SharedHeaders", "configure", "request", attack];
  const operation = (tag, index) =>
    returning(ref(encodeURIComponent(names[index].replaceAll("/", "~1"))), {
      tags: [tag],
      summary: attack,
      parameters,
    });
  const paths = Object.fromEntries(tags.map((tag, index) => [`/${tag}`, { delete: operation(tag, index) }]));
  const models = Object.fromEntries(names.map((name) => [name, object({ [attack]: string }, { description: attack })]));
  const { report, compile, out, root } = await project(t, openapi(paths, models));
  const { files, operations } = await report();
  await compile("export * from './api';");
  assert.deepEqual(fs.readdirSync(out).toSorted(), [MANIFEST, EXCERPT, ...files].toSorted());
  assert.deepEqual(fs.readdirSync(root).toSorted(), ["src", "tsconfig.json"]);
  assert.equal(new Set(operations.map(({ file }) => file.toLowerCase())).size, tags.length);
  for (const { file, function: name } of operations) assert.match(`${file} ${name}`, /^(?!con\.)[a-z0-9-]+\.ts \w+$/);
});

test("no function is renamed by a new id, a new neighbour or another choice", async (t) => {
  const document = (...paths) =>
    openapi(Object.fromEntries(paths.map((path) => [path, { get: { operationId: `listUsingGET_${paths.length}` } }])));
  const { report, release } = await project(t, document("/user-list"));
  const names = async (options) => (await report(options)).operations.map((one) => `${one.path} ${one.function}`);
  assert.deepEqual(await names(), ["/user-list getUserList"]);
  release(document("/user/list", "/user-list"));
  const both = await names();
  assert.match(both.join(), /^\/user-list getUserList,\/user\/list getUserList_\w{4}$/);
  assert.deepEqual(await names(), both);
  assert.deepEqual(await names({ drop: ["/user-list"] }), both.slice(1));
});

test("a later run says what changed for the chosen functions alone", async (t) => {
  const { run, release, contents } = await project(t);
  await run("--category", "pet store");
  const first = contents();

  const next = pets();
  delete next.paths["/health"];
  release(next);
  assert.equal((await run("--category", "Pet Store", "--check")).code, 0);
  delete next.paths["/pets"].post;
  next.components.schemas.Pet.properties.name = { type: "integer" };
  const checked = await run("--category", "Pet Store", "--check");
  assert.deepEqual([checked.code, contents()], [1, first]);
  assert.match(checked.stdout, /2 breaking, 0 risky, 0 safe/);
  assert.match(checked.stdout, /POST \/pets \(Add a pet\) was removed · postPets\n/);
  assert.match(checked.stdout, /Pet.name changed type from string to integer · getPets, getPetsById\n/);
  const { changes, operations } = JSON.parse((await run("--category", "Pet Store", "--json")).stdout);
  assert.equal(changes.length, 2);
  assert.deepEqual(operations[0], { method: "GET", path: "/pets", function: "getPets", file: "pet-store.ts" });
  assert.match((await run("--category", "Pet Store")).stdout, /is up to date: 2 functions\.\n$/);
});

test("only unedited files of ours are replaced or removed", async (t) => {
  const { run, out, write, read, contents, release } = await project(t);
  fs.mkdirSync(out, { recursive: true });
  write("index.ts", "mine");
  const refused = await run();
  assert.match(refused.stderr, /OUTPUT_CONFLICT.*index\.ts.*--force/);
  assert.deepEqual(contents(), { "index.ts": "mine" });
  assert.equal((await run("--force")).code, 0);

  write("copy.ts", read("health.ts"));
  for (const [name, text] of Object.entries(contents())) write(name, text.replaceAll("\n", "\r\n"));
  assert.equal((await run("--check")).code, 0);
  assert.equal((await run("--drop", "/health")).code, 0);
  assert.deepEqual(
    ["health.ts", "copy.ts"].map((name) => name in contents()),
    [false, true],
  );

  write("pet-store.ts", `${read("pet-store.ts")} `);
  release(pets("Renamed"));
  const edited = contents();
  assert.match((await run()).stderr, /pet-store\.ts/);
  assert.deepEqual(contents(), edited);
  assert.match((await run("--path", "/health", "--drop", "/pets")).stdout, /pet-store\.ts is no longer generated/);
  assert.equal(read("pet-store.ts"), edited["pet-store.ts"]);
});

test("a failed run leaves the folder as it was", UNIX_ONLY, async (t) => {
  const { run, out, root, docsUrl, contents, release } = await project(t);
  const onFullDisk = () =>
    execute("bash", [
      "-c",
      'trap "" XFSZ; ulimit -f 4; exec "$@"',
      "-",
      BINARY,
      "generate",
      docsUrl,
      "--out",
      out,
      "--request",
      "x",
    ]);
  assert.match((await onFullDisk()).stderr, /WRITE_FAILED/);
  assert.deepEqual(fs.readdirSync(root), []);
  await run();
  const before = contents();
  release(users());
  assert.equal((await onFullDisk()).code, 1);
  assert.deepEqual(contents(), before);
  fs.mkdirSync(join(out, "system-user.ts/inner"), { recursive: true });
  assert.match((await run("--force")).stderr, /system-user\.ts cannot be written/);
});

test("a choice of nothing is an error with candidates", async (t) => {
  const { report, root } = await project(t);
  await assert.rejects(report({ categories: ["Pet"] }), {
    code: "CATEGORY_NOT_FOUND",
    details: { candidates: ["Pet Store"] },
  });
  await assert.rejects(report({ paths: ["/pet"] }), { code: "PATH_NOT_FOUND", details: { candidates: ["/pets"] } });
  await assert.rejects(report({ category: "Pet Store" }), { code: "INVALID_CLI_ARGUMENT" });
  assert.deepEqual(fs.readdirSync(root), []);
});

test("Prettier leaves the folder alone", async (t) => {
  const { run, root, contents } = await project(t);
  await run();
  const before = contents();
  const prettier = join(ROOT, "node_modules/prettier/bin/prettier.cjs");
  const { code, stderr } = await execute(process.execPath, [prettier, "--write", "--single-quote", "."], { cwd: root });
  assert.equal(code, 0, stderr);
  assert.deepEqual(contents(), before);
});

test("but keeps its settings for a folder that has the project's own files", async (t) => {
  const { run, out, write, contents } = await project(t);
  fs.mkdirSync(out, { recursive: true });
  write("mine.ts", "");
  await run();
  assert.ok("index.ts" in contents() && !(".prettierrc" in contents()));
});

test("imports end in .js where the project's settings, or those that they extend, want Node's resolution", async (t) => {
  const settings = (module, base) => JSON.stringify({ extends: base, compilerOptions: { module } });
  for (const [extension, files] of [
    ["", {}],
    [".js", { "tsconfig.json": '\ufeff// by hand\n{"compilerOptions": {"module": "NodeNext",},}' }],
    [".js", { "tsconfig.json": settings(undefined, "./config/base"), "config/base.json": settings("node16") }],
    [".js", { "tsconfig.json": settings(undefined, "@a/b"), "node_modules/@a/b/tsconfig.json": settings("node20") }],
    ["", { "tsconfig.json": settings("esnext", "./a.json"), "a.json": settings("node16") }],
    [
      "",
      {
        "tsconfig.json": settings(undefined, ["./a", "./b"]),
        "a.json": settings("node16"),
        "b.json": settings("esnext"),
      },
    ],
    ["", { "tsconfig.json": settings(undefined, ["./tsconfig.json", "./missing"]) }],
  ]) {
    const { root, report, read } = await project(t);
    for (const [name, text] of Object.entries(files)) {
      fs.mkdirSync(dirname(join(root, name)), { recursive: true });
      fs.writeFileSync(join(root, name), text);
    }
    await report();
    assert.ok(read("index.ts").includes(`from "./models${extension}";`), JSON.stringify(files));
  }
});
