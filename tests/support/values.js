// Seeded values for a schema, and what Ajv and tsc each make of them.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import Ajv from "ajv/dist/2020.js";
import { scratch, tsc } from "./product.js";

const MAX_DEPTH = 4;
const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/** Park and Miller's generator. */
export function seeded(seed) {
  let state = seed;
  const below = (limit) => (state = (state * 48_271) % 2_147_483_647) % limit;
  return { below, pick: (items) => items[below(items.length)], chance: (percent) => below(100) < percent };
}

export const resolve = (document, reference) =>
  decodeURIComponent(reference)
    .split("/")
    .slice(1)
    .reduce((node, step) => node?.[step.replaceAll("~1", "/").replaceAll("~0", "~")], document);

export const modelsOf = (document) => document.definitions ?? document.components?.schemas ?? {};

/** A value that is meant to fit. Whether it does is for Ajv to say. */
function sample(document, schema, random, depth = 0) {
  if (!isObject(schema) || depth > 3 * MAX_DEPTH) return "any";
  const inner = (other) => sample(document, other, random, depth + 1);
  const parts = [schema.$ref && resolve(document, schema.$ref), ...(schema.allOf ?? [])].filter(Boolean);
  const variants = schema.oneOf ?? schema.anyOf;
  const variant = variants && random.pick(variants);
  const values = [...parts, ...(variant ? [variant] : [])].map((part) => sample(document, part, random, depth + 0.25));
  if ("const" in schema) return schema.const;
  if (schema.enum?.length > 0 && schema.type !== "array") return random.pick(schema.enum);

  const type = [schema.type ?? (schema.properties ? "object" : schema.items && "array")].flat();
  if (values.length > 0 && !schema.properties) values.push(...(schema.required ? [{}] : []));
  else values.push(plainValue(random.pick(type), schema, random, depth, inner));
  const objects = values.filter(isObject);
  if (objects.length === 0 || (!isObject(values.at(-1)) && variant)) return values.at(-1);
  const tag = Object.entries(schema.discriminator?.mapping ?? {}).find(([, target]) => target === variant?.$ref);
  const ordered = variant && schema.properties ? objects.toReversed() : objects;
  return Object.assign({}, ...ordered, tag && { [schema.discriminator.propertyName]: tag[0] });
}

/** The first of many samples that `validate` accepts, or else the last. */
export function validSample(document, schema, random, validate) {
  let value = sample(document, schema, random);
  for (let tries = 0; tries < 30 && !validate(value); tries++) value = sample(document, schema, random);
  return value;
}

function plainValue(type, schema, random, depth, inner) {
  if (type === "object") {
    const isWanted = ([name]) => schema.required?.includes?.(name) || (depth < MAX_DEPTH && random.chance(60));
    const fields = Object.entries(schema.properties ?? {}).filter(isWanted);
    if (!schema.properties && isObject(schema.additionalProperties) && depth < MAX_DEPTH)
      fields.push(["key", schema.additionalProperties]);
    return Object.fromEntries(fields.map(([name, field]) => [name, inner(field)]));
  }
  if (type === "array") return schema.prefixItems?.map(inner) ?? (depth < MAX_DEPTH ? [inner(schema.items)] : []);
  const number = Math.ceil(schema.minimum ?? Math.min(1, schema.maximum ?? 1));
  const text = "text".padEnd(schema.minLength, "t").slice(0, schema.maxLength);
  return { integer: number, number, boolean: true, null: null }[type] ?? (type === "null" ? null : text);
}

