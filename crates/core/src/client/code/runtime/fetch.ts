type HeaderValues = Record<string, string | null | undefined>;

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
  /** For an answer that is not what the document says, such as an undocumented download. */
  responseType?: "text" | "blob";
}

/** An answer whose status is outside 2xx, or that is not the JSON which was promised. */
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

/** An integer that a number would round is read as a string of its digits. */
function parseJson(json: string): unknown {
  const keep = (token: string) => (/^-?\d+$/.test(token) && !Number.isSafeInteger(+token) ? `"${token}"` : token);
  return JSON.parse(/\d{16}/.test(json) ? json.replace(/"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g, keep) : json);
}

async function read(response: Response, type: Details["responseType"], label: string): Promise<unknown> {
  const media = response.headers.get("Content-Type") ?? "";
  if (type === "blob" || (type === "auto" && !/^$|^text\/|json|[/+]xml/i.test(media))) return response.blob();
  const body = await response.text();
  if (type === "text") return body;
  if (type === "none" || body === "") return undefined;
  if (type === "auto" && !/json/i.test(media)) return body;
  try {
    return parseJson(body);
  } catch {
    if (type === "auto") return body;
    throw new RequestError(`${label} did not answer with JSON. Is baseUrl right?`, response, body);
  }
}

export async function request<T>(
  method: string,
  template: string,
  input: Input,
  options: RequestOptions = {},
  details: Details = {},
): Promise<T> {
  const { path, query, headers: own, data } = prepare(template, input, details);
  const { responseType = details.responseType, ...init } = options;
  const usual = typeof client.headers === "function" ? await client.headers() : client.headers;
  const headers = new Headers({ Accept: "application/json, text/plain, */*" });
  for (const [name, value] of [usual, own, options.headers].flatMap(entries)) headers.set(name, String(value));
  // fetch writes it, with the boundary.
  if (data instanceof FormData) headers.delete("Content-Type");

  const url = (client.baseUrl ?? "").replace(/\/+$/, "") + withQuery(path, query);
  const body = (isObject(data) && !(data instanceof FormData) ? JSON.stringify(data) : (data ?? null)) as Blob | null;
  const { fetch: send = fetch, credentials = "same-origin" } = client;
  const response = await send(url, { credentials, ...init, method, headers, body });
  const label = `${method} ${template}`;
  if (response.ok) return (await read(response, responseType, label)) as T;
  throw new RequestError(
    `${label} failed with status ${response.status}.`,
    response,
    await read(response, "auto", label),
  );
}
