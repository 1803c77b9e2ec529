// Usage: node scripts/manifests.js [--check]
// Carries the version in package.json, and the targets in npm/targets.json, into every other manifest.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import platform from "../npm/platform.cjs";
import { ROOT, manifest, targets } from "./project.js";

const { name, version, license, engines } = manifest;
/** @param {string} path */
const read = (path) => (existsSync(join(ROOT, path)) ? readFileSync(join(ROOT, path), "utf8") : "");

const wanted = new Map([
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
