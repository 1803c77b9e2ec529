// Usage: node scripts/build.js [--quick | target]
// Builds the binary and the addon: for this machine into npm/native, or for a target of npm/targets.json into its package.
// --quick leaves them unoptimised.
import { chmodSync, copyFileSync, mkdirSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import platform from "../npm/platform.cjs";
import { ROOT, findTarget, run } from "./project.js";

/** The oldest glibc that Node 20 itself runs on. */
const GLIBC = "2.28";

if (process.env.npm_command === "publish") {
  throw new Error(
    "This folder holds one machine's build. Publish what `npm run tarballs` makes: see docs/releasing.md.",
  );
}

const [argument] = process.argv.slice(2);
const isQuick = argument === "--quick";
const target = argument === undefined || isQuick ? undefined : findTarget(argument);
const os = target?.os ?? process.platform;
const built = resolve(
  ROOT,
  process.env.CARGO_TARGET_DIR ?? "target",
  target?.triple ?? "",
  isQuick ? "debug" : "release",
);
const destination = target ? join(ROOT, "npm/platforms", target.name) : join(ROOT, "npm/native");

// Zig links Linux targets against a chosen libc, whatever the build machine has.
const command = target?.os === "linux" ? "zigbuild" : "build";
const triple = target ? ["--target", target.triple + (target.libc === "glibc" ? `.${GLIBC}` : "")] : [];
// A static musl cannot make a shared library, and a static Windows runtime needs no installer.
const runtime =
  (target ?? platform.hostTarget())?.libc === "musl" ? "-crt-static" : os === "win32" ? "+crt-static" : undefined;
const flags = runtime && { RUSTFLAGS: `${process.env.RUSTFLAGS ?? ""} -C target-feature=${runtime}` };
run("cargo", [command, "--profile", isQuick ? "dev" : "release", "--locked", "--workspace", ...triple], {
  env: { ...process.env, ...flags },
});

const library = os === "win32" ? "swagger_docs_napi.dll" : `libswagger_docs_napi.${os === "darwin" ? "dylib" : "so"}`;
const { binary, addon } = platform.fileNames(os);
mkdirSync(destination, { recursive: true });
for (const [from, to] of [
  [binary, binary],
  [library, addon],
]) {
  // A running server may have the old file mapped, so it is replaced, not overwritten.
  rmSync(join(destination, to), { force: true });
  copyFileSync(join(built, from), join(destination, to));
  chmodSync(join(destination, to), 0o755);
}
