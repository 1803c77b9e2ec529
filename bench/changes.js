// Comparing and checking: their time beside a list and a detail call, a peer's time, and the tokens of their answers.
import assert from "node:assert/strict";
import { countTokens } from "gpt-tokenizer";
import { ApiDocsService } from "../npm/index.js";
import { CHANGES, operationsOf } from "../tests/support/edits.js";
import { BINARY, execute } from "../tests/support/product.js";
import { site } from "../tests/support/site.js";
import { modelsOf, seeded, validSample } from "../tests/support/values.js";
import { here, race, round, start } from "./harness.js";

const tokens = ({ structuredContent }) => countTokens(JSON.stringify(structuredContent));

export function released(text) {
  const document = JSON.parse(text);
  const random = seeded(3);
  const eleven = Object.entries(CHANGES).flatMap(([name, change]) => (name.startsWith("a response's") ? [] : change));
  for (const change of [...eleven, CHANGES["a response field is removed"]]) change(document, random);
  return document;
}

/** As source code writes them. Every eighth is dead. */
export function callsOf(document, count) {
  const operations = operationsOf(document);
  return Array.from({ length: count }, (_, index) => {
    const { method, path } = operations[(index * 7) % operations.length];
    const written = path.replaceAll("{", "${");
    return `${method.toUpperCase()} ${index % 8 === 7 ? `/old${written}` : written}`;
  });
}

function postedBody(document) {
  for (const { path, method, operation } of operationsOf(document)) {
    const schema =
      operation.parameters?.find((one) => one.in === "body")?.schema ??
      operation.requestBody?.content?.["application/json"]?.schema;
    const body =
      schema &&
      Object.keys(modelsOf(document)).length > 0 &&
      JSON.stringify(validSample(document, schema, seeded(1), () => true));
    if (body?.length > 100) return { path, method, body };
  }
}

/** In a process of its own, since it may run out of memory. Fetching is not timed. */
async function timePeer({ baseline, docsUrl }) {
  const script = `import { apiCompare } from "api-smart-diff";
    const texts = await Promise.all(process.argv.slice(1).map(async (url) => (await fetch(url)).text()));
    const started = performance.now();
    apiCompare(...texts.map((text) => JSON.parse(text)));
    console.log(Math.round(performance.now() - started));`;
  const options = { cwd: here("."), timeout: 20_000 };
  const { code, stdout } = await execute(
    process.execPath,
    ["--input-type=module", "-e", script, baseline, docsUrl],
    options,
  );
  return code === 0 ? Number(stdout) : "none in 20 s";
}

export async function run(origin, only) {
  const server = await start(BINARY);
  const service = new ApiDocsService();
  const rows = {};
  for (const file of ["sales.v2.json", "college-plan.v2.json", "github.json"].filter((name) =>
    name.includes(only ?? ""),
  )) {
    const text = await (await fetch(`${origin}/${file}`)).text();
    const document = JSON.parse(text);
    const next = JSON.stringify(released(text));
    const saved = await site({ after() {} }, { "/next": Buffer.from(next) });
    const docsUrl = `${origin}/${file}`;
    const pair = { baseline: docsUrl, docsUrl: `${saved.origin}/next`, format: "text" };
    const { path, method, body } = postedBody(document);
    const one = { docsUrl, calls: [`${method} ${path}`], body, format: "text" };
    const many = (count) => ({ docsUrl, calls: callsOf(document, count), format: "text" });
    const ask = (tool, query) => async () => assert.ok(!(await server.call(tool, query)).isError, tool);
    const times = await race(
      {
        list: ask("list_api_categories", { docsUrl }),
        compare: ask("compare_api_docs", pair),
        "compare, js": () => service.compare(pair),
        "compare, terminal": () => execute(BINARY, ["diff", pair.baseline, pair.docsUrl]),
        detail: ask("get_api_by_path", { docsUrl, path, method }),
        check: ask("check_api_calls", one),
        "check, js": () => service.checkCalls(one),
        "check 500": ask("check_api_calls", many(500)),
        "check 500, terminal": () => execute(BINARY, ["check", docsUrl, ...many(500).calls]),
      },
      20,
    );
    const compared = await server.call("compare_api_docs", pair);
    rows[file] = {
      ...Object.fromEntries(Object.entries(times).map(([name, ms]) => [name, round(ms, 1)])),
      "api-smart-diff": await timePeer(pair),
      changes: compared.structuredContent.data.pagination.total,
      "their tokens": tokens(compared),
      "tokens for 40 calls": tokens(await server.call("check_api_calls", many(40))),
    };
    saved.close();
  }
  console.table(
    Object.fromEntries(
      Object.keys(Object.values(rows)[0]).map((key) => [
        key,
        Object.fromEntries(Object.entries(rows).map(([file, row]) => [file, row[key]])),
      ]),
    ),
  );
  server.stop();
}
