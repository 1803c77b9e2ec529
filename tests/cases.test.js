// Small documents that careless readers get wrong. fixtures/cases/README.md explains the expectations.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { assertCompiles, connect } from "./support/product.js";
import { hosted } from "./support/site.js";

const read = (file) => readFileSync(new URL(`fixtures/cases/${file}`, import.meta.url));

function holds(expectation, result) {
  const { parameters, responses } = result.data.operation;
  const named = (analyses, path) =>
    analyses.flatMap((analysis) => analysis.flatFields).filter((field) => field.path.replace(/(\[\])+$/, "") === path);
  const inResponse = (path) =>
    named(
      responses.filter(({ statusCode }) => statusCode === (expectation.status ?? statusCode)),
      path,
    );
  const inBody = (path) =>
    named(
      parameters.filter(({ location }) => location === "body").map(({ schema }) => schema),
      path,
    );
  const agrees = (found) =>
    ["type", "required"].every((key) => !(key in expectation) || found[key] === expectation[key]);
  const text = JSON.stringify(result.data);
  const checks = {
    responseField: (path) => inResponse(path).some(agrees),
    bodyField: (path) => inBody(path).some(agrees),
    noResponseField: (path) => inResponse(path).length === 0,
    noBodyField: (path) => inBody(path).length === 0,
    parameter: (name) =>
      parameters.some((found) => found.name === name && found.location === expectation.in && agrees(found)),
    textHas: (words) => text.includes(words),
    textLacks: (words) => !text.includes(words),
  };
  const kind = Object.keys(checks).find((key) => key in expectation);
  return checks[kind](expectation[kind]);
}

test("cases", async (t) => {
  const [{ succeed }, sources] = [await connect(t), []];
  for (const { file, right, call, expect } of JSON.parse(read("cases.json"))) {
    await t.test(right, async (subtest) => {
      const result = await succeed("get_api_by_path", { docsUrl: await hosted(subtest, read(file)), ...call });
      assert.deepEqual(
        expect.filter((expectation) => !holds(expectation, result)),
        [],
      );
      sources.push(result.text);
    });
  }
  await assertCompiles(t, sources);
});
