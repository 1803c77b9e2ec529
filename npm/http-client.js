import { badArgument } from "./error.js";
import { clientOf, clients, native, toJson } from "./native.js";

/** @import * as Api from "../index.js" */
/** @import { FetchReply, FetchRequest } from "./native.js" */

const READ_HEADERS = ["content-type", "location", "retry-after", "set-cookie", "vary"];

/** @implements {Api.SafeHttpClient} */
export class SafeHttpClient {
  /** @param {Api.SafeHttpClientOptions} [options] */
  constructor(options) {
    const { fetchImpl, allowedOrigins, ...rest } = options ?? {};
    if (fetchImpl !== undefined && typeof fetchImpl !== "function") throw badArgument("fetchImpl must be a function.");
    const send = fetchImpl && ((/** @type {FetchRequest} */ request) => sendWith(fetchImpl, request));
    const settings = () => toJson({ ...rest, allowedOrigins: allowedOrigins && [...allowedOrigins] });
    clients.set(
      this,
      native((addon) => new addon.NativeClient(settings(), send)),
    );
  }

  /** @type {Api.SafeHttpClient["get"]} */
  async get(url, stage = "fetch_entry") {
    const fetched = await native(() => clientOf(this, "SafeHttpClient").get(String(url), toJson(stage)));
    return { ...fetched, body: new Uint8Array(fetched.body.buffer, fetched.body.byteOffset, fetched.body.length) };
  }
}

/** @type {typeof Api.createSafeHttpClient} */
export const createSafeHttpClient = () => new SafeHttpClient();

/** @type {typeof Api.readAllowedOrigins} */
export const readAllowedOrigins = (text) => native((addon) => addon.readAllowedOrigins(text));

/** @type {typeof Api.normalizeAllowedOrigins} */
export const normalizeAllowedOrigins = (origins) => native((addon) => addon.normalizeAllowedOrigins([...origins]));

/**
 * One hop through the caller's `fetch`. The core still follows redirects and judges time and size.
 * @param {typeof fetch} fetchImpl
 * @param {FetchRequest} request
 * @returns {Promise<FetchReply>}
 */
async function sendWith(fetchImpl, { url, headers, timeoutMs, maxBytes }) {
  // A little late, so that the core's own deadline is what the caller hears of.
  const signal = AbortSignal.timeout(Math.ceil(timeoutMs) + 50);
  const response = await fetchImpl(url, { method: "GET", headers, redirect: "manual", signal });
  const chunks = [];
  let size = 0;
  for await (const chunk of response.body ?? []) {
    chunks.push(chunk);
    size += chunk.length;
    if (size > maxBytes || signal.aborted) break;
  }
  const kept = [...response.headers].filter(([name]) => READ_HEADERS.includes(name));
  return { status: response.status, headers: kept, body: Buffer.concat(chunks) };
}
