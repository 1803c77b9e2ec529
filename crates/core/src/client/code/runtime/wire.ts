type Values = Record<string, unknown>;

/** How a value is written. A `*` means exploded. With no style, it is OpenAPI's default for its place. */
type Style =
  | "comma"
  | "space"
  | "pipe"
  | "tab"
  | "deepObject"
  | "json"
  | "reserved"
  | "simple*"
  | "label"
  | "label*"
  | "matrix"
  | "matrix*";

/** By place and name, as in `query.ids`. */
type Styles = Record<string, Style>;

interface Input {
  path?: object | undefined;
  query?: object | undefined;
  headers?: object | undefined;
  body?: unknown;
}

/** What an operation does differently from JSON in, JSON out. */
interface Details {
  contentType?: string;
  styles?: Styles;
  /** `auto` goes by the Content-Type of the answer. */
  responseType?: "text" | "blob" | "auto" | "none";
}

/** One `name=value` of a query or a form. */
interface Field {
  name: string;
  value: unknown;
  style: Style | undefined;
}

const SEPARATORS: Partial<Record<Style, string>> = { comma: ",", space: " ", pipe: "|", tab: "\t" };

const isObject = (value: unknown): value is Values =>
  typeof value === "object" && value !== null && !(value instanceof Date) && !(value instanceof Blob);

const entries = (values: unknown): [string, unknown][] =>
  Object.entries(isObject(values) ? values : {}).filter(([, value]) => value !== undefined && value !== null);

const text = (value: unknown): string =>
  value instanceof Date ? value.toISOString() : isObject(value) ? JSON.stringify(value) : String(value);

/** The items of a list, or the names and values of an object. */
function members(value: unknown, encode: (text: string) => string, exploded = false): string[] {
  if (!isObject(value)) return [encode(text(value))];
  if (Array.isArray(value)) return value.map((item) => encode(text(item)));
  return entries(value).map(([name, item]) => encode(name) + (exploded ? "=" : ",") + encode(text(item)));
}

function pathValue(name: string, value: unknown, style: Style | undefined): string {
  const exploded = style?.endsWith("*");
  const items = members(style === "json" ? JSON.stringify(value) : value, encodeURIComponent, exploded);
  if (style?.startsWith("label")) return `.${items.join(exploded ? "." : ",")}`;
  if (style === "matrix") return `;${name}=${items.join(",")}`;
  if (style === "matrix*") {
    const prefix = isObject(value) && !Array.isArray(value) ? ";" : `;${name}=`;
    return items.map((item) => prefix + item).join("");
  }
  if (style === "reserved") return items.join(",").replace(/%2F/g, "/");
  return items.join(encodeURIComponent((style && SEPARATORS[style]) ?? "") || ",");
}

function fillPath(template: string, values: object | undefined, styles: Styles): string {
  const path = template.replace(/\{([^{}]+)\}/g, (_, name: string) => {
    const value = pathValue(name, (values as Values | undefined)?.[name] ?? "", styles[`path.${name}`]);
    // Any of these would send the request to another operation.
    if (value === "" || /(^|\/)\.\.?(\/|$)/.test(value)) {
      throw new TypeError(`${template} cannot take "${value}" for ${name}.`);
    }
    return value;
  });
  return path.replace(/^[/\\\s]+/, "/");
}

/** What lies within an object is named as Spring binds it, `a[0].b`, or as `a[0][b]` in a deep object. */
function nested(name: string, value: unknown, style: Style | undefined): Field[] {
  if (!isObject(value) || (style && style !== "deepObject")) return [{ name, value, style }];
  return entries(value).flatMap(([key, item]) => {
    if (Array.isArray(value)) return nested(style || isObject(item) ? `${name}[${key}]` : name, item, style);
    return nested(style ? `${name}[${key}]` : `${name}.${key}`, item, style);
  });
}

function fields(place: string, values: unknown, styles: Styles): Field[] {
  return entries(values).flatMap(([name, value]) => {
    const style = styles[`${place}.${name}`];
    if (Array.isArray(value) && value.length === 0 && style !== "json") return [];
    if (style || !isObject(value) || Array.isArray(value)) return nested(name, value, style);
    return entries(value).flatMap(([key, item]) => nested(key, item, styles[`${place}.${name}.${key}`]));
  });
}

/** As axios writes a query. */
const encode = (value: string): string =>
  encodeURIComponent(value)
    .replace(/%20/g, "+")
    .replace(/%(3A|24|2C)/g, decodeURIComponent);

function fieldValue({ value, style }: Field): string {
  const separator = style && SEPARATORS[style];
  if (separator)
    return members(value, encodeURIComponent).join(separator === "," ? "," : encodeURIComponent(separator));
  if (style === "reserved") return encodeURI(text(value)).replace(/[&#+]/g, encodeURIComponent);
  return encode(style === "json" ? JSON.stringify(value) : text(value));
}

const urlEncoded = (all: Field[]): string => all.map((field) => `${encode(field.name)}=${fieldValue(field)}`).join("&");

const withQuery = (path: string, query: Field[]): string =>
  query.length === 0 ? path : path + (path.includes("?") ? "&" : "?") + urlEncoded(query);

function multipart(values: unknown, styles: Styles): FormData {
  const form = new FormData();
  for (const [name, value] of entries(values)) {
    const style = styles[`body.${name}`];
    const separator = style && SEPARATORS[style];
    if (separator) {
      form.append(name, members(value, String).join(separator));
    } else if (style === "deepObject") {
      nested(name, value, style).forEach((field) => form.append(field.name, text(field.value)));
    } else {
      for (const item of Array.isArray(value) && !style ? value : [value]) {
        if (item instanceof Blob) form.append(name, item);
        else if (!isObject(item) && style !== "json") form.append(name, text(item));
        // With no file name, a server takes it for a field.
        else form.append(name, new Blob([JSON.stringify(item)], { type: "application/json" }), "");
      }
    }
  }
  return form;
}

/** A JSON body is left as an object, for interceptors to see. */
function encodeBody(body: unknown, contentType: string, styles: Styles): unknown {
  if (contentType.startsWith("multipart/")) return multipart(body, styles);
  if (contentType.includes("urlencoded") && isObject(body)) return urlEncoded(fields("body", body, styles));
  return contentType.includes("json") && !isObject(body) && !(body instanceof Blob) ? JSON.stringify(body) : body;
}

function prepare(template: string, input: Input, { contentType = "application/json", styles = {} }: Details) {
  const headers: Record<string, string> = {};
  const data = input.body === undefined ? undefined : encodeBody(input.body, contentType, styles);
  if (data !== undefined) {
    headers["Content-Type"] = contentType.includes("*")
      ? (data instanceof Blob && data.type) || "application/octet-stream"
      : contentType;
  }
  for (const [name, value] of entries(input.headers)) {
    const style = styles[`header.${name}`];
    const items = members(style === "json" ? JSON.stringify(value) : value, String, style === "simple*");
    headers[name] = items.join((style && SEPARATORS[style]) ?? ",");
  }
  return { path: fillPath(template, input.path, styles), query: fields("query", input.query, styles), headers, data };
}
