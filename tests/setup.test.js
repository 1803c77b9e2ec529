// setup, upgrade and remove in a throw-away home. tests/checks/clients.check.js runs the real clients.
import assert from "node:assert/strict";
import * as fs from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { BINARY, UNIX_ONLY, VERSION, execute, scratch } from "./support/product.js";

const PACKAGE = `swagger-docs-mcp@${VERSION}`;
const IS_WINDOWS = process.platform === "win32";
const FILES = {
  codex: ".codex/config.toml",
  claude: ".claude.json",
  gemini: ".gemini/settings.json",
  qwen: ".qwen/settings.json",
  qoder: ".qoder/settings.json",
  codebuddy: ".codebuddy/.mcp.json",
  kimi: ".kimi-code/mcp.json",
  kilo: ".config/kilo/kilo.json",
};

function entryFor(client, command, args) {
  if (client === "kilo")
    return JSON.stringify({ mcp: { "swagger-docs": { type: "local", command: [command, ...args] } } });
  if (client !== "codex") return JSON.stringify({ mcpServers: { "swagger-docs": { command, args } } });
  return `[mcp_servers.swagger-docs]\ncommand = ${JSON.stringify(command)}\nargs = ${JSON.stringify(args)}\n`;
}

function home(t, client, text) {
  const folder = scratch(t);
  const file = join(folder, FILES[client] ?? "none");
  const bin = join(folder, "bin");
  fs.mkdirSync(bin);
  for (const name of Object.keys(FILES))
    fs.writeFileSync(join(bin, IS_WINDOWS ? `${name}.cmd` : name), "", { mode: 0o755 });
  if (text !== undefined) {
    fs.mkdirSync(dirname(file), { recursive: true });
    fs.writeFileSync(file, text);
  }
  const env = {
    HOME: folder,
    USERPROFILE: folder,
    APPDATA: folder,
    PATH: bin,
    PATHEXT: ".CMD",
    SWAGGER_DOCS_LANG: "en",
  };
  const run = (action, ...rest) => execute(BINARY, [action, client, ...rest], { env });
  const succeed = async (...args) => {
    const { code, stdout, stderr } = await run(...args);
    assert.equal(code, 0, stderr);
    return stdout;
  };
  const refuse = async (action, pattern) => {
    const before = fs.existsSync(file) && fs.readFileSync(file, "utf8");
    const { code, stderr } = await run(action);
    assert.deepEqual([code, fs.existsSync(file) && fs.readFileSync(file, "utf8")], [1, before]);
    assert.match(stderr, pattern);
  };
  return { folder, file, env, run, succeed, refuse, read: () => fs.readFileSync(file, "utf8") };
}

for (const client of Object.keys(FILES)) {
  test(`${client}: every state of the entry`, async (t) => {
    const { succeed, refuse, read, file, env } = home(t, client);
    await refuse("upgrade", /setup/);
    assert.match(await succeed("remove"), /no "swagger-docs" entry/);
    assert.ok((await succeed("setup")).includes(`File: ${file}\nCommand: npx --yes ${PACKAGE}\nNext:`));
    if (!IS_WINDOWS) assert.equal(fs.statSync(file).mode & 0o777, 0o600);
    for (const action of ["setup", "upgrade"]) assert.match(await succeed(action), /already/);
    const { clients } = JSON.parse((await execute(BINARY, ["doctor", "--json"], { env })).stdout);
    assert.deepEqual(
      clients.filter(({ version }) => version),
      [{ id: client, state: "configured", version: VERSION, file }],
    );
    await succeed("upgrade", "--local");
    assert.ok(read().replaceAll("\\\\", "\\").includes(BINARY) && !read().includes(PACKAGE));
    await refuse("setup", /^\[CLIENT_CONFIG_CONFLICT\].*upgrade/);
    await succeed("remove");
    assert.doesNotMatch(read(), /swagger-docs/);
    env.PATH = "";
    await refuse("setup", /^\[CLIENT_NOT_FOUND\]/);
  });

  test(`${client}: only what a release wrote is ours`, async (t) => {
    const [ours, theirs] = ["swagger-docs-mcp", "other"].map((name) => {
      const folder = scratch(t);
      fs.writeFileSync(join(folder, "package.json"), JSON.stringify({ name }));
      return join(folder, "dist/index.js");
    });
    for (const launch of [
      ["npx", ["-y", "swagger-docs-mcp@0.1.4"]],
      ["npx", ["--yes", "swagger-docs-mcp@0.2.0"]],
      [BINARY, []],
      ["cmd", ["/c", "npx.cmd", "-y", "swagger-docs-mcp@latest"]],
      ["node", [ours]],
    ]) {
      const { succeed, read } = home(t, client, entryFor(client, ...launch));
      await succeed("upgrade");
      assert.ok(read().includes(PACKAGE));
      await home(t, client, entryFor(client, ...launch)).succeed("remove");
    }
    const foreign = [
      ["uvx", []],
      ["npx", ["-y", "swagger-docs-mcp@npm:other"]],
      ["npx", ["-y", "swagger-docs-mcp-fork"]],
      ["npx", ["--yes", PACKAGE, "--x"]],
      ["npx", ["--package=other", PACKAGE]],
      ["npx", ["other", PACKAGE]],
      ["node", [theirs]],
    ];
    for (const text of [...foreign.map((launch) => entryFor(client, ...launch)), '{"token": "s3cret" oops']) {
      for (const action of ["setup", "upgrade", "remove"])
        await home(t, client, text).refuse(action, /^\[CLIENT_CONFIG_CONFLICT\](?!.*s3cret)/);
    }
  });
}

