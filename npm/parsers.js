import { AppError } from "./error.js";
import { native } from "./native.js";

/** @import * as Api from "../index.js" */
/** @import { NativeDocument } from "./native.js" */

/** @implements {Api.OpenApiParser} */
export class OpenApiParser {
  specVersion = "any";

  /** @param {unknown} value */
  canParse(value) {
    return versionOf(value) !== null;
  }

  /** @param {unknown} value */
  parse(value) {
    return parse(value);
  }
}

/** @implements {Api.Swagger2Parser} */
export class Swagger2Parser {
  specVersion = /** @type {const} */ ("2.0");

  /** @param {unknown} value */
  canParse(value) {
    return typeof value === "object" && versionOf(value) === this.specVersion;
  }

  /** @param {unknown} value */
  parse(value) {
    const document = parse(value);
    if (this.canParse(value)) return document;
    const message =
      "Swagger2Parser takes a Swagger 2.0 document as an object. OpenApiParser takes every version, and text.";
    throw new AppError("UNSUPPORTED_SPEC_VERSION", "parse_spec", message);
  }
}

/**
 * @param {NativeDocument} held
 * @returns {Api.LoadedApiDocument}
 */
export function unpack(held) {
  const loaded = JSON.parse(held.takeOverview());
  /** @type {Api.ApiDocument["getOperation"]} */
  loaded.document.getOperation = (path, method) => JSON.parse(native(() => held.operation(path, method))) ?? undefined;
  return loaded;
}

/** @param {unknown} value */
function parse(value) {
  return unpack(
    native((addon) => addon.NativeDocument.parse(typeof value === "string" ? value : JSON.stringify(value ?? null))),
  ).document;
}

/** @param {unknown} value */
function versionOf(value) {
  const head = () => JSON.stringify(Object(value), ["swagger", "openapi"]) ?? "";
  return native((addon) => addon.readableVersion(typeof value === "string" ? value : head()));
}
