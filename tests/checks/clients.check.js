// The real clients, each with a throw-away home, an empty environment and no network but its own loopback. Needs root.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { BINARY, ROOT, VERSION, execute, scratch } from "../support/product.js";

const INSTALLED = ["clients/node_modules/.bin", "node/bin"].map((folder) => join(ROOT, ".ci/cache", folder));
const OFFLINE = ["--net", "sh", "-c", 'ip link set lo up; exec "$@"', "-"];
const OLD = '"-y", "swagger-docs-mcp@0.1.4"';
const OTHER = '"other": { "command": "true", "env": { "KEY": "${SECRET}" } }';
const PASSED = { SWAGGER_DOCS_AUTH: "{}", SWAGGER_DOCS_ALLOWED_ORIGINS: "http://127.0.0.1:1" };
// Kimi opens no conversation without a model, which is never asked anything here.
const UNUSED_MODEL = { KIMI_MODEL_NAME: "m", KIMI_MODEL_API_KEY: "k", KIMI_MODEL_BASE_URL: "http://127.0.0.1:9" };

function standard(file, connect, kept = OTHER, start = () => "") {
  const entry = `,\n    "swagger-docs": { "command": "npx", "args": [${OLD}], "env": { "MINE": "kept" } }`;
  const config = (old, project) => `{\n${start(project)}  "mcpServers": {\n    ${kept}${old ? entry : ""}\n  }\n}\n`;
  return { file, kept, config, connect };
}

const listing = (command) => async (options) => {
  const { stdout, stderr } = await execute("unshare", [...OFFLINE, command, "mcp", "list"], options);
  return /swagger-docs\b.*[ m]connected/i.test(stdout + stderr);
};

/** Sends messages to a client's own server mode, and ends it once `finish` has an outcome. */
async function converse(command, messages, options, finish) {
  const child = spawn("unshare", [...OFFLINE, ...command], { ...options, stdio: ["pipe", "pipe", "ignore"] });
  child.stdin.write(messages.map((message) => `${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`).join(""));
  let reply;
  for await (const line of createInterface(child.stdout)) {
    reply = JSON.parse(line);
    if (reply.id === 2) break;
  }
  const outcome = await finish(reply);
  child.kill();
  await once(child, "exit");
  return outcome;
}

/** For those with no list that works offline: they start their servers with an editor's first conversation. */
const inEditor =
  (...command) =>
  (options, hasListedTools) => {
    const messages = [
      { id: 1, method: "initialize", params: { protocolVersion: 1, clientCapabilities: {} } },
      { id: 2, method: "session/new", params: { cwd: options.cwd, mcpServers: [] } },
    ];
    return converse(command, messages, options, async () => {
      for (let tries = 0; tries < 50 && !hasListedTools(); tries++) await sleep(100);
      return hasListedTools();
    });
  };

const CODEX_OTHER = '# my comment\n[mcp_servers.other]\ncommand = "true"\nenv = { KEY = "${SECRET}" }\n';
const KILO_OTHER = '// my comment\n    "other": { "type": "local", "command": ["true"] }';
const KILO_ENTRY = `,\n    "swagger-docs": { "type": "local", "command": ["npx", ${OLD}], "environment": { "MINE": "kept" } }`;
const COMMENTED = `// my comment\n    ${OTHER}`;
const CLIENTS = {
  codex: {
    file: ".codex/config.toml",
    kept: CODEX_OTHER,
    config: (old) =>
      CODEX_OTHER +
      (old ? `\n[mcp_servers.swagger-docs]\ncommand = "npx"\nargs = [${OLD}]\nenv = { MINE = "kept" }\n` : ""),
    connect(options) {
      const messages = [
        { id: 1, method: "initialize", params: { clientInfo: { name: "t", version: "1" } } },
        { method: "initialized" },
        { id: 2, method: "mcpServerStatus/list", params: {} },
      ];
      const hasTools = ({ result }) =>
        result.data.some(({ name, tools }) => name === "swagger-docs" && tools.check_api_calls);
      return converse(["codex", "app-server"], messages, options, hasTools);
    },
  },
  claude: standard(
    ".claude.json",
    listing("claude"),
    OTHER,
    (project) => `  "projects": { "${project}": { "hasTrustDialogAccepted": true } },\n`,
  ),
  gemini: standard(".gemini/settings.json", listing("gemini"), COMMENTED),
  qwen: standard(".qwen/settings.json", listing("qwen"), COMMENTED),
  qoder: standard(".qoder/settings.json", inEditor("qodercli", "--acp"), COMMENTED),
  codebuddy: standard(".codebuddy/mcp.json", listing("codebuddy"), COMMENTED),
  kimi: standard(".kimi-code/mcp.json", inEditor("kimi", "acp")),
  kilo: {
    file: ".config/kilo/kilo.jsonc",
    kept: KILO_OTHER,
    config: (old) => `{\n  "mcp": {\n    ${KILO_OTHER}${old ? KILO_ENTRY : ""}\n  }\n}\n`,
    connect: listing("kilo"),
  },
};

