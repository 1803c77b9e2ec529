// Usage: node scripts/manifests.js [--check]
// Carries the version and the repository in package.json, and the targets in npm/targets.json, to wherever else they stand.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import platform from "../npm/platform.cjs";
import { ROOT, manifest, targets } from "./project.js";

const { name, version, license, engines, description, repository } = manifest;
const mcpName = `io.github${new URL(repository).pathname.replace("/", ".")}`;
/** What the MCP registry lists. */
const server = {
  $schema: "https://static.modelcontextprotocol.io/schemas/2025-12-11/server.schema.json",
  name: mcpName,
  description,
  version,
  repository: { url: repository, source: "github" },
  packages: [{ registryType: "npm", identifier: name, version, transport: { type: "stdio" } }],
};
const SKILL = `skills/${name}/SKILL.md`;
/** @param {string} path */
const read = (path) => (existsSync(join(ROOT, path)) ? readFileSync(join(ROOT, path), "utf8") : "");

const wanted = new Map([
  ["package.json", read("package.json").replace(/"mcpName": ".*"/, `"mcpName": "${mcpName}"`)],
  ["server.json", `${JSON.stringify(server, null, 2)}\n`],
  ["docs/index.html", read("docs/index.html").replaceAll(/https:\/\/github\.com\/[\w-]+\/[\w.-]+/g, repository)],
  [SKILL, read(SKILL).replaceAll(/(swagger-docs-mcp@)\S+/g, `$1${version}`)],
  ["Cargo.toml", read("Cargo.toml").replace(/^version = ".*"/m, `version = "${version}"`)],
  ["Cargo.lock", read("Cargo.lock").replaceAll(/(name = "swagger-docs-\w+"\nversion = )".*"/g, `$1"${version}"`)],
]);
for (const target of targets) {
  const platformManifest = {
    name: `${name}-${target.name}`,
    version,
    description: `The binary and addon of ${name} for ${target.name}`,
    license,
    engines,
    os: [target.os],
    cpu: [target.cpu],
    libc: target.libc && [target.libc],
    files: Object.values(platform.fileNames(target.os)),
    preferUnplugged: true,
  };
  wanted.set(`npm/platforms/${target.name}/package.json`, `${JSON.stringify(platformManifest, null, 2)}\n`);
}

for (const [path, text] of wanted) {
  if (read(path) === text) continue;
  if (process.argv.includes("--check")) throw new Error(`${path} is stale. Run: node scripts/manifests.js`);
  mkdirSync(dirname(join(ROOT, path)), { recursive: true });
  writeFileSync(join(ROOT, path), text);
}