/** A copy with one field retyped or dropped, and the steps to that field. */
export function damage(value, random) {
  const places = [];
  const collect = (inner, steps) => {
    if (typeof inner !== "object" || inner === null) return;
    for (const key of Object.keys(inner)) {
      const own = [...steps, Array.isArray(inner) ? Number(key) : key];
      places.push(own);
      collect(inner[key], own);
    }
  };
  collect(value, []);
  if (places.length === 0) return { value: typeof value === "string" ? 7 : "wrong", steps: [] };
  const steps = random.pick(places);
  const copy = structuredClone(value);
  const holder = steps.slice(0, -1).reduce((inner, step) => inner[step], copy);
  const key = steps.at(-1);
  if (!Array.isArray(holder) && random.chance(30)) delete holder[key];
  else holder[key] = random.pick([7, "wrong", true, null].filter((other) => typeof other !== typeof holder[key]));
  return { value: copy, steps };
}

const LIMITS = /^((exclusive)?[mM](in|ax)(imum|Length|Items|Properties)|multipleOf|pattern|uniqueItems|not)$/;

/** A schema of any dialect as JSON Schema 2020-12. For `typesOnly`, what TypeScript cannot say is left out. */
function plainSchema(schema, typesOnly) {
  if (!isObject(schema)) return schema;
  const convert = (inner) => plainSchema(inner, typesOnly);
  const plain = {};
  for (const [key, value] of Object.entries(schema)) {
    if (key === "properties" || key === "patternProperties")
      plain[key] = Object.fromEntries(Object.entries(value).map(([name, inner]) => [name, convert(inner)]));
    else if (/^(allOf|anyOf|oneOf|prefixItems)$/.test(key))
      plain[typesOnly && key === "oneOf" ? "anyOf" : key] = value.map(convert);
    else if (/^(items|additionalProperties|propertyNames)$/.test(key)) plain[key] = convert(value);
    else if (key === "$ref") plain[key] = `models#/$defs/${Buffer.from(nameIn(value)).toString("hex")}`;
    else if (LIMITS.test(key) ? !typesOnly && typeof value !== "boolean" : /^(type|enum|const|required)$/.test(key))
      plain[key] = value;
  }
  if (!Array.isArray(plain.required)) delete plain.required;
  if (plain.type === undefined && plain.properties) plain.type = "object";
  return schema.nullable || schema["x-nullable"] ? { anyOf: [plain, { type: "null" }] } : plain;
}

const nameIn = (reference) => decodeURIComponent(reference).replace(/^#\/(definitions|components\/schemas)\//, "");

/** Gives Ajv's validator for a model, or nothing if Ajv cannot compile it. */
export function validators(models, { typesOnly }) {
  const hex = (name) => Buffer.from(name).toString("hex");
  const $defs = Object.fromEntries(
    Object.entries(models).map(([name, one]) => [hex(name), plainSchema(one, typesOnly)]),
  );
  const ajv = new Ajv({ strict: false, validateSchema: false, unicodeRegExp: false, code: { optimize: false } });
  ajv.addSchema({ $id: "models", $defs });
  return (name) => {
    try {
      return ajv.getSchema(`models#/$defs/${hex(name)}`);
    } catch {
      return undefined;
    }
  };
}

/**
 * For each `{code, type, values}`, whether tsc lets each value stand for that type. JSON is also a type literal, which is
 * judged by its structure alone, without the check for excess properties.
 */
export async function assignable(t, cases) {
  const folder = scratch(t);
  cases.forEach(({ code, type, values }, index) => {
    const line = (value, at) => `export const value${at}: ${type} = null! as ${JSON.stringify(value)};\n`;
    writeFileSync(join(folder, `${index}.ts`), values.map(line).join("") + code);
  });
  const compilerOptions = { strict: true, noEmit: true, types: [] };
  writeFileSync(join(folder, "tsconfig.json"), JSON.stringify({ compilerOptions }));
  const verdicts = cases.map(({ values }) => values.map(() => true));
  for (const [text, file, line] of (await tsc(["-p", "."], folder)).stdout.matchAll(/^(\d+)\.ts\((\d+).*/gm)) {
    if (line > verdicts[file].length) throw new Error(`The types themselves do not compile: ${text}`);
    verdicts[file][line - 1] = false;
  }
  return verdicts;
}