for (const [name, client] of Object.entries(CLIENTS)) {
  test(name, { timeout: 180_000 }, async (t) => {
    const folder = scratch(t);
    const [home, project, shim, log] = ["home", "project", "shim", "launch.log"].map((part) => join(folder, part));
    const file = join(home, client.file);
    for (const path of [dirname(file), project, shim]) mkdirSync(path, { recursive: true });
    // Stands in for the registry, and records what the client passes on and what both say.
    const script = `#!/bin/sh\n{ echo "$@"; env; } >> "${log}"\ntee -a "${log}" | "${BINARY}" | tee -a "${log}"\n`;
    writeFileSync(join(shim, "npx"), script, { mode: 0o755 });
    const PATH = [shim, ...INSTALLED, "/usr/bin", "/bin", "/usr/sbin", "/sbin"].join(":");
    const own = { HOME: home, TMPDIR: folder, PATH, SECRET: "s3cret", GEMINI_CLI_TRUST_WORKSPACE: "true" };
    const options = { cwd: project, env: { ...own, ...UNUSED_MODEL, ...PASSED } };
    const ours = async (action) => {
      const { code, stderr } = await execute(BINARY, [action, name], options);
      assert.equal(code, 0, stderr);
      assert.ok(readFileSync(file, "utf8").includes(client.kept), `${action} changed another entry`);
    };
    const logged = () => (existsSync(log) ? readFileSync(log, "utf8") : "");
    const connects = () => {
      rmSync(log, { force: true });
      return client.connect(options, () => logged().includes('"name":"check_api_calls"'));
    };
    const assertConnects = async (...expected) => {
      assert.ok(await connects());
      const lines = logged().split("\n");
      for (const line of [...Object.entries(PASSED).map((pair) => pair.join("=")), ...expected])
        assert.ok(lines.includes(line), line);
    };

    writeFileSync(file, client.config(false, project));
    await ours("setup");
    await assertConnects(`--yes swagger-docs-mcp@${VERSION}`);
    writeFileSync(file, client.config(true, project));
    await ours("upgrade");
    const upgraded = readFileSync(file);
    await assertConnects(`-y swagger-docs-mcp@${VERSION}`, "MINE=kept");
    // Some clients lay their file out anew whenever they run.
    writeFileSync(file, upgraded);
    await ours("remove");
    assert.equal(readFileSync(file, "utf8"), client.config(false, project));
    assert.ok(!(await connects()));
  });
}

// Their files are only edited with --write. Cline's CLI lists its servers without starting them.
for (const [name, args, expected] of [
  ["opencode", ["mcp", "list"], /swagger-docs\b.*[ m]connected/],
  ["cline", ["config", "mcp"], /swagger-docs(?!-)/],
]) {
  test(name, { timeout: 180_000 }, async (t) => {
    const home = scratch(t);
    const PATH = [...INSTALLED, "/usr/bin", "/bin", "/usr/sbin", "/sbin"].join(":");
    const options = { cwd: home, env: { HOME: home, PATH, CLINE_DIR: join(home, "elsewhere") } };
    const listed = async () => (await execute("unshare", [...OFFLINE, name, ...args], options)).stdout;
    await execute(BINARY, ["setup", name, "--write", "--local"], options);
    assert.match(await listed(), expected);
    await execute(BINARY, ["remove", name, "--write"], options);
    assert.doesNotMatch(await listed(), expected);
  });
}
