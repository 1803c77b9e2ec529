type Values = Record<string, unknown>;
type Encode = (text: string) => string;
/** A name and its value, which is encoded text or a file. */
type Field = [string, unknown];
/** Writes one value as the fields of a query or a form, or as the text of a path variable or a header. */
type Style = (name: string, value: unknown, encode: Encode) => Field[];
type Styles = Record<string, Style>;
type BodyWriter = (body: unknown) => { type: string; data: unknown };

interface Input {
  path?: object | undefined;
  query?: object | undefined;
  headers?: object | undefined;
  body?: unknown;
}

/** What an operation does differently from the defaults: plain values, JSON in, and JSON out. */
interface Details {
  path?: Styles;
  query?: Styles;
  headers?: Styles;
  body?: BodyWriter;
  accept?: string;
  read?: Reader;
}

const tagOf = (value: unknown): string => Object.prototype.toString.call(value).slice(8, -1);

const isFile = (value: unknown): boolean => tagOf(value) === "Blob" || tagOf(value) === "File";

/** True of a list and of a plain object, but not of a date or a file. */
function hasMembers(value: unknown): value is Values {
  return Array.isArray(value) || (tagOf(value) === "Object" && typeof (value as Values)["toJSON"] !== "function");
}

/** The members of a list or an object, without those that are null or undefined. */
function entries(value: unknown): Field[] {
  if (!hasMembers(value)) return [];
  const all = Object.keys(value).map((key): Field => [key, value[key]]);
  return all.filter(([, member]) => member !== undefined && member !== null);
}

const flatten = (lists: Field[][]): Field[] => ([] as Field[]).concat(...lists);

/** A date becomes its ISO text, and a list or an object its JSON. */
function text(value: unknown): string {
  if (typeof value !== "object") return String(value);
  const written = JSON.stringify(value);
  return written.charAt(0) === '"' ? JSON.parse(written) : written;
}

/** The default in a query or a form: `a=1&a=2`, `a.id=1` and `a[0].id=1`, as Spring binds them. */
function repeated(name: string, value: unknown, encode: Encode): Field[] {
  if (!hasMembers(value)) return [[name, isFile(value) ? value : encode(text(value))]];
  const nameOf = (key: string, member: unknown) =>
    !Array.isArray(value) ? `${name}.${key}` : hasMembers(member) ? `${name}[${key}]` : name;
  return flatten(entries(value).map(([key, member]) => repeated(nameOf(key, member), member, encode)));
}

/** `a[x]=1&a[y]=2` */
export function bracketed(name: string, value: unknown, encode: Encode): Field[] {
  if (!hasMembers(value)) return repeated(name, value, encode);
  return flatten(entries(value).map(([key, member]) => bracketed(`${name}[${key}]`, member, encode)));
}

/** `x=1&y=2`: the object's own name is not sent. */
export function spread(styles: Styles = {}): Style {
  return (name, value, encode) => (hasMembers(value) ? fields(value, styles, encode) : repeated(name, value, encode));
}

/** The items of a list, or the members of an object with `link` between each name and its value. */
function items(value: unknown, encode: Encode, link: string): string[] {
  if (!hasMembers(value)) return [encode(text(value))];
  return entries(value).map(([key, item]) => (Array.isArray(value) ? "" : encode(key) + link) + encode(text(item)));
}

/** `1,2`, which is the default in a path or a header. */
export function separatedBy(separator: string): Style {
  return (name, value, encode) => {
    const between = separator === "," ? separator : encode(separator);
    const all = items(value, encode, between);
    return all.length === 0 ? [] : [[name, all.join(between)]];
  };
}

/** `x=1,y=2` */
export const pairs: Style = (name, value, encode) => [[name, items(value, encode, "=").join(",")]];

/** `.1,2` */
export const label: Style = (name, value, encode) => [[name, `.${items(value, encode, ",").join(",")}`]];

/** `.1.2` */
export const explodedLabel: Style = (name, value, encode) => [[name, `.${items(value, encode, "=").join(".")}`]];

/** `;a=1,2` */
export const matrix: Style = (name, value, encode) => [[name, `;${name}=${items(value, encode, ",").join(",")}`]];

/** `;a=1;a=2` */
export const explodedMatrix: Style = (name, value, encode) => {
  const start = hasMembers(value) && !Array.isArray(value) ? ";" : `;${name}=`;
  return [[name, start + items(value, encode, "=").join(start)]];
};

