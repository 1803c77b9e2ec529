// Known changes to an API document, and rewrites of it that mean the same.
import { dump } from "js-yaml";
import { modelsOf, resolve } from "./values.js";

const METHODS = ["get", "put", "post", "delete", "patch", "head", "options"];
const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);
const modelPrefix = (document) => (document.swagger ? "#/definitions/" : "#/components/schemas/");

export const operationsOf = (document) =>
  Object.entries(document.paths ?? {}).flatMap(([path, item]) =>
    METHODS.filter((method) => item[method]).map((method) => ({ path, method, item, operation: item[method] })),
  );

/** Calls `visit` on every object within a value. */
function eachObject(value, visit) {
  if (isObject(value)) visit(value);
  if (typeof value === "object" && value !== null) Object.values(value).forEach((inner) => eachObject(inner, visit));
}

const parameter = (document, fields) =>
  document.swagger ? { ...fields, type: "string" } : { ...fields, schema: { type: "string" } };

/** The plain fields of the models that a success response is, or holds as one of its own fields. */
function answeredFields(document) {
  const models = modelsOf(document);
  const named = (schema) => schema?.$ref?.slice(modelPrefix(document).length);
  const bodies = operationsOf(document).map(({ operation }) => {
    const response = operation.responses?.[200];
    return named(response?.schema ?? Object.values(response?.content ?? {})[0]?.schema);
  });
  const inner = bodies.flatMap((name) => Object.values(models[name]?.properties ?? {}).map(named));
  return [...new Set([...bodies, ...inner])].flatMap((name) =>
    Object.entries(models[name]?.properties ?? {})
      .filter(
        ([, field]) => field.type === "string" && !field.enum && !field.const && !field.writeOnly && !field.format,
      )
      .filter(() => !models[name].discriminator && !models[name].oneOf && !models[name].anyOf)
      .map(([key, field]) => ({ model: models[name], key, field })),
  );
}

const onOperation = (edit) => (document, random) => edit(random.pick(operationsOf(document)), document);

const onField = (edit) => (document, random) => {
  const fields = answeredFields(document);
  return fields.length === 0 ? undefined : edit(random.pick(fields));
};

function dropField({ model, key }) {
  delete model.properties[key];
  if (model.required) model.required = model.required.filter((name) => name !== key);
}

/** Each changes a document in place, and returns the level and some words of the one item that must report it. */
export const CHANGES = {
  "an operation is removed": onOperation(({ item, method, path }) => {
    delete item[method];
    return ["breaking", `${method.toUpperCase()} ${path}`];
  }),
  "an operation is added": (document) => {
    document.paths["/zz/novelty"] = { get: { responses: { 200: { description: "OK" } } } };
    return ["safe", "GET /zz/novelty"];
  },
  "an operation is deprecated": onOperation(({ operation }) => {
    operation.deprecated = !operation.deprecated;
    return ["safe", "deprecated"];
  }),
  "a path moves": onOperation(({ item, method, path, operation }, document) => {
    if (!operation.summary) return undefined;
    document.paths[`/zz${path}`] = { parameters: item.parameters, servers: item.servers, [method]: operation };
    delete item[method];
    return ["breaking", `probably ${method.toUpperCase()} /zz${path}`];
  }),
  "a required parameter is added": onOperation(({ operation }, document) => {
    (operation.parameters ??= []).push(parameter(document, { name: "zz", in: "query", required: true }));
    return ["breaking", "query.zz was added"];
  }),
  "every operation gains an optional header": (document) => {
    for (const { operation } of operationsOf(document)) {
      (operation.parameters ??= []).push(parameter(document, { name: "X-Zz", in: "header" }));
    }
    return ["safe", "header.X-Zz was added"];
  },
  "a response's description changes": onOperation(({ operation }) => {
    const [response] = Object.values(operation.responses ?? {});
    if (!response || response.$ref) return undefined;
    response.description = "1001: sold out";
    return ["safe", "1001: sold out"];
  }),
  "a response field is removed": onField((found) => {
    dropField(found);
    return ["breaking", `${found.key} was removed`];
  }),
  "a response field is renamed": onField((found) => {
    dropField(found);
    found.model.properties[`${found.key}Zz`] = found.field;
    return ["breaking", `probably ${found.key}Zz`];
  }),
  "a response field is retyped": onField(({ field, key }) => {
    field.type = "boolean";
    return ["breaking", `${key} changed type from string to boolean`];
  }),
  "a response field is added": onField(({ model }) => {
    model.properties.zz = { type: "integer" };
    return ["safe", "zz was added"];
  }),
  "a description changes": onField(({ field }) => {
    field.description = "0: off, 1: on";
    return ["safe", "0: off, 1: on"];
  }),
};