test("codex: all else in the file stays byte for byte", async (t) => {
  const head =
    "\ufeff# mine\r\na.x = 1\r\nb = 2\na.y = 3\r\n\r\n[mcp_servers.other]\r\nenv = { K = '${SECRET}' }\r\n# about other\r\n";
  const tail = "\r\n# tail\r\n[profile]\r\nx = 1";
  const entry = (args, more) =>
    `[mcp_servers.swagger-docs]\r\ncommand = "npx" # how\r\nargs = ${args}\r\ntimeout = 5\r\n${more}[mcp_servers.swagger-docs.env]\r\nSWAGGER_DOCS_AUTH = "mine"\r\n`;
  const { succeed, read } = home(t, "codex", head + entry('["-y", # why\r\n "swagger-docs-mcp@0.1.4"]', "") + tail);
  await succeed("upgrade");
  const passed =
    '["SWAGGER_DOCS_ALLOWED_ORIGINS", "SWAGGER_DOCS_PROXY", "SWAGGER_DOCS_MAX_REPLY_BYTES", "SWAGGER_DOCS_LANG", "NODE_EXTRA_CA_CERTS", "SWAGGER_DOCS_TIMEOUT_MS", "SWAGGER_DOCS_MAX_DOCUMENT_BYTES"]';
  assert.equal(read(), head + entry(`["-y", # why\r\n "${PACKAGE}"]`, `env_vars = ${passed}\r\n`) + tail);
  await succeed("remove");
  assert.equal(read(), head + tail);
  await succeed("setup");
  assert.ok(read().includes(head) && read().includes(tail));
});

test("gemini: comments, line ends, mode, links and the user's own values stay", UNIX_ONLY, async (t) => {
  const text =
    '{\r\n\t// mine\r\n\t"mcpServers": {\r\n\t\t"other": { "env": { "K": "${SECRET}" } } // theirs\r\n\t}\r\n}\r\n';
  const { succeed, read, file, folder } = home(t, "gemini", text);
  fs.renameSync(file, join(folder, "dotfile"));
  fs.symlinkSync("../dotfile", file);
  fs.chmodSync(file, 0o640);
  await succeed("setup");
  assert.match(read(), /"SWAGGER_DOCS_AUTH": "\$\{SWAGGER_DOCS_AUTH\}"/);
  assert.doesNotMatch(read(), /[^\r]\n/);
  fs.writeFileSync(file, read().replace("${SWAGGER_DOCS_AUTH}", "mine").replace(`${VERSION}"`, '0.1.4" /* pinned */'));
  await succeed("upgrade");
  assert.match(read(), /pinned[^]*"SWAGGER_DOCS_AUTH": "mine"/);
  await succeed("remove");
  assert.deepEqual([read(), fs.lstatSync(file).isSymbolicLink(), fs.statSync(file).mode & 0o777], [text, true, 0o640]);
});

