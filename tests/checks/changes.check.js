// What `compare_api_docs` finds: in a public suite, and in real documents that are changed in a known way.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ApiDocsService } from "swagger-docs-mcp";
import { CHANGES, operationsOf, REWRITES } from "../support/edits.js";
import { jsonLines, parseCorpus, SHARED, wholeDocuments } from "../support/shared.js";
import { site } from "../support/site.js";
import { seeded } from "../support/values.js";

async function comparer(t) {
  const routes = {};
  const { origin } = await site(t, routes);
  const service = new ApiDocsService();
  return async (before, after) => {
    Object.assign(routes, { "/old": before, "/new": after });
    return (await service.compare({ baseline: `${origin}/old`, docsUrl: `${origin}/new` })).data;
  };
}

const lines = (items) => items.map(({ level, message, operations }) => `${level}: ${message} (${operations[0]})`);

test("at least 97% of the suite's verdicts", async (t) => {
  const compare = await comparer(t);
  const pairs = jsonLines(readFileSync(join(SHARED, "suites/changes.jsonl")));
  let right = 0;
  for (const { name, verdict, before, after } of pairs) {
    const { counts, items } = await compare(before, after);
    if (counts.breaking + counts.risky > 0 === ["breaking", "risky"].includes(verdict)) right++;
    else t.diagnostic(`${name} is ${verdict}, and we say: ${lines(items).join("; ") || "nothing"}`);
  }
  t.diagnostic(`${right} of ${pairs.length}`);
  assert.ok(right >= 0.97 * pairs.length);
});

for (const { file } of wholeDocuments()) {
  test(`${file}: each change is found once, and a rewrite is none`, async (t) => {
    const compare = await comparer(t);
    const text = JSON.stringify(parseCorpus(file));
    const random = seeded(16);
    const faults = [];
    for (const [name, change] of Object.entries(operationsOf(JSON.parse(text)).length > 0 ? CHANGES : {})) {
      const document = JSON.parse(text);
      const [level, words] = change(document, random) ?? [];
      if (!level) continue;
      const { items } = await compare(text, document);
      const isRight = items.length === 1 && items[0].level === level && items[0].message.includes(words);
      if (!isRight) faults.push(`${name}, "${words}": ${lines(items).slice(0, 4).join("; ")}`);
    }
    for (const [name, rewrite] of Object.entries(REWRITES)) {
      const rewritten = rewrite(JSON.parse(text));
      const items = rewritten ? (await compare(text, rewritten)).items : [];
      if (items.length > 0) faults.push(`${name}: ${lines(items).slice(0, 4).join("; ")}`);
    }
    assert.equal(faults.length, 0, faults.join("\n"));
  });
}
