/** A request as axios's options. */
interface Config {
  url: string;
  method: string;
  [option: string]: unknown;
}

/** Sends a request through the project's function, with the options that its kind of response needs. */
type Reader = (config: Config) => Promise<unknown>;

/** Any other option, such as `signal` or `timeout`, is passed on too. */
export interface RequestOptions {
  headers?: Record<string, string>;
  /** For a response that is not what the document says. */
  responseType?: "text" | "blob" | "arraybuffer";
  [option: string]: unknown;
}

/** Wrappers differ in their types, so this one is called as plain JavaScript. */
const wrapper: any = send;

/** What a browser has and a mini program lacks. */
const browser: any = typeof globalThis === "undefined" ? {} : globalThis;

/** The options by which vben, JeecgBoot and TDesign let a response that has no envelope pass. */
const NO_ENVELOPE = { isTransformResponse: false, responseReturn: "body" };

/** A bare axios instance has its own steps for parsing, so one can be put before them. Otherwise parsing is up to it. */
const readJson: Reader = (config) => {
  const steps = wrapper.defaults && wrapper.defaults.transformResponse;
  if (!steps) return dispatch(config);
  const first = (data: unknown) =>
    typeof data === "string" && /^\s*([{[]|-?\d+$)/.test(data) ? quoteLongIntegers(data) : data;
  return dispatch({ transformResponse: [first].concat(steps), ...config });
};

export const readText: Reader = (config) => dispatch({ responseType: "text", ...config });

export const readString: Reader = (config) => dispatch({ transformResponse: [parseString], ...config });

export const readNothing: Reader = (config) => dispatch(config).then(() => undefined);

/** Gives what the interceptors are to see of a response's data. */
type Take = (data: any, type: string, isAttachment: boolean, keep: (result: unknown) => unknown) => unknown;

/**
 * Most wrappers expect an envelope, and would drop or refuse a file. So `take` sees a successful response before their
 * interceptors do, and what it keeps is the result, whatever they make of it.
 */
async function intercept(config: Config, take: Take) {
  let kept: unknown;
  const transform = (data: unknown, headers: Record<string, string> = {}, status: number = 200) => {
    const type = headers["content-type"] || "";
    const keep = (result: unknown) => (status < 300 ? (kept = result) : result);
    return take(data, type, isDownload(type, headers["content-disposition"] || ""), keep);
  };
  try {
    const result = await dispatch({ ...config, transformResponse: [transform] });
    return kept || result;
  } catch (error) {
    if (kept) return kept;
    throw error;
  }
}

function decode(bytes: unknown, type: string): unknown {
  const body = typeof bytes === "string" ? bytes : new browser.TextDecoder().decode(bytes);
  return /json/i.test(type) ? parseOrKeep(body) : body;
}

/** For a response that may be a file. It is fetched as bytes, and JSON reaches the interceptors as usual. */
export const readByType: Reader = (config) => {
  if (!browser.Blob) return dispatch(config);
  return intercept({ responseType: "arraybuffer", ...config }, (bytes, type, isAttachment, keep) =>
    isAttachment ? keep(new browser.Blob([bytes], { type })) : decode(bytes, type),
  );
};

/** For a response that is most likely a file. In a browser it takes the wrapper's own route for downloads. */
export const readDownload: Reader = async (config) => {
  if (!browser.XMLHttpRequest) return readByType({ ...NO_ENVELOPE, ...config });
  let decoded: Promise<unknown> | undefined;
  const result = await intercept(
    { responseType: "blob", ...NO_ENVELOPE, ...config },
    (blob, type, isAttachment, keep) => {
      if (isAttachment) return keep(blob);
      decoded = blob.arrayBuffer().then((bytes: unknown) => decode(bytes, type));
      return blob;
    },
  );
  return decoded && isFile(result) ? decoded : result;
};

/** In Node, axios has bytes but no Blob. */
export const readFile: Reader = (config) => {
  const responseType = browser.XMLHttpRequest ? "blob" : "arraybuffer";
  return intercept({ responseType, ...NO_ENVELOPE, ...config }, (bytes, type, isAttachment, keep) => {
    const file = isFile(bytes) ? bytes : new browser.Blob([bytes], { type });
    // JSON may be an error, which the wrapper is to judge.
    return isAttachment || !/json/i.test(type) ? keep(file) : file;
  });
};

/** Only the fetch adapter, from axios 1.7, hands over a stream before it ends. */
export const readStream: Reader = (config) =>
  intercept(
    { responseType: "stream", adapter: "fetch", ...NO_ENVELOPE, ...config },
    (stream, _type, _isAttachment, keep) => keep(stream),
  );

export async function request<T>(
  method: string,
  template: string,
  input: Input,
  options: RequestOptions = {},
  details: Details = {},
): Promise<T> {
  // The query is part of the URL, since some wrappers move `params` into the body.
  const { url, headers: own, data } = prepare(template, input, details);
  const headers = { ...own, ...options.headers };
  // uni-app and WeChat call them `header`.
  const config: Config = { url, method, ...options, headers, header: headers };
  if (data !== undefined) config["data"] = data;
  // axios would quote a text again, and some wrappers drop a body that has no keys.
  if (Array.isArray(data) ? data.length === 0 : data !== undefined && !hasMembers(data)) {
    config["transformRequest"] = [() => (Array.isArray(data) ? "[]" : data)];
  }
  return (await (options.responseType ? dispatch : details.read || readJson)(config)) as T;
}
