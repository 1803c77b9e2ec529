// Every feature through every interface, on public documents from APIs.guru that are in no test or check.
import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ApiDocsService, generate } from "../npm/index.js";
import { BINARY, execute } from "../tests/support/product.js";
import { site } from "../tests/support/site.js";
import { cases, check } from "./calls.js";
import { callsOf, released } from "./changes.js";
import { here, race, round, start } from "./harness.js";

const DOCUMENTS = {
  "rawg.io": "screenshots of a game",
  "telnyx.com": "order a phone number",
  "stripe.com": "refund a charge",
  "zoom.us": "list meeting recordings",
  "microsoft.com/graph": "send mail",
};

/** The two tools that `cases` lacks, in its form. */
function comparingAndChecking(service, text, docsUrl, nextUrl) {
  const calls = callsOf(JSON.parse(text), 100);
  return {
    compare: [
      "compare_api_docs",
      [{ baseline: docsUrl, docsUrl: nextUrl }],
      (query) => service.compare(query),
      () => ["diff", docsUrl, nextUrl],
    ],
    "check 100": [
      "check_api_calls",
      [{ docsUrl, calls }],
      (query) => service.checkCalls(query),
      () => ["check", docsUrl, ...calls],
    ],
  };
}

/** `check` exits with 1 for a dead call, but writes nothing to stderr. */
async function inTerminal(args) {
  assert.equal((await execute(BINARY, args)).stderr, "");
}

async function timeGenerating(docsUrl) {
  const folder = mkdtempSync(join(tmpdir(), "unseen-"));
  const { js, terminal } = await race(
    {
      js: (index) => generate({ docsUrl, out: join(folder, `js-${index}`) }),
      terminal: (index) => inTerminal(["generate", docsUrl, "--out", join(folder, `terminal-${index}`)]),
    },
    3,
  );
  rmSync(folder, { recursive: true });
  return { js: round(js, 1), terminal: round(terminal, 1) };
}

export async function run(origin, only) {
  // The seeded changes take the largest document just past the default limit.
  process.env.SWAGGER_DOCS_MAX_DOCUMENT_BYTES = String(32 << 20);
  const ours = await start(BINARY);
  const floor = await start(process.execPath, [here("floor.js")]);
  const service = new ApiDocsService();
  for (const [name, keyword] of Object.entries(DOCUMENTS).filter(([name]) => name.includes(only ?? ""))) {
    const docsUrl = `${origin}/api/${name}.json`;
    const text = await (await fetch(docsUrl)).text();
    const next = await site({ after() {} }, { "/next": Buffer.from(JSON.stringify(released(text))) });
    const all = {
      ...(await cases(service, docsUrl, keyword)),
      ...comparingAndChecking(service, text, docsUrl, `${next.origin}/next`),
    };
    const rows = {};
    for (const [label, [tool, queries, inProcess, argumentsOf]] of Object.entries(all)) {
      // A document may name no models.
      if (queries.length === 0) continue;
      const at = (index) => queries[index % queries.length];
      check(at(0), (await ours.call(tool, at(0))).structuredContent);
      const times = await race(
        {
          floor: () => floor.call(tool, { docsUrl }),
          stdio: (index) => ours.call(tool, at(index)),
          js: (index) => inProcess(at(index)),
        },
        20,
      );
      const { terminal } = await race({ terminal: (index) => inTerminal(argumentsOf(at(index))) }, 9, 1);
      rows[label] = {
        floor: round(times.floor, 1),
        stdio: round(times.stdio, 1),
        "times faster": round(times.floor / times.stdio, 1),
        js: round(times.js, 1),
        terminal: round(terminal, 1),
      };
    }
    rows.generate = await timeGenerating(docsUrl);
    console.log(`${name}, ${round(Buffer.byteLength(text) / 1e6)} MB`);
    console.table(rows);
    next.close();
  }
  ours.stop();
  floor.stop();
}
