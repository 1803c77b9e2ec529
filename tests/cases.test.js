// Small documents that careless readers get wrong. fixtures/cases/README.md explains the expectations.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { assertCompiles, connect } from "./support/product.js";
import { hosted } from "./support/site.js";

const read = (file) => readFileSync(new URL(`fixtures/cases/${file}`, import.meta.url));

function holds(expectation, result, code) {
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
  const text = JSON.stringify([result.data, result.warnings, result.completeness]);
  const checks = {
    responseField: (path) => inResponse(path).some(agrees),
    bodyField: (path) => inBody(path).some(agrees),
    noResponseField: (path) => inResponse(path).length === 0,
    noBodyField: (path) => inBody(path).length === 0,
    parameter: (name) =>
      parameters.some((found) => found.name === name && found.location === expectation.in && agrees(found)),
    textHas: (words) => text.includes(words),
    textLacks: (words) => !text.includes(words),
    requestPath: (path) => result.data.operation.requestPath === path,
    codeHas: (words) => code.includes(words),
    codeLacks: (words) => !code.includes(words),
  };
  const kind = Object.keys(checks).find((key) => key in expectation);
  return checks[kind](expectation[kind]);
}

const isAboutValue = (expectation) => "accepts" in expectation || "rejects" in expectation;

function assignment({ type, accepts, rejects }, index) {
  const line = `export const value${index}: ${type} = ${JSON.stringify(accepts ?? rejects)};\n`;
  return accepts === undefined ? `// @ts-expect-error\n${line}` : line;
}

for (const folder of ["", "types/"]) {
  test(`${folder}cases.json`, async (t) => {
    const { succeed } = await connect(t);
    const sources = [];

    for (const { file, right, call, expect } of JSON.parse(read(`${folder}cases.json`))) {
      await t.test(right, async (subtest) => {
        const query = { docsUrl: await hosted(subtest, read(folder + file)), ...call };
        const result = await succeed("get_api_by_path", query);
        const { data } = await succeed("get_api_by_path", { ...query, format: "typescript" });
        sources.push(data.typescript + expect.filter(isAboutValue).map(assignment).join(""));

        const others = expect.filter((expectation) => !isAboutValue(expectation));
        assert.deepEqual(
          others.filter((expectation) => !holds(expectation, result, data.typescript)),
          [],
        );
      });
    }
    await assertCompiles(t, sources);
  });
}
