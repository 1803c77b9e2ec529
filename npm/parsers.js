import { AppError } from "./error.js";
import { native } from "./native.js";

/** @import * as Api from "../index.js" */
/** @import { NativeDocument } from "./native.js" */

const MAX_PARSED = 8;

/**
 * The documents that have a parsed tree, the one used longest ago first.
 * @type {Set<WeakRef<NativeDocument>>}
 */
const parsed = new Set();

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
 * Only the documents that were used last keep their parsed tree, which V8 cannot see. The others keep their text, which
 * it can, and are parsed again if they are asked for an operation.
 * @param {NativeDocument} held
 * @param {string | Buffer} text
 * @returns {Api.LoadedApiDocument}
 */
export function unpack(held, text) {
  const loaded = JSON.parse(held.takeOverview());
  const reference = new WeakRef(held);
  markUsed(reference);
  /** @type {Api.ApiDocument["getOperation"]} */
  loaded.document.getOperation = (path, method) => {
    if (!parsed.has(reference)) native(() => held.restore(text.toString()));
    markUsed(reference);
    return JSON.parse(native(() => held.operation(path, method))) ?? undefined;
  };
  return loaded;
}

/** @param {WeakRef<NativeDocument>} reference */
function markUsed(reference) {
  parsed.delete(reference);
  parsed.add(reference);
  if (parsed.size <= MAX_PARSED) return;
  const [oldest] = parsed;
  parsed.delete(oldest);
  oldest.deref()?.release();
}

/** @param {unknown} value */
function parse(value) {
  const text = typeof value === "string" ? value : JSON.stringify(value ?? null);
  const held = native((addon) => addon.NativeDocument.parse(text));
  return unpack(held, text).document;
}

/** @param {unknown} value */
function versionOf(value) {
  const head = () => JSON.stringify(Object(value), ["swagger", "openapi"]) ?? "";
  return native((addon) => addon.readableVersion(typeof value === "string" ? value : head()));
}
