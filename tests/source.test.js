// `check` and `diff` on what a developer has: source code, a copied request, a HAR file, and a gate in CI.
import assert from "node:assert/strict";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { check, diff } from "swagger-docs-mcp";
import { BINARY, connect, execute, scratch } from "./support/product.js";
import { writeFiles } from "./support/project.js";
import { hosted, object, openapi, returning, string } from "./support/site.js";

const integer = { type: "integer" };
const login = object({ user: string, pin: { ...string, format: "password", maxLength: 2 } }, { required: ["user"] });
const api = (field = string) =>
  openapi({
    "/admin/users": {
      get: returning(object({ name: field }), { parameters: [{ name: "page", in: "query", schema: integer }] }),
    },
    "/admin/users/me": { get: returning(object({ nick: field })) },
    "/admin/roles": { get: returning(object({ code: field })) },
    "/admin/reset/{token}": { post: { parameters: [{ name: "token", in: "path", schema: string }] } },
    "/admin/login": {
      post: {
        parameters: [{ name: "X-Tenant", in: "header", required: true }],
        requestBody: { content: { "application/json": { schema: login } } },
      },
    },
  });
const SOURCE = `import request from "@/utils/request";
request({ url: "/users", params: { pgae: 1 } });
request({ url: "/users/me" });
request({ url: "/login", method: "post", data: { pin } });
request({ url: "/gone" });
request({ url: imported });
request({ url: "https://other.invalid/x" });
`;

function folder(t, files) {
  const root = writeFiles(scratch(t), { "old.json": api(), "new.json": api(integer), "src/api.js": SOURCE, ...files });
  return { root, run: (...args) => execute(BINARY, args, { cwd: root }) };
}

test("check reads a folder, infers its base and names its wrapper", async (t) => {
  const { root, run } = folder(t, {
    "src/broken.ts": "request({",
    "src/deep.js": `${"(\n".repeat(100_000)}`,
    "src/long.js": `x = ${"!\n".repeat(40_000)}1`,
    "src/vendor.js": "a();".repeat(10_000),
    "src/node_modules/a.js": 'fetch("/dependency")',
    "outside/a.js": 'fetch("/outside")',
  });
  symlinkSync(join(root, "outside"), join(root, "src/link"), "junction");
  const { code, stdout } = await run("check", "old.json", "src/");
  assert.equal(code, 1);
  for (const line of [
    /^2 ok, 1 invalid, 1 not_found$/m,
    /query\.pgae: not in the document.*page/,
    /invalid: src\/api\.js:4 POST \/login.*\n- body\.user: required/,
    /not_found: src\/api\.js:5 GET \/gone · not in the document/,
    /Base: \/admin was added/,
    /Unresolved: 1.*src\/api\.js:6/,
    /--js --request "@\/utils\/request" --base \/admin/,
    /broken\.ts was skipped: it does not parse[^]*deep\.js was skipped: it is nested[^]*vendor\.js was skipped: it is minified/,
  ])
    assert.match(stdout, line);
  assert.doesNotMatch(stdout, /outside|dependency|other\.invalid/);
  assert.equal((await run("check", "old.json", "src", "--ignore", "/gone", "--ignore", "/login")).code, 0);
  assert.match((await run("check", "old.json", "sorce/")).stderr, /sorce\/ cannot be read/);
});

