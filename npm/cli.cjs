#!/usr/bin/env node
// Hands over to the native binary, with stdio, signals and exit code intact.
"use strict";
const fs = require("fs");
const { locate } = require("./platform.cjs");

const args = process.argv.slice(2);

/** @param {Error & {code?: string}} error @returns {never} */
function fail(error) {
  const isOurs = error.code === "UNSUPPORTED_NODE_VERSION" || error.code === "CLIENT_COMMAND_FAILED";
  const code = isOurs ? error.code : "CLIENT_COMMAND_FAILED";
  const message = isOurs ? error.message : `The binary cannot start: ${error.message}. Install the package again.`;
  const report = { status: "error", error: { code, stage: "runtime_check", message } };
  console.error(args.includes("--json") ? JSON.stringify(report, null, 2) : `[${code}] ${message}`);
  process.exit(1);
}

function launch() {
  const binary = locate("binary");
  process.env.SWAGGER_DOCS_NODE_VERSION = process.versions.node;
  // A failed `execve` aborts Node, so what can be checked is checked first.
  fs.accessSync(binary, fs.constants.X_OK);
  const execve = Reflect.get(process, "execve");
  if (execve && process.platform !== "win32") execve(binary, [binary].concat(args), process.env);

  const child = require("child_process").spawn(binary, args, { stdio: "inherit" });
  for (const signal of /** @type {const} */ (["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"])) {
    process.on(signal, () => child.kill(signal));
  }
  child.on("error", fail);
  child.on("exit", (code, signal) => {
    if (!signal) process.exit(code);
    process.removeAllListeners(signal);
    process.exitCode = 1;
    process.kill(process.pid, signal);
  });
}

try {
  launch();
} catch (error) {
  fail(/** @type {Error} */ (error));
}
