// The generated folder over time: what it remembers and keeps to itself, and how it survives kills, merges and upgrades.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { BINARY, ROOT, UNIX_ONLY, cli } from "./support/product.js";
import { EXCERPT, MANIFEST, project, writeFiles } from "./support/project.js";
import { object, openapi, pets, ref, returning, string } from "./support/site.js";
import { seeded } from "./support/values.js";

const modules = (names, rest) =>
  openapi(
    Object.fromEntries(names.map((name) => [`/${name}/list`, { get: returning(ref(name), { tags: [name] }) }])),
    Object.fromEntries(names.map((name) => [name, object({ [`${name}Id`]: string })])),
    rest,
  );
const functions = ({ operations }) => operations.map((one) => one.function);

test("the user's own document in the folder stays theirs", async (t) => {
  const { out, write, read, run } = await project(t);
  for (const name of ["openapi.json", "openapi.yaml"]) {
    write(name, pets("Mine"));
    assert.equal((await cli(["generate", join(out, name), "--out", out])).code, 0);
    assert.equal((await run()).code, 0);
    assert.equal(read(name), JSON.stringify(pets("Mine")));
  }
});

test("a second run adds to the first, and says what it takes away", async (t) => {
  const { report, run, read } = await project(t, modules(["user", "role", "menu"]));
  await report({ categories: ["user"], request: "@/http#client", call: "verb-url" });
  assert.deepEqual(functions(await report({ categories: ["role"] })), ["getRoleList", "getUserList"]);
  assert.match(read("client.ts"), /import \{ client as send \} from "@\/http"/);
  assert.equal((await run("--check")).code, 0);
  assert.match((await run("--drop", "user")).stdout, /Removed getUserList · GET \/user\/list/);
  assert.deepEqual(functions(await report({ reset: true, categories: ["menu"] })), ["getMenuList"]);
  assert.doesNotMatch(read("client.ts"), /@\/http/);
});

test("a renamed path variable renames no function", async (t) => {
  const document = (name) =>
    openapi({ [`/pets/{${name}}`]: { get: { parameters: [{ name, in: "path", schema: string }] } } });
  const { report, release } = await project(t, document("id"));
  await report();
  release(document("petId"));
  assert.deepEqual(functions(await report()), ["getPetsById"]);
});

test("the folder holds no other module, host or credential, and an unrelated change leaves it alone", async (t) => {
  const document = (other) => {
    const all = modules(["user", other], { servers: [{ url: "http://root:hunter2@intranet.invalid/v1" }] });
    all.paths["/user/list"].get.parameters = [
      { name: "Authorization", in: "header", schema: { ...string, default: "Bearer hunter2" } },
    ];
    all.components.schemas.user.properties.apiKey = { ...string, example: "hunter2" };
    return all;
  };
  const { report, contents, release } = await project(t, document("payroll"));
  await report({ categories: ["user"] });
  const first = contents();
  assert.match(first[EXCERPT], /userId/);
  assert.doesNotMatch(Object.values(first).join(), /payroll|hunter2|intranet|127\.0\.0\.1/);
  release(document("salary"));
  await report();
  assert.deepEqual(contents(), first);
});

test("after a kill at any moment, the same command succeeds and leaves nothing over", UNIX_ONLY, async (t) => {
  const versions = ["a", "b"].map((mark) =>
    modules(Array.from({ length: 150 }, (_, index) => `${index % 2 ? mark : "m"}${index}x`)),
  );
  const { run, release, docsUrl, out, root, contents } = await project(t);
  const finished = [];
  for (const version of versions) {
    release(version);
    await run();
    finished.push(contents());
  }
  const random = seeded(23);
  const changes = Array.from({ length: 500 }, (_, index) => index + 1);
  for (let round = 0; round < Number(process.env.KILLS ?? 10); round++) {
    release(versions[round % 2]);
    const child = spawn(BINARY, ["generate", docsUrl, "--out", out], { stdio: "ignore" });
    // Counting changes to the folder puts the kill among the writes, on a machine of any speed.
    let left = random.pick(changes);
    const watcher = fs.watch(out, () => --left <= 0 && child.kill(random.pick(["SIGKILL", "SIGINT"])));
    if (round % 4 === 3) setTimeout(() => child.kill("SIGKILL"), left / 5);
    await once(child, "exit");
    watcher.close();
    const { code, stderr } = await run();
    assert.equal(code, 0, stderr);
    assert.deepEqual(contents(), finished[round % 2]);
    assert.deepEqual(fs.readdirSync(join(root, "src")), ["api"]);
  }
});

test("two branches that each add a module merge, and keep every name", async (t) => {
  const remove = (tag) => ({ delete: returning(string, { tags: [tag] }) });
  const document = modules(["base"]);
  Object.assign(document.paths, { "/userList": remove("old"), "/user/list": remove("new") });
  const { report, root, compile, contents } = await project(t, document);
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=t", "-c", "user.email=t@example.invalid", ...args], {
      cwd: root,
      stdio: "pipe",
    });
  const commit = async (category) => {
    const { operations } = await report({ categories: [category] });
    git("add", ".");
    git("commit", "-m", category);
    return operations.map((one) => `${one.path} ${one.function}`);
  };
  git("init", "-b", "main");
  await commit("base");
  git("checkout", "-b", "side");
  const ofSide = await commit("old");
  git("checkout", "main");
  const ofMain = await commit("new");
  assert.throws(() => git("merge", "side"));
  const merged = (await report()).operations.map((one) => `${one.path} ${one.function}`);
  assert.deepEqual(new Set(merged), new Set([...ofMain, ...ofSide]));
  assert.doesNotMatch(Object.values(contents()).join("\n"), /^<{7}/m);
  await compile("export * from './api';");
});

for (const name of ["fetch", "wrapper"]) {
  test(`a folder of format 1 migrates with its operations and names: ${name}`, async (t) => {
    const files = JSON.parse(fs.readFileSync(join(ROOT, `tests/fixtures/format-1/${name}.json`), "utf8"));
    const { run, root, out, read, compile, report } = await project(t, files["openapi.json"]);
    writeFiles(out, files);
    writeFiles(root, { "src/request.ts": "export default async <T>(_: { url: string }) => null as T;" });
    const result =
      name === "wrapper"
        ? "(await getApiCatsById({ path: { id: 1 } }))"
        : "(await getApiCatsById({ path: { id: 1 } })).data";
    const usage = `import { getApiCatsById, type Cat } from "./api"; export const cat: Cat | undefined = ${result};`;
    await compile(usage);
    const { code, stdout } = await run();
    assert.equal(code, 0);
    assert.match(stdout, /openapi\.json is no longer used/);
    assert.equal(read("openapi.json"), files["openapi.json"]);
    assert.equal(read("client.ts").includes('"../request"'), name === "wrapper");
    assert.deepEqual(functions(await report()), ["getApiCatsById"]);
    await compile(usage);
  });
}

test("a manifest cannot name a file outside, and a later format is refused", async (t) => {
  const { run, out, write } = await project(t);
  const digest = "87428fc522803d31065e7bce3cf03fe475096631e5e07bbd7a0fde60c4cf25c7";
  write("../outside.ts", "a\n");
  write(MANIFEST, { format: 1, files: { "../outside.ts": digest }, functions: {} });
  assert.equal((await run("--path", "/pets")).code, 0);
  assert.ok(fs.existsSync(join(out, "../outside.ts")));
  write(MANIFEST, { format: 3 });
  assert.match((await run()).stderr, /later release/);
});