test("a base path that the calls lack is in the options for generate", async (t) => {
  const { run } = folder(t, { "old.json": { ...api(), servers: [{ url: "/shop" }] } });
  assert.match((await run("check", "old.json", "src")).stdout, /--base \/shop\/admin`/);
});

test("diff keeps what the source calls, in the terminal and in JavaScript", async (t) => {
  const { root, run } = folder(t, { "src/many.js": 'fetch("/users/me")\n'.repeat(600) });
  const { code, stdout } = await run("diff", "old.json", "new.json", "--used-in", "src", "--fail-on", "breaking");
  assert.equal(code, 1);
  assert.match(stdout, /2 breaking[^]*name changed type from string to integer · src\/api\.js:2\n[^]*Left out: 1,/);
  const [baseline, docsUrl, usedIn] = ["old.json", "new.json", "src"].map((name) => join(root, name));
  assert.deepEqual(
    (await diff({ baseline, docsUrl, usedIn })).data.items.map(({ sites }) => sites.length),
    [1, 601],
  );
  const { data } = await check({ docsUrl, calls: [usedIn] });
  assert.deepEqual([data.items.length, data.base, data.unresolved.length], [604, "/admin", 1]);
});

test("a path is a prefix, and a gate fails on what it cannot see", async (t) => {
  const pointing = ($ref) => openapi({ "/a": { get: returning({ $ref }) } });
  const { run } = folder(t, {
    "split.json": pointing("other.json#/A"),
    "dangling.json": pointing("#/components/schemas/A"),
  });
  assert.match((await run("diff", "old.json", "new.json", "--path", "/admin/users")).stdout, /^2 breaking/m);
  assert.match((await run("diff", "old.json", "new.json", "--path", "GET /admin/users")).stdout, /^1 breaking/m);
  const gate = (name) => run("diff", name, name, "--fail-on", "breaking");
  const blind = await gate("split.json");
  assert.deepEqual([blind.code, blind.stdout.includes("No changes found")], [1, false]);
  assert.equal((await gate("dangling.json")).code, 0);
});

const URL = "http://localhost:5173/admin/login";
const COPIES = {
  bash: `curl '${URL}' \\\n  -H 'authorization: Bearer s3cret' \\\n  -b 'id=s3cret' \\\n  -H 'content-type: application/json' \\\n  --data-raw $'{"pin":"s3cret\\u0021"}'`,
  cmd: `curl ^"${URL}^" ^\r\n  -H ^"authorization: Bearer s3cret^" ^\r\n  -H ^"content-type: application/json^" ^\r\n  --data-raw ^"^{^\\^"pin^\\^":^\\^"s3cret^\\^"^}^"`,
  firefox: `curl '${URL}' --compressed -X POST -H 'Content-Type: application/json' -H 'Cookie: s3cret' --data-raw '{"pin":"s3cret"}'`,
  fetch: `fetch("${URL}", {\n  "headers": { "authorization": "s3cret", "content-type": "application/json" },\n  "body": "{\\"pin\\":\\"s3cret\\"}",\n  "method": "POST"\n});`,
};

test("a copied request is judged whole, and none of its secrets comes back", async (t) => {
  const docsUrl = await hosted(t, api());
  const { succeed } = await connect(t);
  for (const [name, text] of Object.entries(COPIES)) {
    const result = await succeed("check_api_calls", { docsUrl, calls: [text] });
    assert.deepEqual(
      result.data.items[0].problems.map(({ at }) => at).toSorted(),
      ["body.pin", "body.user", "header.X-Tenant"],
      name,
    );
    assert.doesNotMatch(JSON.stringify(result), /s3cret/, name);
  }
  for (const rest of [
    { calls: ["GET /admin/reset/s3cret"] },
    { calls: ["GET /admin/users?page=1&access_token=s3cret", "GET /gone?password=s3cret"] },
    { calls: ["POST /admin/login"], body: JSON.stringify(JSON.stringify({ pin: "s3cret" })) },
  ])
    assert.doesNotMatch(JSON.stringify(await succeed("check_api_calls", { docsUrl, ...rest })), /s3cret/);
});

test("a HAR file says each cause once, and a list may be typed loosely", async (t) => {
  const entry = (url, _resourceType, text) => ({
    _resourceType,
    request: { method: "GET", url, headers: [] },
    response: { status: 200, content: { mimeType: "application/json", text } },
  });
  const users = (page) => entry(`http://localhost/dev-api/admin/users?page=${page}`, "xhr", '{"name":7}');
  const entries = [
    users(1),
    users(2),
    entry("http://localhost/app.js", "script"),
    entry("http://stats.invalid/hit", "fetch", "{}"),
  ];
  const list = Buffer.from("\ufeff# users\r\n\r\nGET /admin/users HTTP/1.1\rGET /admin/roles // all\n", "utf16le");
  const { run } = folder(t, { "page.har": { log: { entries } }, "calls.txt": list });
  const { stdout } = await run("check", "old.json", "page.har");
  assert.match(
    stdout,
    /^2 invalid\n.*\(2 times\).*\n- response\.name: expected string.*\nBase: \/dev-api was dropped.*\nLeft out: 1/m,
  );
  assert.match((await run("check", "old.json", "calls.txt")).stdout, /^2 ok$/m);
});
