// Finds this machine's binary and addon. It is CommonJS in old syntax, so that an old Node gets as far as the advice.
"use strict";
const fs = require("fs");
const path = require("path");

const NAME = "swagger-docs-mcp";

/** @typedef {{name: string, os: string, cpu: string, libc?: string, triple: string}} Target */

/** @returns {Target | undefined} */
function hostTarget() {
  /** @type {Target[]} */
  const targets = require("./targets.json");
  const libc = process.platform === "linux" ? hostLibc() : undefined;
  return targets.find(
    (target) => target.os === process.platform && target.cpu === process.arch && target.libc === libc,
  );
}

/** Asks which loader this very process runs on: `process.report` would cost more than the whole launch. */
function hostLibc() {
  const maps = fs.existsSync("/proc/self/maps") ? fs.readFileSync("/proc/self/maps", "latin1") : "";
  return maps.includes("/ld-musl-") ? "musl" : "glibc";
}

/** @param {string} os */
function fileNames(os) {
  return { binary: os === "win32" ? `${NAME}.exe` : NAME, addon: `${NAME}.node` };
}

/**
 * A build from source comes first, then the platform package.
 * @param {"binary" | "addon"} kind
 * @returns {string}
 * @throws {Error} with a `code`, and a message that gives the remedy
 */
function locate(kind) {
  if (parseInt(process.versions.node, 10) < 20) {
    throw failure(
      "UNSUPPORTED_NODE_VERSION",
      `${NAME} needs Node 20 or later, and this is ${process.versions.node}. Upgrade Node.`,
    );
  }
  const file = fileNames(process.platform)[kind];
  const built = path.join(__dirname, "native", file);
  if (fs.existsSync(built)) return built;

  const target = hostTarget();
  if (!target) {
    const remedy = "Install Rust, then install the package from its git repository, which builds it.";
    throw failure(
      "CLIENT_COMMAND_FAILED",
      `${NAME} has no build for ${process.platform} on ${process.arch}. ${remedy}`,
    );
  }
  const installed = resolve(target, file);
  if (installed) return installed;
  throw failure("CLIENT_COMMAND_FAILED", `The package ${NAME}-${target.name} is not installed. ${whyMissing()}`);
}

/** @param {Target} target @param {string} file */
function resolve(target, file) {
  try {
    return require.resolve(`${NAME}-${target.name}/${file}`);
  } catch {
    return undefined;
  }
}

function whyMissing() {
  if (fs.existsSync(path.join(__dirname, "..", "Cargo.toml"))) return "This is a checkout: run `npm run build`.";
  const other = require("./targets.json").find((target) => resolve(target, "package.json"));
  return other
    ? `The one for ${other.name} is, so node_modules comes from another system. Delete it and install again here.`
    : "It is an optional dependency: install again with `--include=optional`, and without `--omit=optional`.";
}

/** @param {string} code @param {string} message */
function failure(code, message) {
  return Object.assign(new Error(message), { code });
}

module.exports = { NAME, fileNames, hostTarget, locate };
