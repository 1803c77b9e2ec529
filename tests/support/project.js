// A scratch project with a generated folder, and a server whose document can change.
import assert from "node:assert/strict";
import * as fs from "node:fs";
import { dirname, join } from "node:path";
import { generate } from "swagger-docs-mcp";
import { STRICT } from "./clients.js";
import { cli, scratch, tsc } from "./product.js";
import { pets, site } from "./site.js";

export const MANIFEST = ".swagger-docs-mcp.json";
export const EXCERPT = ".swagger-docs-mcp.api.json";

/** `files` has each text under its path from `root`. */
export function writeFiles(root, files) {
  for (const [name, text] of Object.entries(files)) {
    fs.mkdirSync(dirname(join(root, name)), { recursive: true });
    fs.writeFileSync(join(root, name), typeof text === "string" || Buffer.isBuffer(text) ? text : JSON.stringify(text));
  }
  return root;
}

export async function project(t, document = pets()) {
  const routes = { "/spec": document };
  const docsUrl = `${(await site(t, routes)).origin}/spec`;
  const root = scratch(t);
  const out = join(root, "src/api");
  const read = (name) => fs.readFileSync(join(out, name), "utf8");
  return {
    root,
    out,
    docsUrl,
    read,
    write: (name, text) => writeFiles(out, { [name]: text }),
    contents: () => Object.fromEntries(fs.readdirSync(out).map((name) => [name, read(name)])),
    release: (next) => (routes["/spec"] = next),
    run: (...args) => cli(["generate", docsUrl, "--out", out, ...args]),
    report: (options) => generate({ docsUrl, out, ...options }),
    async compile(usage, options) {
      const compilerOptions = { ...STRICT, noEmit: true, module: "esnext", moduleResolution: "bundler", ...options };
      writeFiles(root, { "src/usage.ts": usage, "tsconfig.json": { compilerOptions } });
      const { code, stdout } = await tsc(["-p", "."], root);
      assert.equal(code, 0, stdout);
    },
  };
}