test("claude: waits for the client's lock, and keeps what it wrote", async (t) => {
  const { succeed, read, file } = home(t, "claude", "{}");
  fs.mkdirSync(`${file}.lock`);
  const setup = succeed("setup");
  await sleep(200);
  fs.writeFileSync(file, '{"written": "half an emoji \\ud83d"}');
  fs.rmdirSync(`${file}.lock`);
  await setup;
  assert.deepEqual(
    [Object.keys(JSON.parse(read())), fs.existsSync(`${file}.lock`)],
    [["written", "mcpServers"], false],
  );
  assert.equal(JSON.parse(read()).written, "half an emoji \ud83d");
});

test("a read-only file, a failed write or a kill during it leaves the old config whole", UNIX_ONLY, async (t) => {
  const text = JSON.stringify({ history: "x".repeat(100_000) });
  const { refuse, read, file, env } = home(t, "gemini", text);
  // A limit on file size fails a write part-way as a full disk does, or kills the writer if its signal is not ignored.
  for (const [trap, outcome] of [
    ["trap '' XFSZ;", 1],
    ["", "SIGXFSZ"],
  ]) {
    const { code } = await execute(
      "/bin/sh",
      ["-c", `${trap} ulimit -c 0; ulimit -f 8; exec "$0" setup gemini`, BINARY],
      { env },
    );
    assert.deepEqual([code, read()], [outcome, text]);
  }
  fs.chmodSync(file, 0o444);
  await refuse("setup", /^\[CLIENT_COMMAND_FAILED\].*read-only/);
});

test("the other clients get JSON to paste, and no file is touched", async (t) => {
  const [command, args] = ["npx", ["--yes", PACKAGE]];
  const standard = { mcpServers: { "swagger-docs": { command, args } } };
  const shapes = {
    ...Object.fromEntries(
      ["cursor", "windsurf", "trae", "trae-cn", "cline", "roo-code", "kiro-cli"].map((id) => [id, standard]),
    ),
    copilot: { servers: { "swagger-docs": { type: "stdio", command, args } } },
    opencode: { mcp: { servers: { "swagger-docs": { type: "local", command: [command, ...args], codemode: false } } } },
  };
  for (const [client, shape] of Object.entries(shapes)) {
    const { run, succeed, folder } = home(t, client);
    const { stdout, stderr } = await run("setup");
    assert.deepEqual(JSON.parse(stdout), shape);
    assert.match(stderr, /\.json/);
    assert.match(await succeed("remove"), /^Delete .*\.json/);
    assert.deepEqual(fs.readdirSync(folder), ["bin"]);
  }
  assert.equal((await home(t, "list").succeed("setup")).trim().split("\n").length, 17);
  await home(t, "emacs").refuse("setup", /^\[INVALID_CLI_ARGUMENT\]/);
});

test("upgrade changes the version alone", async (t) => {
  for (const [command, ...args] of [
    ["/opt/node/bin/npx", "-y"],
    ["cmd", "/c", "npx", "--registry", "https://me:s3cret@example.invalid", "--yes"],
    ["npx", "--yes", "--prefer-offline", "--registry=https://example.invalid"],
  ]) {
    const { succeed, read } = home(t, "claude", entryFor("claude", command, [...args, "swagger-docs-mcp@0.2.0"]));
    assert.doesNotMatch(await succeed("upgrade"), /s3cret/);
    assert.equal(read(), entryFor("claude", command, [...args, PACKAGE]));
    assert.match(await succeed("setup"), /already/);
  }
});

test("--write edits a printed client's user file, and doctor then finds it", async (t) => {
  for (const client of ["vscode", "cursor", "windsurf", "trae", "trae-cn", "cline", "roo", "kiro", "opencode"]) {
    const { succeed, env, folder } = home(t, client);
    const survey = async () =>
      JSON.parse((await execute(BINARY, ["doctor", "--json"], { env })).stdout).clients.find(({ id }) => id === client);
    assert.equal(await survey(), undefined);
    await succeed("setup", "--write");
    const { file, version } = await survey();
    assert.deepEqual([version, file.startsWith(folder)], [VERSION, true]);
    const older = fs.readFileSync(file, "utf8").replace(VERSION, "0.2.0").replace("{", '{"mine": 1,');
    fs.writeFileSync(file, older);
    for (const action of ["upgrade", "remove"]) await succeed(action);
    assert.equal(fs.readFileSync(file, "utf8"), older);
    await succeed("upgrade", "--write");
    assert.equal(fs.readFileSync(file, "utf8"), older.replace("0.2.0", VERSION));
    await succeed("remove", "--write");
    assert.deepEqual([(await survey()).state, JSON.parse(fs.readFileSync(file)).mine], ["absent", 1]);
  }
});
