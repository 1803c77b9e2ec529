// Mean tokens (o200k) for one operation: the whole reply that a model sees, every page of it.
import { encode } from "gpt-tokenizer/encoding/o200k_base";
import { BINARY } from "../tests/support/product.js";
import { readCorpus } from "../tests/support/shared.js";
import { rawSlice } from "../tests/support/slice.js";
import { start } from "./harness.js";

export async function run(origin) {
  const [server, rows] = [await start(BINARY), {}];
  for (const file of ["sales.v2.json", "college-plan.v2.json", "gitea.v2.json", "ruoyi-ai.v31.json"]) {
    const [document, sums] = [
      JSON.parse(readCorpus(file)),
      { text: 0, structured: 0, "code alone": 0, "raw slice": 0 },
    ];
    const operations = Object.entries(document.paths).flatMap(([path, item]) =>
      Object.keys(item).map((method) => ({ path, method })),
    );
    for (const operation of operations) {
      for (let page = 1, pages = 1; page <= pages; page++) {
        const { content, structuredContent } = await server.call("get_api_by_path", {
          docsUrl: `${origin}/${file}`,
          format: "typescript",
          page,
          ...operation,
        });
        pages = structuredContent.data.pagination.totalPages;
        sums.text += encode(content[0].text).length;
        sums.structured += encode(JSON.stringify(structuredContent)).length;
        sums["code alone"] += encode(structuredContent.data.typescript).length;
      }
      sums["raw slice"] += encode(rawSlice(document, operation.path, operation.method)).length;
    }
    rows[file] = Object.fromEntries(
      Object.entries(sums).map(([name, sum]) => [name, Math.round(sum / operations.length)]),
    );
  }
  console.table(rows);
  server.stop();
}
