// The real Codex, Claude Code and Gemini CLI, each with a throw-away home, an empty environment and no network. Needs root.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { BINARY, ROOT, VERSION, execute, scratch } from "../support/product.js";

const INSTALLED = join(ROOT, ".ci/cache/clients/node_modules/.bin");
const OTHER_JSON = '"other": { "command": "true", "env": { "KEY": "${SECRET}" } }';
const PASSED = { SWAGGER_DOCS_AUTH: "{}", SWAGGER_DOCS_ALLOWED_ORIGINS: "http://127.0.0.1:1" };

const CLIENTS = {
  codex: {
    file: ".codex/config.toml",
    kept: '# my comment\n[mcp_servers.other]\ncommand = "true"\nenv = { KEY = "${SECRET}" }\n',
    config: (kept, old) =>
      kept +
      (old
        ? '\n[mcp_servers.swagger-docs]\ncommand = "npx"\nargs = ["-y", "swagger-docs-mcp@0.1.4"]\nenv = { MINE = "kept" }\n'
        : ""),
    async connect(args, options) {
      const child = spawn("unshare", [...args, "app-server"], { ...options, stdio: ["pipe", "pipe", "ignore"] });
      const messages = [
        { id: 1, method: "initialize", params: { clientInfo: { name: "t", version: "1" } } },
        { method: "initialized" },
        { id: 2, method: "mcpServerStatus/list", params: {} },
      ];
      child.stdin.write(messages.map((message) => `${JSON.stringify(message)}\n`).join(""));
      let servers = [];
      for await (const line of createInterface(child.stdout)) {
        const { id, result } = JSON.parse(line);
        if (id === 2) {
          servers = result.data;
          break;
        }
      }
      child.stdin.end();
      await once(child, "exit");
      return Object.keys(servers.find(({ name }) => name === "swagger-docs")?.tools ?? {}).length === 6;
    },
  },
  claude: {
    file: ".claude.json",
    kept: OTHER_JSON,
    config: (kept, old, project) =>
      `{\n  "projects": { "${project}": { "hasTrustDialogAccepted": true } },\n${jsonServers(kept, old)}}\n`,
    connect: listsAsConnected,
  },
  gemini: {
    file: ".gemini/settings.json",
    kept: `// my comment\n    ${OTHER_JSON}`,
    config: (kept, old) => `{\n${jsonServers(kept, old)}}\n`,
    connect: listsAsConnected,
  },
};

function jsonServers(kept, old) {
  const entry =
    ',\n    "swagger-docs": { "command": "npx", "args": ["-y", "swagger-docs-mcp@0.1.4"], "env": { "MINE": "kept" } }';
  return `  "mcpServers": {\n    ${kept}${old ? entry : ""}\n  }\n`;
}

async function listsAsConnected(args, options) {
  const { stdout, stderr } = await execute("unshare", [...args, "mcp", "list"], options);
  return /swagger-docs: .* Connected/.test(stdout + stderr);
}

for (const [name, client] of Object.entries(CLIENTS)) {
  test(name, { timeout: 180_000 }, async (t) => {
    const folder = scratch(t);
    const [home, project, shim, log] = ["home", "project", "shim", "launch.log"].map((part) => join(folder, part));
    const file = join(home, client.file);
    for (const path of [dirname(file), project, shim]) mkdirSync(path, { recursive: true });
    // Stands in for the registry, and records what the client passes on and what it sends.
    writeFileSync(join(shim, "npx"), `#!/bin/sh\n{ echo "$@"; env; } > "${log}"\ntee -a "${log}" | "${BINARY}"\n`, {
      mode: 0o755,
    });
    const PATH = [shim, INSTALLED, dirname(process.execPath), "/usr/bin", "/bin"].join(":");
    const options = {
      cwd: project,
      env: { HOME: home, TMPDIR: folder, PATH, SECRET: "s3cret", GEMINI_CLI_TRUST_WORKSPACE: "true", ...PASSED },
    };
    const ours = async (action) => {
      const { code, stderr } = await execute(BINARY, [action, name], options);
      assert.equal(code, 0, stderr);
      assert.ok(readFileSync(file, "utf8").includes(client.kept), `${action} changed another entry`);
    };
    const assertConnects = async (...expected) => {
      const written = readFileSync(file);
      assert.ok(await client.connect(["-n", name], options));
      const lines = readFileSync(log, "utf8").split("\n");
      for (const line of [
        `--yes swagger-docs-mcp@${VERSION}`,
        ...Object.entries(PASSED).map((pair) => pair.join("=")),
        ...expected,
      ])
        assert.ok(lines.includes(line), line);
      t.diagnostic(`sent ${lines.flatMap((line) => /"method":"([^"]+)"/.exec(line)?.[1] ?? []).join(", ")}`);
      // Claude Code lays its file out anew whenever it runs.
      writeFileSync(file, written);
    };

    writeFileSync(file, client.config(client.kept, false, project));
    await ours("setup");
    await assertConnects();
    writeFileSync(file, client.config(client.kept, true, project));
    await ours("upgrade");
    await assertConnects("MINE=kept");
    await ours("remove");
    assert.equal(readFileSync(file, "utf8"), client.config(client.kept, false, project));
    assert.ok(!(await client.connect(["-n", name], options)));
  });
}
