// The client of every real document compiles, with TypeScript 5 and 7.
import assert from "node:assert/strict";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { generate } from "swagger-docs-mcp";
import { STRICT } from "../support/clients.js";
import { execute, ROOT, scratch } from "../support/product.js";
import { SHARED, wholeDocuments } from "../support/shared.js";

const GITHUB = join(ROOT, ".ci/cache/github/node_modules/@octokit/openapi/generated/api.github.com.json");

test("whole clients compile strictly", async (t) => {
  const folder = scratch(t);
  assert.ok(existsSync(GITHUB), ".ci/run installs GitHub's document.");
  for (const { file, count } of wholeDocuments()) {
    const { operations } = await generate({ docsUrl: join(SHARED, "corpus", file), out: join(folder, file) });
    assert.equal(operations.length, count, file);
  }
  await generate({ docsUrl: GITHUB, out: join(folder, "github") });
  const compilerOptions = { ...STRICT, noEmit: true, target: "es2020", module: "esnext", moduleResolution: "bundler" };
  writeFileSync(join(folder, "tsconfig.json"), JSON.stringify({ compilerOptions }));
  for (const compiler of ["typescript5", "typescript"]) {
    const { code, stdout } = await execute(process.execPath, [
      join(ROOT, "node_modules", compiler, "bin/tsc"),
      "-p",
      folder,
    ]);
    assert.equal(code, 0, `${compiler}: ${stdout.slice(0, 2000)}`);
  }
});

test("Springfox's and springdoc's wrappers become a few generics", async (t) => {
  for (const [file, expected] of [
    [
      "college-plan.v2.json",
      ["Page<T>", "PageResult<T>", "ReplyEntity<T>", "ReplyEntity_2<T>", "RespVo<T>", "Result<T>"],
    ],
    ["ruoyi-ai.v31.json", ["R<T>", "TableDataInfo<T>"]],
  ]) {
    const out = scratch(t);
    await generate({ docsUrl: join(SHARED, "corpus", file), out });
    assert.deepEqual(readFileSync(join(out, "models.ts"), "utf8").match(/(?<=^export interface )\S+<T>/gm), expected);
  }
});
