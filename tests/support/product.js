// The built product, as its users reach it.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import platform from "../../npm/platform.cjs";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const BINARY = join(ROOT, "npm/native", platform.fileNames(process.platform).binary);
export const LAUNCHER = join(ROOT, "npm/cli.cjs");
export const VERSION = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8")).version;
export const LINUX_ONLY = { skip: process.platform !== "linux" };
export const UNIX_ONLY = { skip: process.platform === "win32" };

// A developer's own settings and locale must not reach the tests.
for (const name of Object.keys(process.env)) if (name.startsWith("SWAGGER_DOCS_")) delete process.env[name];
process.env.SWAGGER_DOCS_LANG = "en";

/** The official client on stdio. Once it has listed the tools, it validates every result against its output schema. */
export async function connect(t, env = {}, command = BINARY, args = [], cwd) {
  const transport = new StdioClientTransport({ command, args, cwd, env: { SWAGGER_DOCS_LANG: "en", ...env } });
  const client = new Client({ name: "test", version: "1" });
  await client.connect(transport);
  t.after(() => client.close());
  const { tools } = await client.listTools();
  const call = async (name, args) => {
    const { structuredContent, content, isError } = await client.callTool({ name, arguments: args });
    return {
      ...structuredContent,
      isError,
      text: content[0].text,
      bytes: Buffer.byteLength(JSON.stringify(structuredContent)),
    };
  };
  const succeed = async (name, args) => {
    const result = await call(name, args);
    assert.ok(!result.isError, result.text);
    return result;
  };
  const fail = async (name, args, code) => {
    const result = await call(name, args);
    assert.equal(result.error?.code, code, result.text);
    assert.ok(result.isError);
    return result;
  };
  /** Every page of a short form. */
  const pages = async (name, args, format = "typescript") => {
    const results = [];
    do results.push(await succeed(name, { ...args, format, page: results.length + 1 }));
    while (results.length < results[0].data.pagination.totalPages);
    return results;
  };
  return { client, tools, pid: transport.pid, call, succeed, fail, pages };
}

export function execute(command, args, options) {
  return new Promise((resolve) => {
    const done = (error, stdout, stderr) => resolve({ code: error ? (error.code ?? error.signal) : 0, stdout, stderr });
    execFile(command, args, { maxBuffer: 1 << 28, ...options }, done).stdin.end();
  });
}

export const cli = (args, env) => execute(BINARY, args, { cwd: ROOT, env: { ...process.env, ...env } });

export function scratch(t) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "swagger-docs-test-")));
  t.after(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export const tsc = (args, cwd) =>
  execute(process.execPath, [join(ROOT, "node_modules/typescript/bin/tsc"), ...args], { cwd });

/** Fails unless each text compiles as a module of its own under `tsc --strict`. */
export async function assertCompiles(t, sources) {
  const folder = scratch(t);
  sources.forEach((source, index) => writeFileSync(join(folder, `${index}.ts`), source));
  writeFileSync(
    join(folder, "tsconfig.json"),
    JSON.stringify({ compilerOptions: { strict: true, noEmit: true, types: [] } }),
  );
  const { code, stdout } = await tsc(["-p", "."], folder);
  const [, file, line] = /^(\d+)\.ts\((\d+)/.exec(stdout) ?? [];
  const lines = sources[file]?.split("\n");
  assert.equal(code, 0, `${stdout.slice(0, 1500)}\n${lines?.[0]}\n${lines?.[line - 1]}`);
}

/** A figure of `/proc/<pid>/status` in megabytes: `VmHWM` is the peak, `VmRSS` what is resident now. */
export const megabytes = (pid, key) =>
  (Number(new RegExp(`${key}:\\s+(\\d+)`).exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1]) * 1024) / 1e6;

/** Compares a text with its file in fixtures/snapshots. `UPDATE_SNAPSHOTS=1` rewrites the file instead. */
export function assertSnapshot(name, text) {
  const file = join(ROOT, "tests/fixtures/snapshots", name);
  if (process.env.UPDATE_SNAPSHOTS) writeFileSync(file, text);
  assert.equal(text, readFileSync(file, "utf8"));
}