/** Leaves `/` and the other reserved characters as they are, except those that would end the value. */
export const reserved: Style = (name, value) => [[name, encodeURI(text(value)).replace(/[?&#+]/g, encodeURIComponent)]];

export const jsonText: Style = (name, value, encode) => [[name, encode(JSON.stringify(value))]];

/** One part of a multipart body, with its own media type. With no file name, a server takes it for a field. */
export function part(type: string): Style {
  return (name, value) => [[name, new File([/json/i.test(type) ? JSON.stringify(value) : text(value)], "", { type })]];
}

export function partPerItem(type: string): Style {
  return (name, value, encode) => flatten(entries(value).map(([, item]) => part(type)(name, item, encode)));
}

function fields(values: unknown, styles: Styles, encode: Encode, usual: Style = repeated): Field[] {
  const styleOf = (name: string) => (Object.keys(styles).indexOf(name) < 0 ? usual : (styles[name] as Style));
  return flatten(entries(values).map(([name, value]) => styleOf(name)(name, value, encode)));
}

function queryString(values: unknown, styles: Styles): string {
  const all = fields(values, styles, encodeURIComponent);
  return all.map(([name, value]) => `${encodeURIComponent(name)}=${value}`).join("&");
}

/** A list or an object is left as it is, for interceptors to see. */
export function json(type: string): BodyWriter {
  return (body) => ({ type, data: hasMembers(body) ? body : JSON.stringify(body) });
}

/** Text or a file, as it is. Unless the document gives one media type, the file's own is sent. */
export function raw(type: string = ""): BodyWriter {
  return (body) => ({ type: type || (body as { type?: string }).type || "application/octet-stream", data: body });
}

export function urlEncoded(styles: Styles = {}): BodyWriter {
  return (body) => ({ type: "application/x-www-form-urlencoded", data: queryString(body, styles) });
}

export function multipart(styles: Styles = {}): BodyWriter {
  return (body) => {
    const form = new FormData();
    for (const [name, value] of fields(body, styles, String)) form.append(name, value as string | Blob);
    return { type: "multipart/form-data", data: form };
  };
}

/** For what FormData cannot write: another type of multipart, or a labelled part that is no file in a browser. */
export function exactMultipart(kind: string, styles: Styles = {}): BodyWriter {
  return (body) => {
    const boundary = `----${Math.random().toString(36).slice(2)}${Math.random().toString(36).slice(2)}`;
    const quoted = (name: string) => `"${name.replace(/["\r\n]/g, encodeURIComponent)}"`;
    const chunks: (string | Blob)[] = [];
    for (const [name, value] of fields(body, styles, String)) {
      const { name: fileName = "blob", type } = value as File;
      let head = `--${boundary}\r\nContent-Disposition: form-data; name=${quoted(name)}`;
      if (isFile(value) && fileName) head += `; filename=${quoted(fileName)}`;
      if (isFile(value)) head += `\r\nContent-Type: ${type || "application/octet-stream"}`;
      chunks.push(`${head}\r\n\r\n`, value as string | Blob, "\r\n");
    }
    const type = `${kind}; boundary=${boundary}`;
    return { type, data: new Blob(chunks.concat(`--${boundary}--\r\n`), { type }) };
  };
}

/** The document puts these fields in the query, but a file can only travel in the body. */
export function withFilesInBody(input: Input, names: string[]): Input {
  const query = { ...input.query } as Values;
  const body = { ...(input.body as object) } as Values;
  for (const name of names) {
    if (query[name] !== undefined) body[name] = query[name];
    query[name] = undefined;
  }
  return { ...input, query, body };
}

function fillPath(template: string, values: unknown, styles: Styles): string {
  const written = fields(values, styles, encodeURIComponent, separatedBy(","));
  const path = template.replace(/\{([^{}]+)\}/g, (_, name: string) => {
    const value = written.map((field) => (field[0] === name ? field[1] : "")).join("");
    // Any of these would send the request to another operation.
    if (value === "" || /(^|\/)\.\.?(\/|$)/.test(value)) {
      throw new TypeError(`${template} cannot take "${value}" for ${name}.`);
    }
    return value;
  });
  return path.replace(/^[/\\\s]+/, "/");
}

/** The URL, the headers and the body of a request. */
function prepare(template: string, input: Input, details: Details) {
  const path = fillPath(template, input.path, details.path || {});
  const query = queryString(input.query, details.query || {});
  const body = input.body === undefined ? undefined : (details.body || json("application/json"))(input.body);
  const headers: Record<string, string> = {};
  if (body) headers["Content-Type"] = body.type;
  if (details.accept) headers["Accept"] = details.accept;
  for (const [name, value] of fields(input.headers, details.headers || {}, String, separatedBy(","))) {
    headers[name] = String(value);
  }
  return { url: query ? path + (/\?/.test(path) ? "&" : "?") + query : path, headers, data: body && body.data };
}

/** Puts quotes around each integer that a number would round, so that it is read as a string of its digits. */
function quoteLongIntegers(source: string): string {
  const quote = (token: string) => (/^-?\d+$/.test(token) && !Number.isSafeInteger(+token) ? `"${token}"` : token);
  return /\d{16}/.test(source) ? source.replace(/"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g, quote) : source;
}

/** The value of a JSON text, or else the text itself. */
function parseOrKeep(source: string): unknown {
  try {
    return JSON.parse(quoteLongIntegers(source));
  } catch (_error) {
    return source;
  }
}

/** Spring sends a `String` without quotes, even as JSON, so `123` must stay text. */
const parseString = (source: string): unknown => (/^["{]/.test(source) ? parseOrKeep(source) : source);

/** Goes by the response's headers. Its bytes would not survive being read as text. */
function isDownload(type: string, disposition: string): boolean {
  return /attachment|filename/i.test(disposition) || !/^$|^text\/|json|[/+]xml\b/i.test(type);
}
