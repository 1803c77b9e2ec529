// Random schemas with unions, allOf and discriminators: tsc, given our types, and Ajv agree on every value.
import assert from "node:assert/strict";
import { test } from "node:test";
import { ApiDocsService } from "swagger-docs-mcp";
import { hosted, openapi, ref } from "./support/site.js";
import { assignable, damage, seeded, validSample, validators } from "./support/values.js";

const DOCUMENTS = 8;
const MODELS = 10;
const VALUES = 12;

/** Models as a generator writes them, and the same meaning in plain JSON Schema, which knows no discriminator. */
function randomModels(random) {
  const written = {};
  const plain = {};
  const objects = [];
  let fields = 0;
  const scalar = () =>
    random.pick([
      { type: "string" },
      { type: "number" },
      { type: ["boolean", "null"] },
      { enum: ["a", "b", 3] },
      { const: "c" },
      { allOf: [{ enum: ["a", "b", "c"] }, { enum: ["b", "c", "d"] }] },
      { allOf: [{ type: ["string", "number", "null"] }, { type: ["string", "boolean"] }] },
      { type: "string", anyOf: [{ enum: ["a", 1] }, { format: "uuid" }] },
    ]);
  const object = (depth) => {
    const names = Array.from({ length: 1 + random.below(3) }, () => `f${fields++}`);
    const properties = Object.fromEntries(names.map((name) => [name, any(depth + 1)]));
    // tsc refuses an object that has none of a type's fields, so each type requires one.
    return { type: "object", properties, required: names.filter((_, index) => index === 0 || random.chance(40)) };
  };
  const extension = (depth) => ({
    allOf: [objects.length > 0 ? ref(random.pick(objects)) : object(depth), object(depth)],
  });
  const any = (depth) =>
    random.pick([
      scalar,
      () => (Object.keys(written).length > 0 ? ref(random.pick(Object.keys(written))) : scalar()),
      ...(depth > 2
        ? []
        : [
            () => object(depth),
            () => extension(depth),
            () => ({ type: "array", items: any(depth + 1) }),
            () => ({ type: "array", prefixItems: [scalar(), scalar()], items: false }),
            () => ({ type: "object", additionalProperties: any(depth + 1) }),
            () => ({ anyOf: [any(depth + 1), random.chance(40) ? { type: "null" } : any(depth + 1)] }),
            () => ({ ...object(depth), oneOf: [object(depth), object(depth)] }),
          ]),
    ])();
  const both = (name, schema) => (written[name] = plain[name] = schema);
  const tagged = (schema, tags) => ({ allOf: [schema, { properties: { kind: { enum: tags } }, required: ["kind"] }] });

  const listedVariants = (name) => {
    const [first, second] = [`${name}A`, `${name}B`];
    both(first, object(1));
    both(second, object(1));
    const mapping = { one: ref(first).$ref, uno: ref(first).$ref };
    written[name] = { oneOf: [ref(first), ref(second)], discriminator: { propertyName: "kind", mapping } };
    plain[name] = { anyOf: [tagged(ref(first), ["one", "uno"]), tagged(ref(second), [second])] };
  };
  const hierarchy = (name) => {
    const [child, grandchild, sibling] = [`${name}Child`, `${name}Grandchild`, `${name}Sibling`];
    const own = object(1);
    const base = {
      ...own,
      properties: { ...own.properties, kind: { type: "string" } },
      required: [...own.required, "kind"],
    };
    const added = [object(1), object(1), object(1)];
    const isConcrete = random.chance(50);
    const mapping = { c: child, g: grandchild, s: sibling, ...(isConcrete && { b: name }) };
    written[name] = { ...base, discriminator: { propertyName: "kind", mapping } };
    written[child] = { allOf: [ref(name), added[0]] };
    written[grandchild] = { allOf: [ref(child), added[1]] };
    written[sibling] = { allOf: [ref(name), added[2]] };
    plain[grandchild] = tagged({ allOf: [base, added[0], added[1]] }, ["g"]);
    plain[child] = { anyOf: [tagged({ allOf: [base, added[0]] }, ["c"]), ref(grandchild)] };
    plain[sibling] = tagged({ allOf: [base, added[2]] }, ["s"]);
    plain[name] = { anyOf: [ref(child), ref(sibling), ...(isConcrete ? [tagged(base, ["b"])] : [])] };
  };
  const objectModel = (name) => {
    both(name, random.pick([object, extension])(0));
    objects.push(name);
  };
  for (let index = 0; index < MODELS; index++)
    random.pick([objectModel, objectModel, (name) => both(name, any(0)), listedVariants, hierarchy])(`M${index}`);
  return { written, plain };
}

