// What the scripts share.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

/** @import { Target } from "../npm/platform.cjs" */

export const ROOT = fileURLToPath(new URL("..", import.meta.url));

/** @param {string} path relative to the root */
export const readJson = (path) => JSON.parse(readFileSync(join(ROOT, path), "utf8"));

export const manifest = readJson("package.json");

/** @type {Target[]} */
export const targets = readJson("npm/targets.json");

/** @param {string} name */
export function findTarget(name) {
  const target = targets.find((candidate) => candidate.name === name);
  if (!target)
    throw new Error(`There is no target ${name}. There are: ${targets.map((known) => known.name).join(", ")}.`);
  return target;
}

/**
 * Runs a command with its output on stderr, so that stdout stays the product's. Exits if it fails.
 * @param {string} command
 * @param {string[]} args
 * @param {import("node:child_process").SpawnSyncOptions} [options]
 */
export function run(command, args, options) {
  // On Windows, npm is a batch file.
  const shell = process.platform === "win32" && command === "npm";
  const quoted = shell ? args.map((argument) => `"${argument}"`) : args;
  const { status, error } = spawnSync(command, quoted, { cwd: ROOT, stdio: ["ignore", 2, 2], shell, ...options });
  if (error)
    console.error(`${command} cannot run: ${error.message}. Building needs Rust (https://rustup.rs) and a C compiler.`);
  if (status !== 0) process.exit(status ?? 1);
}
