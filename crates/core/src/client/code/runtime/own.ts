/** Any other option, such as `timeout`, is passed on too. */
export interface RequestOptions {
  signal?: AbortSignal;
  headers?: Record<string, string>;
  /** For an answer that is not what the document says, such as an undocumented download. */
  responseType?: "text" | "blob";
  [option: string]: unknown;
}

/** axios writes lists and brackets in its own way, so a query that has any goes into the URL. */
function fitsParams(query: Field[]): boolean {
  const isPlain = ({ name, value, style }: Field) => !style && !/[[\]']/.test(name + text(value));
  return query.every(isPlain) && new Set(query.map(({ name }) => name)).size === query.length;
}

export async function request<T>(
  method: string,
  template: string,
  input: Input,
  options: RequestOptions = {},
  details: Details = {},
): Promise<T> {
  const { path, query, headers, data } = prepare(template, input, details);
  const { responseType } = details;
  const hasParams = query.length > 0 && fitsParams(query);
  const config = {
    url: hasParams ? path : withQuery(path, query),
    method: method.toLowerCase(),
    ...(hasParams && { params: Object.fromEntries(query.map(({ name, value }) => [name, value])) }),
    ...(data !== undefined && { data }),
    ...((responseType === "text" || responseType === "blob") && { responseType }),
    ...options,
    headers: { ...headers, ...options.headers },
  };
  const body = await (send as (config: unknown) => unknown)(config);
  return (responseType === "none" && !options.responseType ? undefined : body) as T;
}
