// The way into the addon. It is loaded at first use, so that an import does nothing.
import { createRequire } from "node:module";
import { AppError, badArgument } from "./error.js";
import platform from "./platform.cjs";

/** @import * as Api from "../index.js" */
/**
 * @typedef {{url: string, headers: Record<string, string>, timeoutMs: number, maxBytes: number}} FetchRequest
 * @typedef {{status: number, headers: [string, string][], body: Buffer}} FetchReply
 * @typedef {object} NativeDocument
 * @property {() => string} takeOverview
 * @property {() => Buffer} text
 * @property {() => void} release
 * @property {(text: string) => void} restore
 * @property {(path: string, method: string) => string} operation
 * @typedef {object} NativeClient
 * @property {(url: string, stage: string) => Promise<Api.FetchResult>} get
 * @property {(tool: string, query: string) => Promise<string>} call
 * @property {(query: string) => Promise<NativeDocument>} load
 * @property {(query: string) => Promise<string>} resolve
 * @property {(options: string) => Promise<string>} generate
 * @property {(options: string) => Promise<string>} check
 * @property {(options: string) => Promise<string>} diff
 * @typedef {{receive(message: string): boolean, close(): void}} NativeSession
 * @typedef {object} Addon
 * @property {new (options: string, fetch?: (request: FetchRequest) => Promise<FetchReply>) => NativeClient} NativeClient
 * @property {new (client: NativeClient, send: (message: string) => void) => NativeSession} NativeSession
 * @property {{parse(text: string): NativeDocument}} NativeDocument
 * @property {(text: string) => string | null} readableVersion
 * @property {(text?: string) => string[]} readAllowedOrigins
 * @property {(origins: string[]) => string[]} normalizeAllowedOrigins
 */

/** @type {Addon | undefined} */
let addon;

/**
 * The native client behind each public object, kept out of its members.
 * @type {WeakMap<object, NativeClient>}
 */
export const clients = new WeakMap();

/** @param {object} owner @param {string} expected */
export function clientOf(owner, expected) {
  const client = clients.get(owner);
  if (!client) throw badArgument(`Expected a ${expected} made by this package.`);
  return client;
}

/**
 * Runs a call into the addon, and makes whatever it throws an `AppError`.
 * @template T
 * @param {(addon: Addon) => T} call
 * @returns {T}
 */
export function native(call) {
  const loaded = (addon ??= load());
  try {
    const result = call(loaded);
    return result instanceof Promise ? /** @type {T} */ (result.catch(rethrow)) : result;
  } catch (error) {
    return rethrow(error);
  }
}

/**
 * JSON in which a value that JSON lacks, such as `NaN`, stays wrong instead of turning into `null`.
 * @param {unknown} value
 */
export function toJson(value) {
  return JSON.stringify(value ?? {}, (_, item) =>
    typeof item === "number" && !Number.isFinite(item) ? String(item) : item,
  );
}

/** @returns {Addon} */
function load() {
  try {
    return createRequire(import.meta.url)(platform.locate("addon"));
  } catch (cause) {
    const { code, message } = /** @type {Error & {code?: string}} */ (cause);
    throw new AppError(code === "UNSUPPORTED_NODE_VERSION" ? code : "CLIENT_COMMAND_FAILED", "runtime_check", message, {
      cause,
    });
  }
}

/** @param {unknown} cause @returns {never} */
function rethrow(cause) {
  if (cause instanceof AppError) throw cause;
  const text = cause instanceof Error ? cause.message : String(cause);
  // Anything else is a value that could not be carried across.
  if (!text.startsWith('{"code":')) throw new AppError("INVALID_CLI_ARGUMENT", "cli_argument", text, { cause });
  const { code, stage, message, requestedUrl, details } = JSON.parse(text);
  throw new AppError(code, stage, message, { requestedUrl, details });
}