/** Lists and keys in the opposite order, wherever order means nothing. */
function reversed(value, key) {
  if (Array.isArray(value)) {
    const items = value.map((item) => reversed(item));
    return ["parameters", "required", "enum", "oneOf", "anyOf", "security"].includes(key) ? items.toReversed() : items;
  }
  if (!isObject(value) || ["default", "example"].includes(key)) return value;
  const entries = Object.entries(value).map(([name, inner]) => [name, reversed(inner, name)]);
  return Object.fromEntries(entries.toReversed());
}

function renameModels(document) {
  const prefix = modelPrefix(document);
  const models = modelsOf(document);
  const tagged = new Set();
  // Where a model's name is its tag, it goes on the wire.
  eachObject(document, ({ discriminator, oneOf = [], anyOf = [] }) => {
    if (discriminator && Array.isArray(oneOf)) [...oneOf, ...anyOf].forEach(({ $ref }) => tagged.add($ref));
    Object.values(discriminator?.mapping ?? {}).forEach((target) => tagged.add(target));
  });
  const names = Object.keys(models).filter((name) => !tagged.has(prefix + name) && !models[name].allOf);
  for (const name of names) {
    models[`Zz${name}`] = models[name];
    delete models[name];
  }
  const renamed = new Set(names);
  eachObject(document, (object) => {
    const target =
      typeof object.$ref === "string" && object.$ref.startsWith(prefix) && object.$ref.slice(prefix.length);
    if (target && renamed.has(decodeURIComponent(target.split("/")[0]))) object.$ref = `${prefix}Zz${target}`;
  });
  return document;
}

/** Swagger 2.0 as OpenAPI 3.0. */
function upgraded(document) {
  if (!document.swagger) return undefined;
  const old = JSON.parse(JSON.stringify(document).replaceAll('"#/definitions/', '"#/components/schemas/'));
  old.components = { schemas: old.definitions, securitySchemes: old.securityDefinitions };
  const follow = (value) => (value.$ref ? resolve(old, value.$ref) : value);
  const content = (types = ["application/json"], schema) => Object.fromEntries(types.map((type) => [type, { schema }]));
  const split = ({ name, in: where, required, description, collectionFormat = "csv", allowEmptyValue, ...schema }) => {
    const style = { ssv: "spaceDelimited", pipes: "pipeDelimited" }[collectionFormat];
    const explode = schema.type === "array" ? collectionFormat === "multi" : undefined;
    return { name, in: where, required, description, style, explode, allowEmptyValue, schema: schema.schema ?? schema };
  };
  for (const { item, operation } of operationsOf(old)) {
    const all = [...(item.parameters ?? []), ...(operation.parameters ?? [])].map(follow).map(split);
    const bodies = all.filter((one) => one.in === "body");
    const form = all.filter((one) => one.in === "formData");
    // OpenAPI 3 cannot say that there are two bodies.
    if (bodies.length + Math.min(form.length, 1) > 1) return undefined;
    const consumes = operation.consumes ?? old.consumes;
    operation.parameters = all.filter((one) => !bodies.includes(one) && !form.includes(one));
    for (const { required, description, schema } of bodies) {
      operation.requestBody = { required, description, content: content(consumes, schema) };
    }
    if (form.length > 0) {
      const properties = Object.fromEntries(
        form.map((one) => [one.name, { ...one.schema, description: one.description }]),
      );
      const required = form.filter((one) => one.required).map((one) => one.name);
      const media = consumes?.filter((type) => type.includes("form")) ?? [];
      const types = media.length > 0 ? media : ["multipart/form-data"];
      operation.requestBody = { content: content(types, { type: "object", properties, required }) };
    }
    for (const [status, written] of Object.entries(operation.responses ?? {})) {
      const { schema, description, headers = {} } = follow(written);
      const header = ([name, { description: text, ...rest }]) => [name, { description: text, schema: rest }];
      operation.responses[status] = {
        description,
        headers: Object.fromEntries(Object.entries(headers).map(header)),
        content: schema && content(operation.produces ?? old.produces, schema),
      };
    }
  }
  Object.values(old.paths).forEach((item) => delete item.parameters);
  eachObject(old, (object) => {
    if (object.type === "file") Object.assign(object, { type: "string", format: "binary" });
    if (object.type === "basic") Object.assign(object, { type: "http", scheme: "basic" });
  });
  const servers = [{ url: `${old.host ? `//${old.host}` : ""}${old.basePath ?? "/"}` }];
  const { info, security, paths, components } = old;
  return { openapi: "3.0.3", info, servers, security, paths, components };
}

/** Each returns the same API written another way, or nothing if it does not apply to the document. */
export const REWRITES = {
  "renumbered ids": (document) => {
    operationsOf(document).forEach(({ operation }, index) => (operation.operationId = `listUsingGET_${index}`));
    return document;
  },
  "another order": (document) => reversed(document),
  "renamed models": renameModels,
  "2.0 as 3.0": upgraded,
  YAML: (document) => dump(document),
};
