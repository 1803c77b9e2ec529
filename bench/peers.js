// One operation's detail from two peers. They answer from a cache that is filled at start; we fetch on every call.
import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { BINARY } from "../tests/support/product.js";
import { readCorpus } from "../tests/support/shared.js";
import { site } from "../tests/support/site.js";
import { here, race, round, start } from "./harness.js";

export async function run(origin) {
  const rows = {};
  // apifable reads OpenAPI 3 only.
  for (const file of ["ruoyi-ai.v31.json", "prefect.v31.json"]) {
    const [body, cwd] = [readCorpus(file), mkdtempSync(join(tmpdir(), "apifable-"))];
    const operations = Object.entries(JSON.parse(body).paths).flatMap(([path, item]) =>
      item.get ? { path, method: "get" } : [],
    );
    const list = await site({ after() {} }, { "/swagger-resources": [{ name: "api", url: `${origin}/${file}` }] });
    writeFileSync(join(cwd, "spec.json"), body);
    writeFileSync(join(cwd, "apifable.config.json"), '{"spec": {"path": "spec.json"}}');
    const env = { ...process.env, SWAGGER_RESOURCES_URL: `${list.origin}/swagger-resources` };
    const servers = {
      "ours, live": [[BINARY], "get_api_by_path", { docsUrl: `${origin}/${file}`, format: "typescript" }],
      "knife4j-mcp, cached": [
        [process.execPath, [here("node_modules/@chaselen/knife4j-mcp/dist/src/index.js")], { env }],
        "get_api_detail",
        { module: "api", includeRaw: false },
      ],
      "apifable, cached": [
        [process.execPath, [here("node_modules/apifable/bin/apifable.js"), "mcp"], { cwd }],
        "get_endpoint",
        {},
      ],
    };
    for (const [name, [command, tool, rest]] of Object.entries(servers)) {
      const [began, server] = [performance.now(), await start(...command)];
      const ask = (index) => server.call(tool, { ...rest, ...operations[index % operations.length] });
      const check = (result, index) =>
        assert.ok(!result.isError && JSON.stringify(result).includes(operations[index].path), name);
      check(await ask(0), 0);
      const first = performance.now() - began;
      for (const index of operations.keys()) check(await ask(index), index);
      rows[`${file}: ${name}`] = {
        "spawn to first answer": round(first, 0),
        "each call": round((await race({ ask }, 200)).ask),
      };
      server.stop();
    }
    list.close();
    rmSync(cwd, { recursive: true });
  }
  console.table(rows);
}
