// Installs the tarballs in dist/ (`npm run tarballs` makes them) as a user would: in an empty folder, with no Rust.
import assert from "node:assert/strict";
import { existsSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { test } from "node:test";
import { ROOT, VERSION, connect, execute, scratch, tsc } from "../support/product.js";
import { hosted, pets } from "../support/site.js";

const shell = process.platform === "win32";
const hasRust = (folder) => ["cargo", "cargo.exe"].some((file) => existsSync(join(folder, file)));

test("the packed package serves MCP, the terminal and JavaScript", async (t) => {
  const [cwd, docsUrl] = [scratch(t), await hosted(t, pets())];
  const PATH = process.env.PATH.split(delimiter)
    .filter((folder) => !hasRust(folder))
    .join(delimiter);
  const run = async (command, args) => {
    const { code, stdout, stderr } = await execute(command, args, { cwd, shell, env: { ...process.env, PATH } });
    assert.equal(code, 0, stdout + stderr);
    return stdout;
  };
  writeFileSync(join(cwd, "package.json"), '{"type": "module"}');
  await run("npm", [
    "install",
    "--offline",
    "--no-audit",
    ...readdirSync(join(ROOT, "dist")).map((file) => join(ROOT, "dist", file)),
  ]);
  const installed = join(cwd, "node_modules/swagger-docs-mcp");
  const { scripts, dependencies, optionalDependencies } = JSON.parse(readFileSync(join(installed, "package.json")));
  assert.deepEqual(
    [scripts, dependencies, Object.values(optionalDependencies), existsSync(join(installed, "npm/native"))],
    [undefined, undefined, Array(8).fill(VERSION), false],
  );

  const { client, succeed } = await connect(t, { PATH }, "npx", ["--no", "swagger-docs-mcp"], cwd);
  assert.equal((await succeed("get_api_by_path", { docsUrl, path: "/pets/7" })).data.operation.operationId, "getPet");
  await client.close();
  assert.equal(
    JSON.parse(await run("npx", ["--no", "swagger-docs-mcp", "doctor", docsUrl, "--json"])).document.operationCount,
    4,
  );

  const program = `import { ApiDocsService } from "swagger-docs-mcp";
    console.log((await new ApiDocsService().listCategories("${docsUrl}", undefined, 1, 20)).data.items[0].name);`;
  for (const file of ["main.js", "typed.ts"]) writeFileSync(join(cwd, file), program);
  assert.equal(await run("node", ["main.js"]), "Pet Store\n");
  assert.deepEqual(await tsc(["--strict", "--noEmit", "--module", "nodenext", "typed.ts"], cwd), {
    code: 0,
    stdout: "",
    stderr: "",
  });
});
