// The binary and its launcher as processes: how they start, fail and end.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { BINARY, LAUNCHER, ROOT, UNIX_ONLY, VERSION, cli, execute, scratch } from "./support/product.js";
import { hosted, knife4j, pets, site } from "./support/site.js";

const EXAMPLE = "examples/bookshop.yaml";
const INITIALIZE = { protocolVersion: "2025-11-25", capabilities: {}, clientInfo: { name: "test", version: "1" } };

function start(t, command = BINARY, args = []) {
  const child = spawn(command, args, { stdio: ["pipe", "pipe", "inherit"] });
  t.after(() => child.kill("SIGKILL"));
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  const send = (method, params) =>
    child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", id: method, method, params })}\n`);
  const ask = async (...request) => send(...request) && JSON.parse((await lines.next()).value);
  // `close` waits for the pipes too, so it also shows that no grandchild lives on.
  return { child, send, ask, closed: once(child, "close", { signal: AbortSignal.timeout(8000) }) };
}

test("a discovery probe is answered, garbage is ignored, and either lifecycle follows", async (t) => {
  const meta = {
    "io.modelcontextprotocol/protocolVersion": "2026-07-28",
    "io.modelcontextprotocol/clientInfo": INITIALIZE.clientInfo,
    "io.modelcontextprotocol/clientCapabilities": {},
  };
  for (const [method, params, key] of [
    ["initialize", INITIALIZE, "serverInfo"],
    ["tools/list", { _meta: meta }, "tools"],
  ]) {
    const { child, ask, closed } = start(t);
    child.stdin.write(Buffer.from("not json\n\xff\xfe\n\n", "latin1"));
    assert.ok((await ask("server/discover", { _meta: meta })).result.supportedVersions.includes("2026-07-28"));
    assert.ok((await ask(method, params)).result[key]);
    child.stdin.end();
    assert.deepEqual(await closed, [0, null]);
  }
});

for (const [name, command] of [
  ["the binary", [BINARY, ["serve"]]],
  ["the launcher", [process.execPath, [LAUNCHER]]],
]) {
  const endings = {
    "closed stdin": [({ child }) => child.stdin.end(), [0, null]],
    "closed stdout": [({ child, send }) => child.stdout.destroy().once("close", () => send("ping")), [0, null]],
    SIGTERM: [({ child }) => child.kill("SIGTERM"), [null, "SIGTERM"]],
  };
  for (const [ending, [end, outcome]] of Object.entries(endings)) {
    test(`${ending} ends ${name} in the middle of a call`, UNIX_ONLY, async (t) => {
      const [{ origin, server }, running] = [await site(t, { "/": () => {} }), start(t, ...command)];
      await running.ask("initialize", INITIALIZE);
      running.send("tools/call", { name: "inspect_api_docs", arguments: { docsUrl: origin } });
      await once(server, "request");
      end(running);
      assert.deepEqual(await running.closed, outcome);
    });
  }
}

test("the launcher explains each reason why it cannot start", async (t) => {
  const folder = scratch(t);
  for (const file of ["cli.cjs", "platform.cjs", "targets.json"])
    cpSync(join(ROOT, "npm", file), join(folder, "npm", file));
  const launch = async (pretend = "") => {
    writeFileSync(join(folder, "pretend.cjs"), pretend);
    const { code, stderr } = await execute(process.execPath, ["-r", "./pretend.cjs", "npm/cli.cjs"], { cwd: folder });
    assert.equal(code, 1);
    return stderr;
  };
  assert.match(await launch(), /--include=optional/);
  assert.match(await launch('Object.defineProperty(process, "arch", { value: "mips" })'), /no build for .* mips.*git/);
  assert.match(
    await launch('Object.defineProperty(process, "versions", { value: { node: "18.0.0" } })'),
    /^\[UNSUPPORTED_NODE_VERSION\].*18\.0\.0/,
  );
  const foreign = join(
    folder,
    "node_modules",
    `swagger-docs-mcp-${process.platform === "darwin" ? "linux-x64-gnu" : "darwin-arm64"}`,
  );
  mkdirSync(foreign, { recursive: true });
  writeFileSync(join(foreign, "package.json"), "{}");
  assert.match(await launch(), /comes from another system/);
});

test("version, help and usage errors", async () => {
  for (const flag of ["-v", "--version"]) assert.equal((await cli([flag])).stdout, `${VERSION}\n`);
  for (const flag of ["-h", "--help"]) assert.match((await cli([flag])).stdout, /setup[^]*doctor[^]*show/);
  const { code, stdout, stderr } = await execute(process.execPath, [LAUNCHER, "nonsense"]);
  assert.deepEqual([code, stdout], [1, ""]);
  assert.match(stderr, /^\[INVALID_CLI_ARGUMENT\] .*nonsense/);
});

test("doctor reports the installation, a document, a link and a failure", async (t) => {
  const env = { ...process.env, HOME: scratch(t) };
  const launched = JSON.parse((await execute(process.execPath, [LAUNCHER, "doctor", "--json"], { env })).stdout);
  assert.deepEqual([launched.status, launched.packageVersion, launched.nodeVersion], ["ok", VERSION, process.version]);
  assert.deepEqual(launched.runtime, {
    nodeSupported: true,
    dataSourcePersistenceEnabled: false,
    crossCallCacheEnabled: false,
  });

  const docsUrl = `${(await site(t, knife4j({ a: pets(), b: pets() }))).origin}/doc.html`;
  const doctor = async (...args) => JSON.parse((await cli(["doctor", ...args, "--json"])).stdout);
  const { nodeVersion, document } = await doctor(docsUrl, "--group", "b");
  assert.deepEqual(
    [nodeVersion, document.mode, document.operationCount, document.source.group],
    [undefined, "document", 4, "b"],
  );
  const inspection = (await doctor(`${docsUrl}#/a/Pet Store/getPet`)).document;
  assert.deepEqual([inspection.mode, inspection.data.nextAction], ["inspection", "get_api_detail"]);
  assert.match((await cli(["doctor", docsUrl, "--group", "a"], { SWAGGER_DOCS_LANG: "zh" })).stdout, /接口数量：4/);

  const { code, stderr } = await cli(["doctor", docsUrl, "--json"]);
  const { status, error } = JSON.parse(stderr);
  assert.deepEqual(
    [code, status, error.code, error.requestedUrl, error.details],
    [1, "error", "GROUP_REQUIRED", docsUrl, { groups: ["a", "b"] }],
  );
});

test("list, search, show and model read a file or a URL", async (t) => {
  const output = async (...args) => (await cli(args)).stdout;
  assert.match(await output("list", EXAMPLE), /^Base path: \/api\n- books \(2\)\n- orders \(2\)\n/);
  assert.match(await output("list", EXAMPLE, "books"), /\nGET \/books List books\n/);
  assert.match(await output("search", EXAMPLE, "取消", "订单"), /^Base path: \/api\nPOST \/orders\/\{id\}\/cancel/);
  assert.match(await output("model", EXAMPLE, "Genre"), /type Genre = "fiction"/);
  assert.equal(JSON.parse(await output("show", EXAMPLE, "post", "/orders", "--json")).data.response.statusCode, "201");
  const shown = await output("show", `${await hosted(t, pets())}#/Pet Store/getPet`);
  assert.ok(shown.includes("// GET /pets/{id}") && !shown.includes("\u001b"));
  assert.match((await cli(["list", "missing.json"])).stderr, /^\[INVALID_URL\] missing\.json is neither a file/);
});
