// Generated clients, compiled and loaded as a project would.
import assert from "node:assert/strict";
import { symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { cli, ROOT, scratch, tsc } from "./product.js";

export const STRICT = { strict: true, noUnusedLocals: true, verbatimModuleSyntax: true, types: [] };

/** A project's usual wrapper, with the JSON default that such wrappers set. */
const wrapper = (baseURL) => `
  import axios from "axios";
  const instance = axios.create({ baseURL: "${baseURL}", proxy: false, headers: { "Content-Type": "application/json" } });
  instance.interceptors.response.use((response) => response.data);
  export default instance;
`;

/** The client of a document twice: with our `fetch` transport, and through axios. */
export async function loadClients(t, docsUrl, baseUrl) {
  const folder = scratch(t);
  symlinkSync(join(ROOT, "node_modules"), join(folder, "node_modules"), "junction");
  writeFileSync(join(folder, "package.json"), '{"type": "module"}');
  writeFileSync(join(folder, "tsconfig.json"), JSON.stringify({ compilerOptions: { ...STRICT, module: "nodenext" } }));
  writeFileSync(join(folder, "request.ts"), wrapper(baseUrl));
  for (const [name, ...rest] of [["fetch"], ["axios", "--request", "../request.js"]]) {
    const { code, stderr } = await cli(["generate", docsUrl, "--out", join(folder, name), ...rest]);
    assert.equal(code, 0, stderr);
  }
  const { code, stdout } = await tsc(["-p", "."], folder);
  assert.equal(code, 0, stdout);
  const load = (name) => import(pathToFileURL(join(folder, name, "index.js")));
  const clients = { fetch: await load("fetch"), axios: await load("axios") };
  clients.fetch.configure({ baseUrl });
  return clients;
}
