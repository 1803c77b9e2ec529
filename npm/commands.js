import { createSafeHttpClient } from "./http-client.js";
import { clientOf, native, toJson } from "./native.js";

/** @import * as Api from "../index.js" */

/** @type {typeof Api.generate} */
export async function generate(options, httpClient = createSafeHttpClient()) {
  return JSON.parse(await native(() => clientOf(httpClient, "SafeHttpClient").generate(toJson(options))));
}

/** @type {typeof Api.check} */
export async function check(options, httpClient = createSafeHttpClient()) {
  return JSON.parse(await native(() => clientOf(httpClient, "SafeHttpClient").check(toJson(options))));
}

/** @type {typeof Api.diff} */
export async function diff(options, httpClient = createSafeHttpClient()) {
  return JSON.parse(await native(() => clientOf(httpClient, "SafeHttpClient").diff(toJson(options))));
}
