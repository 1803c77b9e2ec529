// `check_api_calls` against the JSON Schema test suite, and against Ajv on the models of real documents.
// SHOW_MISSES=1 lists the misses on real documents.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ApiDocsService } from "swagger-docs-mcp";
import { jsonLines, parseCorpus, SHARED, wholeDocuments } from "../support/shared.js";
import { openapi, site } from "../support/site.js";
import { damage, modelsOf, seeded, validSample, validators } from "../support/values.js";

const MODELS = 150;
const service = new ApiDocsService();
/** Ajv knows no dialect. What Spring makes of its own documents is checked against Spring. */
const AS_SPECIFIED = { "x-dialect": "unknown" };
const taking = (schema) => ({ post: { requestBody: { content: { "application/json": { schema } } } } });

async function problemsOf(docsUrl, path, value) {
  const { data } = await service.checkCalls({ docsUrl, calls: [`POST ${path}`], body: JSON.stringify(value) });
  return data.items[0].problems;
}

test("at least 95% of the JSON Schema test suite", async (t) => {
  const routes = {};
  const { origin } = await site(t, routes);
  let total = 0;
  let right = 0;
  for (const { keyword, description, schema, tests } of jsonLines(
    readFileSync(join(SHARED, "suites/json-schema.jsonl")),
  )) {
    routes["/spec"] = openapi({ "/a": taking(schema) });
    const misses = [];
    for (const { data, valid } of tests) {
      if (((await problemsOf(`${origin}/spec`, "/a", data)).length === 0) !== valid) misses.push(JSON.stringify(data));
    }
    total += tests.length;
    right += tests.length - misses.length;
    if (misses.length > 0) t.diagnostic(`${keyword}, ${description}: ${misses.join(" ")}`);
  }
  t.diagnostic(`${right} of ${total}`);
  assert.ok(right >= 0.95 * total);
});

test("what Ajv accepts has no problem, and a damaged field is named", async (t) => {
  const random = seeded(17);
  const counts = { accepted: 0, refused: [], damaged: 0, unnamed: [] };
  for (const { file } of wholeDocuments()) {
    const document = parseCorpus(file);
    const models = modelsOf(document);
    const all = Object.keys(models);
    const names = all.filter((_, index) => index % Math.ceil(all.length / MODELS) === 0);
    const prefix = document.swagger ? "#/definitions/" : "#/components/schemas/";
    const reference = (name) => ({ $ref: prefix + encodeURIComponent(name.replaceAll("/", "~1")) });
    const paths = Object.fromEntries(names.map((name, index) => [`/m${index}`, taking(reference(name))]));
    const docsUrl = `${(await site(t, { "/spec": JSON.stringify({ ...document, paths, ...AS_SPECIFIED }) })).origin}/spec`;
    const validatorOf = validators(models, { typesOnly: false });
    for (const [index, name] of names.entries()) {
      const validate = validatorOf(name);
      const value = validate && validSample(document, models[name], random, validate);
      if (!validate?.(value)) continue;
      counts.accepted++;
      const [problem] = await problemsOf(docsUrl, `/m${index}`, value);
      if (problem) counts.refused.push(`${file} ${name}: ${problem.at} ${problem.message}`);
      const { value: damaged, steps } = damage(value, random);
      if (problem || validate(damaged)) continue;
      counts.damaged++;
      const at = `body${steps.map((step) => (typeof step === "number" ? `[${step}]` : `.${step}`)).join("")}`;
      const problems = await problemsOf(docsUrl, `/m${index}`, damaged);
      if (!problems.some((one) => one.at === at))
        counts.unnamed.push(`${file} ${name} ${at}: ${JSON.stringify(problems[0])}`);
    }
  }
  const { accepted, refused, damaged, unnamed } = counts;
  t.diagnostic(
    `${refused.length} of ${accepted} valid values have a problem; ${unnamed.length} of ${damaged} faults are not named`,
  );
  if (process.env.SHOW_MISSES) console.log([...refused, ...unnamed].join("\n"));
  assert.deepEqual(refused, []);
  assert.ok(unnamed.length <= 0.01 * damaged);
});
