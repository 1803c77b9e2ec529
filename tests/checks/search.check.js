// Scores search on labelled queries, by source and kind. SHOW_MISSES=1 lists what is not first.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { ApiDocsService } from "swagger-docs-mcp";
import { readCorpus, serveCorpus } from "../support/shared.js";

/** A little under what is measured, so that a drop fails. */
const FLOORS = {
  "model-labelled": { first: 0.81, top5: 0.93 },
  WAPIIBench: { first: 0.83, top5: 0.98 },
  RestBench: { recall10: 0.82 },
};

async function score(t, lines) {
  const [{ origin }, service, rows] = [await serveCorpus(t), new ApiDocsService(), {}];
  for (const { doc, query, gold, source, kind } of lines
    .toString()
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line))) {
    const { data } = await service.search({ docsUrl: `${origin}/${doc}`, keyword: query, pageSize: 10 });
    const found = data.items.map(({ method, path }) => `${method} ${path}`);
    const rank = found.findIndex((operation) => gold.includes(operation)) + 1 || Infinity;
    if (process.env.SHOW_MISSES && rank > 1)
      console.log(`${source} ${rank} | ${query} | ${gold[0]} | ${found[0]} ${data.items[0]?.summary}`);
    const result = {
      first: rank === 1,
      top5: rank <= 5,
      recall10: gold.filter((operation) => found.includes(operation)).length / gold.length,
    };
    for (const key of new Set([source, kind === "task" ? source : `${source}, ${kind}`]))
      (rows[key] ??= []).push(result);
  }
  const mean = (results, key) =>
    Number((results.reduce((sum, result) => sum + Number(result[key]), 0) / results.length).toFixed(3));
  const summarise = (results) => ({
    queries: results.length,
    first: mean(results, "first"),
    top5: mean(results, "top5"),
    recall10: mean(results, "recall10"),
  });
  const table = Object.fromEntries(Object.entries(rows).map(([key, results]) => [key, summarise(results)]));
  console.table(table);
  return table;
}

test("search reaches its floors", async (t) => {
  const table = await score(t, readCorpus("queries.jsonl"));
  for (const [source, floors] of Object.entries(FLOORS)) {
    for (const [measure, floor] of Object.entries(floors))
      assert.ok(table[source][measure] >= floor, `${source}: ${measure} is below ${floor}`);
  }
});

test("and holds on a second set, of harder paraphrases on other documents", async (t) => {
  const { first, top5 } = (await score(t, readFileSync(new URL("paraphrases.jsonl", import.meta.url))))[
    "model-labelled"
  ];
  assert.ok(first >= 0.65 && top5 >= 0.93);
});

// Nothing may be tuned to these, so their figure is reported and has only a floor that a broken search would miss.
test("queries that took no part in tuning", async (t) => {
  const rows = Object.values(await score(t, readCorpus("fresh-queries.jsonl")));
  assert.ok(rows[0].top5 >= 0.7);
});
