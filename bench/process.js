// Start-up, memory, tangled models and scaling. The memory figures need Linux.
import assert from "node:assert/strict";
import { BINARY, LAUNCHER, execute, megabytes } from "../tests/support/product.js";
import { here, race, round, start } from "./harness.js";

export async function run(origin) {
  const servers = { ours: [BINARY], floor: [process.execPath, [here("floor.js")]] };
  const resident = {};
  const starting = Object.entries(servers).map(([name, command]) => [
    name,
    async () => {
      const server = await start(...command);
      resident[name] ??= round(megabytes(server.pid, "VmRSS"), 1);
      server.stop();
    },
  ]);
  const started = await race(Object.fromEntries(starting), 40);
  const launched = await race(
    {
      node: () => execute(process.execPath, ["-e", ""]),
      launcher: () => execute(process.execPath, [LAUNCHER, "--version"]),
    },
    40,
  );
  console.table({
    "spawn to initialize": { ours: round(started.ours), node: round(started.floor) },
    "resident MB": { ours: resident.ours, node: resident.floor },
    "launcher --version, bare Node": { ours: round(launched.launcher), node: round(launched.node) },
  });

  const peaks = {};
  for (const [file, calls] of [
    ["sensor.v2.json", 5000],
    ["college-plan.v2.json", 5000],
    ["github.json", 100],
  ]) {
    const [server, docsUrl] = [await start(BINARY), `${origin}/${file}`];
    const size = (await (await fetch(docsUrl)).arrayBuffer()).byteLength / 1e6;
    const [{ path, method }] = (await server.call("search_apis", { docsUrl, keyword: "get" })).structuredContent.data
      .items;
    const peakAfter = async (count) => {
      for (let call = 0; call < count; call++)
        assert.ok(!(await server.call("get_api_by_path", { docsUrl, path, method })).isError);
      return round(megabytes(server.pid, "VmHWM"), 1);
    };
    peaks[file] = {
      "allowed MB": round(15 + 5 * size, 1),
      "peak after 1 call": await peakAfter(1),
      "after 50": await peakAfter(49),
      calls,
      "after all": await peakAfter(calls - 50),
    };
    server.stop();
  }
  console.table(peaks);

  const tangles = {};
  for (const shape of ["jpa", "ring", "diamond", "allof"]) {
    const tangled = await start(BINARY);
    const call = async () =>
      assert.ok(
        !(await tangled.call("get_api_by_path", { docsUrl: `${origin}/${shape}.json`, path: "/root" })).isError,
      );
    tangles[shape] = {
      ms: round((await race({ call }, 10)).call, 0),
      "peak MB": round(megabytes(tangled.pid, "VmHWM"), 0),
    };
    tangled.stop();
  }
  console.table(tangles);

  const [server, scaling] = [await start(BINARY), {}];
  const calls = {
    get_api_by_path: { path: "/things/1999" },
    list_api_categories: {},
    search_apis: { keyword: "name of thing" },
    get_api_model: { name: "Thing7" },
  };
  for (const [tool, query] of Object.entries(calls)) {
    const on = (file) => async () =>
      assert.ok(!(await server.call(tool, { docsUrl: `${origin}/${file}`, ...query })).isError);
    const { small, large } = await race({ small: on("2000.json"), large: on("20000.json") }, 30);
    scaling[tool] = {
      "2,000 operations and models": round(small),
      "20,000": round(large),
      ratio: round(large / small, 1),
    };
  }
  console.table(scaling);
  server.stop();
}