/** The same value under another tag. */
const retagged = (value, random) =>
  value?.kind === undefined ? value : { ...value, kind: random.pick(["one", "uno", "b", "c", "g", "s"]) };

test("tsc and Ajv agree on random schemas", async (t) => {
  const service = new ApiDocsService();
  const random = seeded(2027);
  const cases = [];
  for (let count = 0; count < DOCUMENTS; count++) {
    const { written, plain } = randomModels(random);
    const docsUrl = await hosted(t, openapi({}, written));
    const validatorOf = validators(plain, { typesOnly: true });
    for (const name of Object.keys(written)) {
      const { data, warnings } = await service.getModel({ docsUrl, name, format: "typescript" });
      assert.deepEqual(warnings, []);
      const values = Array.from({ length: VALUES / 3 }, () =>
        validSample(openapi({}, plain), ref(name), random, validatorOf(name)),
      ).flatMap((value) => [value, damage(value, random).value, retagged(value, random)]);
      cases.push({
        code: data.typescript,
        type: name,
        values,
        expected: values.map((value) => validatorOf(name)(value)),
      });
    }
  }
  const verdicts = await assignable(t, cases);
  for (const [index, { code, type, values, expected }] of cases.entries()) {
    const wrong = values.findIndex((_, at) => verdicts[index][at] !== expected[at]);
    assert.equal(wrong, -1, `Ajv says ${expected[wrong]} of ${type} = ${JSON.stringify(values[wrong])}\n${code}`);
  }
  const all = cases.flatMap(({ expected }) => expected);
  const accepted = all.filter(Boolean).length / all.length;
  t.diagnostic(`${all.length} values, ${Math.round(100 * accepted)}% of them valid`);
  assert.ok(accepted > 0.3 && accepted < 0.8);
});

test("fields and elements bind only the values of their own kind", async (t) => {
  const text = { type: "string" };
  const fields = { properties: { a: text }, required: ["a"] };
  const rows = [
    [{ items: text, oneOf: [{ type: "array" }, text] }, ["x", ["x"]], [[1], 1]],
    [{ ...fields, anyOf: [{ type: "object" }, text] }, ["x", { a: "x" }], [{ a: 1 }, 1]],
    [{ ...fields, type: ["object", "string"], anyOf: [{ minLength: 1 }, { minProperties: 1 }] }, ["x"], [{}]],
    [{ ...fields, items: text, anyOf: [{ type: "object" }, { type: "array" }] }, [["x"], { a: "x" }], [[1], "x"]],
    [{ type: "string", items: text, enum: ["a"] }, ["a"], ["b", ["a"]]],
  ];
  const cases = [];
  for (const [M, fitting, others] of rows) {
    const docsUrl = await hosted(t, openapi({}, { M }));
    const { data } = await new ApiDocsService().getModel({ docsUrl, name: "M", format: "typescript" });
    cases.push({ code: data.typescript, type: "M", values: [...fitting, ...others] });
  }
  const expected = rows.map(([, fitting, others]) => [...fitting.map(() => true), ...others.map(() => false)]);
  assert.deepEqual(await assignable(t, cases), expected);
});
