import { createSafeHttpClient } from "./http-client.js";
import { clientOf, native, toJson } from "./native.js";

/** @import * as Api from "../index.js" */

/** @type {typeof Api.generate} */
export async function generate(options, httpClient = createSafeHttpClient()) {
  return JSON.parse(await native(() => clientOf(httpClient, "SafeHttpClient").generate(toJson(options))));
}
