import { badArgument } from "./error.js";
import { createSafeHttpClient } from "./http-client.js";
import { clientOf, clients, native, toJson } from "./native.js";
import { OpenApiParser, Swagger2Parser, unpack } from "./parsers.js";

/** @import * as Api from "../index.js" */

export class DocumentDiscoveryService {
  /** @param {Api.SafeHttpClient} [httpClient] @param {unknown} [adapters] */
  constructor(httpClient = createSafeHttpClient(), adapters) {
    if (adapters !== undefined)
      throw badArgument("Discovery runs in Rust, so it takes no adapters. Pass the document's own URL.");
    clients.set(this, clientOf(httpClient, "SafeHttpClient"));
  }

  /** @type {Api.DocumentDiscoveryService["resolve"]} */
  async resolve(docsUrl, group) {
    const client = clientOf(this, "DocumentDiscoveryService");
    const resolution = JSON.parse(await native(() => client.resolve(toJson({ docsUrl, group }))));
    if (resolution.document) resolution.document.rawDocument = JSON.parse(resolution.document.rawDocument);
    return resolution;
  }
}

/** @implements {Api.ApiDocsService} */
export class ApiDocsService {
  /** @param {Api.DocumentDiscoveryService} [discovery] @param {unknown} [parsers] */
  constructor(discovery = new DocumentDiscoveryService(), parsers = []) {
    if (![parsers].flat().every(isBuiltIn)) {
      throw badArgument(
        "Parsers run in Rust, so one written in JavaScript cannot be used. Leave the second argument out.",
      );
    }
    clients.set(this, clientOf(discovery, "DocumentDiscoveryService"));
  }

  /** @type {Api.ApiDocsService["load"]} */
  async load(docsUrl, group) {
    const held = await native(() => clientOf(this, "ApiDocsService").load(toJson({ docsUrl, group })));
    return unpack(held, held.text());
  }

  /** @param {string | Api.ListQuery} query @param {number} [page] @param {number} [pageSize] */
  inspect(query, page, pageSize) {
    return this.#call("inspect_api_docs", isQuery(query) ? query : { docsUrl: query, page, pageSize });
  }

  /** @param {string | Api.ListQuery} query @param {string} [group] @param {number} [page] @param {number} [pageSize] */
  listCategories(query, group, page, pageSize) {
    return this.#call("list_api_categories", isQuery(query) ? query : { docsUrl: query, group, page, pageSize });
  }

  /** @param {Api.CategoryQuery} query */
  getCategory(query) {
    return this.#call("get_api_category", query);
  }

  /** @param {Api.PathQuery} query */
  getByPath(query) {
    return this.#call("get_api_by_path", query);
  }

  /** @param {Api.SearchQuery} query */
  search(query) {
    return this.#call("search_apis", query);
  }

  /** @param {Api.ModelQuery} query */
  getModel(query) {
    return this.#call("get_api_model", query);
  }

  /** @param {Api.CompareQuery} query */
  compare(query) {
    return this.#call("compare_api_docs", query);
  }

  /** @param {Api.CheckQuery} query */
  checkCalls(query) {
    return this.#call("check_api_calls", query);
  }

  /** @param {string} tool @param {unknown} query */
  async #call(tool, query) {
    return JSON.parse(await native(() => clientOf(this, "ApiDocsService").call(tool, toJson(query))));
  }
}

/** A subclass is written in JavaScript too. @param {unknown} parser */
function isBuiltIn(parser) {
  return [Swagger2Parser, OpenApiParser].includes(Object(parser).constructor);
}

/** @param {unknown} value */
function isQuery(value) {
  return typeof value === "object" && value !== null && !(value instanceof URL);
}
