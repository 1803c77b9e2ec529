type HeaderValues = Record<string, string | null | undefined>;
type Reader = (response: Response) => Promise<unknown>;

export interface ClientOptions {
  /** Goes before each request path, as `/dev-api` or `https://example.com` would. */
  baseUrl?: string;
  /** Sent with each request. A function is asked each time, so it can give a fresh token. */
  headers?: HeaderValues | (() => HeaderValues | Promise<HeaderValues>);
  credentials?: RequestInit["credentials"];
  fetch?: typeof fetch;
}

export interface RequestOptions extends Omit<RequestInit, "method" | "body" | "headers"> {
  headers?: HeaderValues;
  /** For a response that is not what the document says. */
  responseType?: "text" | "blob";
}

/** A response whose status is outside 2xx, or that is not the JSON which was promised. */
export class RequestError extends Error {
  status: number;
  body: unknown;
  headers: Headers;

  constructor(message: string, response: Response, body: unknown) {
    super(message);
    this.name = "RequestError";
    this.status = response.status;
    this.body = body;
    this.headers = response.headers;
  }
}

const client: ClientOptions = {};

/** Sets the options that it is given, and keeps the others. */
export function configure(options: ClientOptions): void {
  Object.assign(client, options);
}

export const readText: Reader = (response) => response.text();

export const readString: Reader = (response) => response.text().then(parseString);

export const readFile: Reader = (response) => response.blob();

export const readStream: Reader = async (response) => response.body;

export const readNothing: Reader = (response) => response.text().then(() => undefined);

/** For a response that is not documented, or that may be one of several kinds. */
export const readByType: Reader = async (response) => {
  const type = response.headers.get("Content-Type") || "";
  if (/event-stream/i.test(type)) return response.body;
  if (isDownload(type, response.headers.get("Content-Disposition") || "")) return response.blob();
  const body = await response.text();
  return body === "" ? undefined : /json/i.test(type) ? parseOrKeep(body) : body;
};

async function readJson(response: Response, operation: string): Promise<unknown> {
  const body = await response.text();
  try {
    return body === "" ? undefined : JSON.parse(quoteLongIntegers(body));
  } catch (_error) {
    throw new RequestError(`${operation} did not answer with JSON. Is baseUrl right?`, response, body);
  }
}

export async function request<T>(
  method: string,
  template: string,
  input: Input,
  options: RequestOptions = {},
  details: Details = {},
): Promise<T> {
  const { url, headers: own, data } = prepare(template, input, details);
  const { responseType, ...init } = options;
  const usual = typeof client.headers === "function" ? await client.headers() : client.headers;
  const headers = new Headers({ Accept: "application/json, text/plain, */*" });
  for (const [name, value] of flatten([usual, own, options.headers].map(entries))) headers.set(name, String(value));
  // fetch writes it, with the boundary.
  if (tagOf(data) === "FormData") headers.delete("Content-Type");
  const body = (hasMembers(data) ? JSON.stringify(data) : data === undefined ? null : data) as Blob | null;
  const { fetch: send = fetch, credentials = "same-origin", baseUrl = "" } = client;
  const response = await send(baseUrl.replace(/\/+$/, "") + url, { credentials, ...init, method, headers, body });

  const operation = `${method} ${template}`;
  if (!response.ok) {
    throw new RequestError(`${operation} failed with status ${response.status}.`, response, await readByType(response));
  }
  if (responseType) return (await response[responseType]()) as T;
  return (await (details.read ? details.read(response) : readJson(response, operation))) as T;
}
