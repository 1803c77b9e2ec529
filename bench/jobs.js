// What five jobs of an agent cost, in calls and in tokens (o200k) of `structuredContent`, which is all that a model sees.
// BEFORE names the binary of an older release, which then does the same jobs as well as it can.
import assert from "node:assert/strict";
import { encode } from "gpt-tokenizer/encoding/o200k_base";
import { BINARY } from "../tests/support/product.js";
import { jsonLines, readCorpus, wholeDocuments } from "../tests/support/shared.js";
import { median, round, start } from "./harness.js";

const MODULE_SIZE = 14;
const mean = (numbers) => numbers.reduce((sum, number) => sum + number, 0) / numbers.length;

/** Runs a job, and counts what it reads. */
async function cost(server, job) {
  const total = { calls: 0, tokens: 0 };
  await job(async (tool, args) => {
    const { structuredContent, isError } = await server.call(tool, args);
    assert.ok(!isError, JSON.stringify(structuredContent));
    total.calls++;
    total.tokens += encode(JSON.stringify(structuredContent)).length;
    return structuredContent.data;
  });
  return total;
}

async function allPages(call, tool, args, isEnough = () => false) {
  for (let page = 1; ; page++) {
    const data = await call(tool, { ...args, page });
    if (page >= data.pagination.totalPages || isEnough(data)) return;
  }
}

async function measure(binary, origin, hasShortForms) {
  const server = await start(binary);
  const text = hasShortForms ? { format: "text" } : {};
  const rows = {};
  const record = (job, costs) => {
    rows[job] = {
      calls: round(mean(costs.map(({ calls }) => calls)), 1),
      tokens: Math.round(mean(costs.map(({ tokens }) => tokens))),
    };
  };

  const searches = [];
  for (const { doc, query, gold } of jsonLines(readCorpus("fresh-queries.jsonl"))) {
    const docsUrl = `${origin}/${doc}`;
    const job = async (call) => {
      await call("search_apis", { docsUrl, keyword: query, ...text });
      await call("get_api_by_path", { docsUrl, path: gold[0], format: "typescript" });
    };
    searches.push(await cost(server, job));
  }
  record("search, then read one operation", searches);
  rows["the same, median"] = { tokens: median(searches.map(({ tokens }) => tokens)) };

  const perOperation = [];
  for (const { file, count } of wholeDocuments()) {
    const docsUrl = `${origin}/${file}`;
    const { items } = (await server.call("list_api_categories", { docsUrl, pageSize: 100 })).structuredContent.data;
    for (const { name } of items.filter(({ operationCount }) => operationCount === MODULE_SIZE && /sales/.test(file))) {
      const job = (call) => call("get_api_category", { docsUrl, category: name, format: "typescript" });
      record(`types of ${MODULE_SIZE} operations: ${file} ${name}`, [await cost(server, job)]);
    }
    const everything = hasShortForms
      ? (call) => allPages(call, "get_api_category", { docsUrl, category: "*", format: "text" })
      : (call) => allPages(call, "search_apis", { docsUrl, keyword: "/", pageSize: 100 });
    const { calls, tokens } = await cost(server, everything);
    if (count >= 30) perOperation.push({ file, calls, tokens: tokens / count });
    if (/gitea|ruoyi/.test(file)) {
      const overview = async (call) => {
        await call("inspect_api_docs", { docsUrl, ...text });
        if (!hasShortForms) await call("search_apis", { docsUrl, keyword: "login token" });
      };
      record(`what it is and how to log in: ${file}`, [await cost(server, overview)]);
    }
  }
  const worst = perOperation.reduce((a, b) => (a.tokens > b.tokens ? a : b));
  const middle = {
    calls: median(perOperation.map(({ calls }) => calls)),
    tokens: round(median(perOperation.map(({ tokens }) => tokens)), 1),
  };
  rows["every operation, median per operation"] = middle;
  rows["the same, in the worst document"] = { calls: worst.calls, tokens: round(worst.tokens, 1) };

  const request = {
    docsUrl: `${origin}/openai.v31.yaml`,
    path: "POST /responses",
    format: "typescript",
    ...(hasShortForms && { part: "request" }),
  };
  const untilTool = (call) =>
    allPages(call, "get_api_by_path", request, ({ typescript }) => /^type Tool =/m.test(typescript));
  record("OpenAI's POST /responses, as far as Tool", [await cost(server, untilTool)]);
  server.stop();
  return rows;
}

export async function run(origin) {
  if (process.env.BEFORE) console.table(await measure(process.env.BEFORE, origin, false));
  console.table(await measure(BINARY, origin, true));
}
