// Over the models of real documents, tsc, given our types, and Ajv agree on at least 999 values in 1,000.
// SHOW_MISSES=1 lists the rest.
import assert from "node:assert/strict";
import { test } from "node:test";
import { ApiDocsService } from "swagger-docs-mcp";
import { parseCorpus, wholeDocuments } from "../support/shared.js";
import { hosted } from "../support/site.js";
import { assignable, damage, modelsOf, seeded, validSample, validators } from "../support/values.js";

const MODELS = 150;
const SAMPLES = 4;

test("tsc and Ajv agree on real documents", async (t) => {
  const service = new ApiDocsService();
  const random = seeded(2027);
  const cases = [];
  for (const { file } of wholeDocuments()) {
    const document = parseCorpus(file);
    // Ajv knows no dialect.
    const docsUrl = await hosted(t, { ...document, "x-dialect": "unknown" });
    const models = modelsOf(document);
    const validatorOf = validators(models, { typesOnly: true });
    const names = Object.keys(models);
    for (const name of names.filter((_, index) => index % Math.ceil(names.length / MODELS) === 0)) {
      const { typescript: code } = (await service.getModel({ docsUrl, name, format: "typescript" })).data;
      const validate = validatorOf(name);
      // No JSON value is a file.
      if (!validate || /\bBlob\b/.test(code)) continue;
      const values = Array.from({ length: SAMPLES }, () =>
        validSample(document, models[name], random, validate),
      ).flatMap((value) => [value, damage(value, random).value]);
      const [, type] = /^type (\S+)/m.exec(code);
      cases.push({ file, code, type, values, expected: values.map((value) => validate(value)) });
    }
  }
  const verdicts = await assignable(t, cases);
  const misses = cases.flatMap(({ file, type, values, expected }, index) =>
    values.flatMap((value, at) =>
      verdicts[index][at] === expected[at]
        ? []
        : `${file} ${type}: Ajv says ${expected[at]} of ${JSON.stringify(value)}`,
    ),
  );
  if (process.env.SHOW_MISSES) console.log(misses.join("\n"));
  const count = cases.length * SAMPLES * 2;
  t.diagnostic(`${misses.length} of ${count} values differ, in ${cases.length} models`);
  assert.ok(count > 10_000 && misses.length <= count / 1000);
});
