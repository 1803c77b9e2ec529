// Usage: node scripts/tarballs.js [--all | target]
// Packs the root package and platform packages into dist/: this machine's, built now, or ones that build.js has built.
import { chmodSync, cpSync, mkdtempSync, mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import platform from "../npm/platform.cjs";
import { ROOT, findTarget, manifest, readJson, run, targets } from "./project.js";

const MAX_PACKED_BYTES = 15_000_000;
const dist = join(ROOT, "dist");
const [wanted] = process.argv.slice(2);

// npm's provenance requires each package to name the repository that built it.
const repository = { type: "git", url: `git+${manifest.repository}.git` };
if (wanted === "--all" && !manifest.repository.endsWith(`/${process.env.GITHUB_REPOSITORY}`)) {
  throw new Error("Set repository in package.json to this repository, then run: node scripts/manifests.js");
}

/** @param {object} packageManifest @param {[from: string, to: string][]} files */
function pack(packageManifest, files) {
  const stage = mkdtempSync(join(tmpdir(), "swagger-docs-pack-"));
  for (const [from, to] of [...files, ["LICENSE", "LICENSE"]]) {
    cpSync(join(ROOT, from), join(stage, to), {
      recursive: true,
      filter: (path) => !/npm[\\/](native|platforms)$/.test(path),
    });
    // Moving a build between CI jobs loses its mode.
    if (to === platform.NAME) chmodSync(join(stage, to), 0o755);
  }
  writeFileSync(join(stage, "package.json"), JSON.stringify({ ...packageManifest, repository }, null, 2));
  run("npm", ["pack", "--loglevel=warn", "--pack-destination", dist], { cwd: stage });
  rmSync(stage, { recursive: true });
}

run(process.execPath, ["scripts/manifests.js", "--check"]);
if (!wanted) run(process.execPath, ["scripts/build.js"]);
rmSync(dist, { recursive: true, force: true });
mkdirSync(dist);

for (const target of wanted === "--all"
  ? targets
  : [findTarget(wanted ?? platform.hostTarget()?.name ?? process.platform)]) {
  const folder = `npm/platforms/${target.name}`;
  const files = Object.values(platform.fileNames(target.os));
  pack(
    readJson(`${folder}/package.json`),
    files.map((file) => [`${wanted ? folder : "npm/native"}/${file}`, file]),
  );
}

// Added only here, so that a checkout installs before the platform packages are published.
const optionalDependencies = Object.fromEntries(
  targets.map((target) => [`${manifest.name}-${target.name}`, manifest.version]),
);
const published = { ...manifest, scripts: undefined, devDependencies: undefined, optionalDependencies };
pack(
  published,
  ["npm", "skills", "index.d.ts", "README.md", "CHANGELOG.md"].map((path) => [path, path]),
);

for (const file of readdirSync(dist)) {
  if (statSync(join(dist, file)).size > MAX_PACKED_BYTES)
    throw new Error(`${file} is larger than ${MAX_PACKED_BYTES} bytes.`);
}
