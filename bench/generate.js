// `generate` beside openapi-typescript and hey-api: whole processes, on a saved document. The memory figures need GNU time.
import assert from "node:assert/strict";
import { mkdtempSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { convertObj } from "swagger2openapi";
import { BINARY, execute } from "../tests/support/product.js";
import { here, median, round } from "./harness.js";

const DOCUMENTS = [
  "college-plan.v2.json",
  "sales.v2.json",
  "ruoyi-ai.v31.json",
  "gitea.v2.json",
  "kubernetes.v2.json",
  "openai.v31.yaml",
  "github.json",
];
const peer = (script) => [process.execPath, here(`node_modules/${script}`)];

/** The median of several runs, each into a new folder. */
async function measure(folder, command, runs) {
  const results = [];
  for (let index = 0; index < runs; index++) {
    const out = mkdtempSync(join(folder, "out-"));
    const started = performance.now();
    const { code, stderr } = await execute("/usr/bin/time", ["-f", "%M", ...command(out)], { cwd: folder });
    const ms = performance.now() - started;
    assert.equal(code, 0, stderr);
    const sizes = readdirSync(out, { recursive: true })
      .filter((file) => file.endsWith(".ts"))
      .map((file) => statSync(join(out, file)).size);
    results.push({
      ms,
      mb: Number(stderr.trim().split("\n").at(-1)) / 1000,
      kb: sizes.reduce((sum, size) => sum + size) / 1000,
    });
  }
  return Object.fromEntries(
    ["ms", "mb", "kb"].map((key) => [key, round(median(results.map((result) => result[key])), 0)]),
  );
}

export async function run(origin, only) {
  const folder = mkdtempSync(join(tmpdir(), "generate-"));
  const save = async (file) => {
    const text = await (await fetch(`${origin}/${file}`)).text();
    writeFileSync(join(folder, file), text);
    return text;
  };
  const ours = (file) => measure(folder, (out) => [BINARY, "generate", file, "--out", out], 7);
  const rows = {};
  for (const file of DOCUMENTS.filter((name) => name.includes(only ?? ""))) {
    const text = await save(file);
    // openapi-typescript reads OpenAPI 3 alone. The conversion is not timed.
    const converted = file.includes(".v2.")
      ? (await convertObj(JSON.parse(text), { patch: true, warnOnly: true })).openapi
      : undefined;
    writeFileSync(join(folder, `3-${file}`), converted ? JSON.stringify(converted) : text);
    const own = await ours(file);
    const types = await measure(
      folder,
      (out) => [...peer("openapi-typescript/bin/cli.js"), `3-${file}`, "-o", join(out, "api.ts")],
      1,
    ).catch(() => undefined);
    const hey = await measure(
      folder,
      (out) => [...peer("@hey-api/openapi-ts/bin/run.js"), "-i", `./${file}`, "-o", out],
      1,
    ).catch(() => undefined);
    const shown = (result) => (result ? `${result.ms} ms, ${result.mb} MB, ${result.kb} kB` : "fails");
    const best = (key) => Math.min(...[types, hey].map((result) => result?.[key] ?? Infinity));
    rows[file] = {
      ours: shown(own),
      "openapi-typescript": shown(types),
      "hey-api": shown(hey),
      "times faster": types || hey ? round(best("ms") / own.ms, 0) : "-",
      "of the memory": round(own.mb / best("mb")),
    };
  }
  console.table(rows);
  for (const file of ["2000.json", "20000.json"]) await save(file);
  console.table({ "2,000 operations": await ours("2000.json"), "20,000": await ours("20000.json") });
  rmSync(folder, { recursive: true });
}
