/** Reads live API docs. Every call fetches the document again, and every failure is an `AppError`. */
export declare class ApiDocsService {
  constructor(discovery?: DocumentDiscoveryService, parsers?: BuiltInParser | readonly BuiltInParser[]);
  load(docsUrl: string, group?: string): Promise<LoadedApiDocument>;
  inspect(docsUrl: string, page?: number, pageSize?: number): Promise<InspectionEnvelope>;
  listCategories(docsUrl: string, group?: string, page?: number, pageSize?: number): Promise<ToolEnvelope<Listed<ApiCategory>>>;
  inspect(query: ListQuery & AsText): Promise<ShortEnvelope<TextPage>>;
  inspect(query: ListQuery & AsJson): Promise<InspectionEnvelope>;
  listCategories(query: ListQuery & AsText): Promise<ShortEnvelope<TextPage>>;
  listCategories(query: ListQuery & AsJson): Promise<ToolEnvelope<Listed<ApiCategory>>>;
  getCategory(query: CategoryQuery & AsTypeScript): Promise<ShortEnvelope<TypeScriptPage>>;
  getCategory(query: CategoryQuery & AsText & { detailLevel?: "summary" }): Promise<ShortEnvelope<TextPage>>;
  getCategory(query: CategoryQuery & AsJson & { detailLevel: "full" }): Promise<ToolEnvelope<Paginated<ApiOperationDocumentation>>>;
  getCategory(query: CategoryQuery & AsJson): Promise<ToolEnvelope<Listed<ApiOperationSummary | ApiOperationDocumentation>>>;
  getByPath(query: PathQuery & (AsTypeScript | { paths: readonly string[] })): Promise<ShortEnvelope<TypeScriptPage>>;
  getByPath(query: PathQuery & AsJson): Promise<ToolEnvelope<ApiOperationDetail>>;
  search(query: SearchQuery & AsText): Promise<ShortEnvelope<TextPage>>;
  search(query: SearchQuery & AsJson): Promise<ToolEnvelope<Listed<ApiOperationSummary & { matchedFields: MatchedField[] }>>>;
  getModel(query: ModelQuery & AsTypeScript): Promise<ShortEnvelope<TypeScriptPage>>;
  getModel(query: ModelQuery & AsJson): Promise<ToolEnvelope<ApiModelDetail>>;
  compare(query: CompareQuery & AsText): Promise<ShortEnvelope<TextPage>>;
  compare(query: CompareQuery & AsJson): Promise<ToolEnvelope<ApiComparison>>;
  checkCalls(query: CheckQuery & AsText): Promise<ShortEnvelope<TextPage>>;
  checkCalls(query: CheckQuery & AsJson): Promise<ToolEnvelope<CheckedCalls>>;
}

/** Finds the documents behind an address. It is also how a service is given its HTTP client. */
export declare class DocumentDiscoveryService {
  constructor(httpClient?: SafeHttpClient);
  resolve(docsUrl: string, group?: string): Promise<DocumentResolution>;
}

/** `GET` under the network rules: one origin, and limits on time, size and redirects. */
export declare class SafeHttpClient {
  constructor(options?: SafeHttpClientOptions);
  get(url: string | URL, stage?: ErrorStage): Promise<FetchResult>;
}

/** Takes a Swagger 2.0 document as an object. */
export declare class Swagger2Parser implements ApiSpecParser {
  readonly specVersion: "2.0";
  canParse(value: unknown): boolean;
  parse(value: unknown): ApiDocument;
}

/** Takes Swagger 2.0 and OpenAPI 3.0 to 3.2, as an object or as JSON or YAML text. */
export declare class OpenApiParser implements ApiSpecParser {
  readonly specVersion: string;
  canParse(value: unknown): boolean;
  parse(value: unknown): ApiDocument;
}

export declare class AppError extends Error {
  constructor(code: ErrorCode, stage: ErrorStage, message: string, options?: AppErrorOptions);
  readonly code: ErrorCode;
  readonly stage: ErrorStage;
  readonly requestedUrl: string | undefined;
  /** `groups`, `methods`, `candidates`, `tried` or `status`. */
  readonly details: Record<string, unknown> | undefined;
}

/** Writes a typed client into a folder, as the `generate` command does. */
export declare function generate(options: GenerateOptions, httpClient?: SafeHttpClient): Promise<GenerateReport>;
/** Checks calls, HAR files and source code against the docs, as the `check` command does. */
export declare function check(options: CheckOptions, httpClient?: SafeHttpClient): Promise<ToolEnvelope<CheckedCalls>>;
/** Says what changed, as the `diff` command does. */
export declare function diff(options: DiffOptions, httpClient?: SafeHttpClient): Promise<ToolEnvelope<ApiComparison>>;
/** The MCP server, for any transport of the MCP TypeScript SDK. */
export declare function createMcpServer(service?: ApiDocsService): McpServer;
/** A client set up from the environment. */
export declare function createSafeHttpClient(): SafeHttpClient;
/** The origins in a comma-separated text; by default, in `SWAGGER_DOCS_ALLOWED_ORIGINS`. */
export declare function readAllowedOrigins(text?: string): string[];
export declare function normalizeAllowedOrigins(origins: Iterable<string>): string[];

export declare const ErrorCode: Members<ErrorCode>;
export declare const ErrorStage: Members<ErrorStage>;
export declare const Completeness: Members<Completeness>;
export declare const NavigationNextAction: Members<NavigationNextAction>;
export declare const ApiDocumentType: Members<ApiDocumentType>;
export declare const HTTP_METHODS: readonly ["GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS", "TRACE", "QUERY"];

/** OpenAPI 3.2 allows further methods. */
export type HttpMethod = (typeof HTTP_METHODS)[number] | (string & {});
export type DetailLevel = "summary" | "full";

export interface ListQuery extends Query {
  pageSize?: number | undefined;
}

export interface CategoryQuery extends Query {
  /** `"*"` for every operation. */
  category: string;
  detailLevel?: DetailLevel | undefined;
  pageSize?: number | undefined;
}

export interface PathQuery extends Query {
  /** The documented path, a request URL or an operationId. Not needed if `docsUrl` links to an operation. */
  path?: string | undefined;
  method?: string | undefined;
  /** Up to 30 operations, each as `METHOD path`. The answer is TypeScript. */
  paths?: readonly string[] | undefined;
  part?: "request" | "response" | undefined;
}

export interface SearchQuery extends Query {
  keyword: string;
  pageSize?: number | undefined;
}

export interface ModelQuery extends Query {
  name: string;
}

export interface CompareQuery extends ListQuery {
  /** The older docs URL. */
  baseline: string;
  category?: string | undefined;
  /** Up to 30, each a path prefix or one operation as `METHOD path`. */
  paths?: readonly string[] | undefined;
}

export interface CheckQuery extends ListQuery {
  /** Up to 500, each as `METHOD url`, or as DevTools copies it for cURL or fetch. */
  calls: readonly string[];
  /** The prefix that the base URL adds to them, or that a proxy drops. By default it is inferred. */
  base?: string | undefined;
  /** These three are for a single call. The first two are JSON text. */
  body?: string | undefined;
  response?: string | undefined;
  status?: number | undefined;
}

export interface CheckOptions {
  /** A docs URL or a file. */
  docsUrl: string;
  group?: string | undefined;
  /** Each a call, a file of calls, a HAR file, a source file or a folder of them. */
  calls: readonly string[];
  /** The prefix that the base URL adds to the calls, or that a proxy drops. By default it is inferred. */
  base?: string | undefined;
  /** The calls under these prefixes are left out. */
  ignore?: readonly string[] | undefined;
}

export interface DiffOptions {
  /** Each a docs URL or a file. */
  baseline: string;
  docsUrl: string;
  group?: string | undefined;
  category?: string | undefined;
  /** Each a path prefix, or one operation as `METHOD path`. */
  paths?: readonly string[] | undefined;
  /** Only the operations that the source code in this folder calls. */
  usedIn?: string | undefined;
  base?: string | undefined;
}

/** The folder remembers all of these but `docsUrl`, `reset`, `check` and `force`. */
export interface GenerateOptions {
  /** A docs URL or a file. */
  docsUrl: string;
  out: string;
  group?: string | undefined;
  /** These and `paths` add operations. With neither, a new folder takes them all. */
  categories?: readonly string[] | undefined;
  /** Prefixes, by whole segments. */
  paths?: readonly string[] | undefined;
  /** Categories, and prefixes that start with `/`, to take out. */
  drop?: readonly string[] | undefined;
  /** The project's own request function, as `MODULE` or `MODULE#EXPORT`. */
  request?: string | undefined;
  /** How it is called. */
  call?: "config" | "verb-config" | "verb-url" | "url-options" | undefined;
  /** The field of the body that it resolves to. */
  unwrap?: string | undefined;
  /** The prefix that the base URL holds already. */
  base?: string | undefined;
  /** Write JavaScript, with declarations beside it. */
  js?: boolean | undefined;
  /** The type of a 64-bit integer. By default it is `number | string`. */
  int64?: "number" | "string" | undefined;
  /** Type every field of a response as present. */
  requiredResponses?: boolean | undefined;
  /** First forget the folder's options and function names. */
  reset?: boolean | undefined;
  /** Write nothing. `wasCurrent` says whether the code would stay as it is. */
  check?: boolean | undefined;
  force?: boolean | undefined;
}

export interface ToolEnvelope<T> extends Caveats {
  source: SourceMetadata;
  /** One line that says where the answer came from. */
  sourceNotice: string;
  data: T & Matched;
}

/** The envelope of the `text` and `typescript` formats. */
export interface ShortEnvelope<T> extends Caveats {
  source: ShortSource;
  sourceNotice: string;
  data: T & Matched;
}

export interface Matched {
  /** How the operation, category or model was found, unless by its exact name. */
  matchedBy?: string;
}

export interface Listed<T> extends Paginated<T> {
  /** What stands before each path in a request. */
  basePath?: string;
}

export interface InspectionEnvelope extends Caveats {
  /** It describes a document only once the group is known. */
  source: InspectionSourceMetadata & Partial<DocumentMetadata>;
  sourceNotice: string;
  data: ApiDocsInspectionData;
}

export interface SourceMetadata extends InspectionSourceMetadata, DocumentMetadata {}

export interface DocumentResolution {
  requestedUrl: string;
  documentEntryUrl: string;
  fetchedAt: string;
  documentType: ApiDocumentType;
  groups: { name: string; specUrl: string }[];
  selectedGroup?: string;
  /** Absent while there are several groups and none is named. */
  document?: ResolvedDocument;
}

export interface ResolvedDocument {
  requestedUrl: string;
  documentEntryUrl: string;
  resolvedSpecUrl: string;
  fetchedAt: string;
  group?: string;
  rawText: string;
  rawDocument: unknown;
  fingerprint: string;
}

export type ApiResponseSummary = Pick<ApiResponseDocumentation, "statusCode" | "description" | "schemaName">;

export interface ApiDocument extends ApiDocumentOverview {
  getOperation(path: string, method: HttpMethod): ApiOperationDocumentation | undefined;
}

export interface LoadedApiDocument {
  document: ApiDocument;
  source: SourceMetadata;
  sourceNotice: string;
}

export interface ApiSpecParser {
  readonly specVersion: string;
  canParse(value: unknown): boolean;
  parse(value: unknown): ApiDocument;
}

export interface SafeHttpClientOptions {
  /** For a request, its redirects and its body together. Default 10,000. */
  timeoutMs?: number | undefined;
  /** After decompression. Default 20 MiB. */
  maxResponseBytes?: number | undefined;
  /** Default 3. */
  maxRedirects?: number | undefined;
  /** Default `SWAGGER_DOCS_ALLOWED_ORIGINS`. An empty list allows every origin. */
  allowedOrigins?: Iterable<string> | undefined;
  /** Credentials by exact origin. Default `SWAGGER_DOCS_AUTH`. */
  auth?: Record<string, { basic?: string; headers?: Record<string, string> }> | undefined;
  /** Default `SWAGGER_DOCS_PROXY`. */
  proxy?: string | undefined;
  /** Sends each request instead of the built-in transport. It must honour `redirect: "manual"`. */
  fetchImpl?: typeof fetch | undefined;
}

export interface FetchResult {
  requestedUrl: string;
  finalUrl: string;
  contentType: string;
  body: Uint8Array;
  fetchedAt: string;
}

export interface AppErrorOptions {
  requestedUrl?: string | undefined;
  details?: Record<string, unknown> | undefined;
  cause?: unknown;
}

export interface McpServer {
  connect(transport: McpTransport): Promise<void>;
  close(): Promise<void>;
}

/** The part of the SDK's `Transport` that is used, so that this package need not depend on the SDK. */
export interface McpTransport {
  start(): Promise<void>;
  send(message: any): Promise<void>;
  close(): Promise<void>;
  onmessage?: ((message: any, extra?: any) => void) | undefined;
  onclose?: (() => void) | undefined;
  onerror?: ((error: Error) => void) | undefined;
}

interface Query {
  docsUrl: string;
  group?: string | undefined;
  page?: number | undefined;
}

type AsTypeScript = { format: "typescript" };
type AsText = { format: "text" };
type AsJson = { format?: "json" | undefined };
type BuiltInParser = Swagger2Parser | OpenApiParser;
type Snake<T> = T extends `${infer Head}-${infer Tail}` ? `${Head}_${Snake<Tail>}` : T;
type Members<T extends string> = { readonly [Value in T as Uppercase<Snake<Value>>]: Value };

export {};

// The rest is generated from the Rust types: UPDATE_SNAPSHOTS=1 cargo test declarations

export type ErrorCode = "INVALID_URL" | "ORIGIN_NOT_ALLOWED" | "AUTHENTICATED_URL_UNSUPPORTED" | "REQUEST_TIMEOUT" | "RESPONSE_TOO_LARGE" | "HTTP_ERROR" | "CROSS_ORIGIN_REDIRECT" | "TOO_MANY_REDIRECTS" | "LOGIN_REQUIRED" | "INVALID_DOCUMENT" | "DISCOVERY_FAILED" | "GROUP_REQUIRED" | "GROUP_NOT_FOUND" | "GROUP_AMBIGUOUS" | "UNSUPPORTED_SPEC_VERSION" | "CATEGORY_NOT_FOUND" | "PATH_NOT_FOUND" | "METHOD_REQUIRED" | "METHOD_NOT_FOUND" | "MODEL_NOT_FOUND" | "UNSUPPORTED_NODE_VERSION" | "INVALID_CLI_ARGUMENT" | "CLIENT_NOT_FOUND" | "CLIENT_CONFIG_CONFLICT" | "CLIENT_COMMAND_FAILED" | "OUTPUT_CONFLICT" | "WRITE_FAILED" | "INTERNAL_ERROR";

export type ErrorStage = "cli_argument" | "validate_url" | "fetch_entry" | "discover_spec" | "fetch_spec" | "parse_spec" | "query_document" | "runtime_check" | "client_setup" | "write_files";

/** The call that takes an agent forward, after an inspection or an error. */
export type NavigationNextAction = "select_group" | "select_category" | "select_api" | "get_api_detail" | "provide_swagger_json_url";

export type ApiDocumentType = "swagger-json" | "document-list" | "knife4j-ui" | "swagger-ui" | "redoc" | "scalar" | "rapidoc" | "stoplight-elements" | "yapi" | "apifox" | "other-ui";

export type Completeness = "complete" | "partial";

/** A result is partial exactly when it has a warning. */
export type Caveats = {
  warnings: Array<string>,
  completeness: Completeness,
};

export type InspectionSourceMetadata = {
  requestedUrl: string,
  /** The entry after redirects. */
  documentEntryUrl: string,
  fetchedAt: string,
  fetchMode: "live",
  cacheUsed: false,
};

export type DocumentMetadata = {
  resolvedSpecUrl: string,
  title: string,
  documentVersion: string,
  specVersion: string,
  group?: string,
  /** The SHA-256 of the document, in hex. For all groups, that of their fingerprints joined. */
  documentFingerprint: string,
};

export type Pagination = {
  page: number,
  pageSize: number,
  total: number,
  totalPages: number,
};

export type Paginated<T> = {
  items: Array<T>,
  pagination: Pagination,
};

export type ApiCategory = {
  name: string,
  operationCount: number,
  /** In a list of all groups. */
  group?: string,
};

export type ApiOperationSummary = {
  /** The key in the document's `paths`, or the name of a webhook or callback. */
  path: string,
  method: HttpMethod,
  summary: string,
  description: string,
  operationId?: string,
  categories: Array<string>,
  deprecated?: boolean,
  /** Present for a request that the server sends. */
  sentByServer?: SentByServer,
  /** In a list of all groups. */
  group?: string,
  /** In a search: where the keyword matched. */
  matchedFields?: Array<MatchedField>,
  /** In a search: the parameter that matched. */
  matchedParameter?: string,
  /** In a search: the path of the request or response field that matched. */
  matchedFieldPath?: string,
  /** In a search: the other paths at which the same operation is served. */
  alsoAt?: Array<string>,
};

export type MatchedField = "path" | "summary" | "description" | "operationId" | "category" | "parameter" | "field";

export type ApiDocumentOverview = {
  title: string,
  version: string,
  specVersion: string,
  operations: Array<ApiOperationSummary>,
  /** The requests that the server sends: webhooks and callbacks. */
  webhooks?: Array<ApiOperationSummary>,
};

export type ApiOperationDetail = {
  operation: ApiOperationDocumentation,
  /** 200, else the first 2xx, else `default`, else the first. */
  response: ApiResponseDocumentation | null,
};

export type ApiModelDetail = {
  name: string,
  model: SchemaAnalysis,
  /** The operations that take or return the model, however deep. */
  usedBy: Array<ApiOperationReference>,
};

export type ApiOperationReference = {
  method: HttpMethod,
  path: string,
  /** In an overview. */
  summary?: string,
};

export type TypeScriptPage = {
  typescript: string,
  pagination: Pagination,
};

export type ApiOperationDocumentation = {
  /** The base path, or the gateway's prefix, and the path. For a callback, the expression that gives its address. */
  requestPath: string,
  servers?: Array<string>,
  /** Alternatives, each a list of credentials that go together. Empty when the operation needs none. */
  security?: Array<Array<SecurityScheme>>,
  consumes: Array<string>,
  produces: Array<string>,
  parameters: Array<ApiParameter>,
  responses: Array<ApiResponseDocumentation>,
  /** The requests that the server sends because of this one. */
  callbacks?: Array<ApiOperationDocumentation>,
  /** For a callback, the operation that asks for it. */
  callbackOf?: string,
  externalDocs?: string,
  /** The key in the document's `paths`, or the name of a webhook or callback. */
  path: string,
  method: HttpMethod,
  summary: string,
  description: string,
  operationId?: string,
  categories: Array<string>,
  deprecated?: boolean,
  /** Present for a request that the server sends. */
  sentByServer?: SentByServer,
  /** In a list of all groups. */
  group?: string,
  /** In a search: where the keyword matched. */
  matchedFields?: Array<MatchedField>,
  /** In a search: the parameter that matched. */
  matchedParameter?: string,
  /** In a search: the path of the request or response field that matched. */
  matchedFieldPath?: string,
  /** In a search: the other paths at which the same operation is served. */
  alsoAt?: Array<string>,
  warnings: Array<string>,
  completeness: Completeness,
};

export type ApiParameter = {
  name: string,
  location: ParameterLocation,
  required: boolean,
  /** For a body, its model's name if it has one. */
  type: string,
  description: string,
  collectionFormat?: string,
  style?: string,
  explode?: boolean,
  allowReserved?: boolean,
  allowEmptyValue?: boolean,
  /** What the path's template demands of it. */
  pathPattern?: string,
  mediaTypes?: Array<string>,
  /** How the parts of a form are encoded. */
  encoding?: JsonValue,
  /** The schema describes each item of a stream. */
  stream?: boolean,
  /** For a body, and for any other parameter that has fields or variants. */
  schema?: SchemaAnalysis,
  itemType?: string,
  format?: string,
  /** For an array, the values of its elements. */
  enumValues?: Array<JsonValue>,
  /** One for each of `enumValues`. */
  enumLabels?: Array<string>,
  /** The value is any sum of `enumValues`. */
  enumFlags?: boolean,
  defaultValue?: JsonValue,
  example?: JsonValue,
  nullable?: boolean,
  itemNullable?: boolean,
  readOnly?: boolean,
  writeOnly?: boolean,
  deprecated?: boolean,
  /** Limits, patterns and conditions, under their JSON Schema names. */
  constraints?: { [key in string]: JsonValue },
  /** How the value, and for an array each element, is written in XML. */
  xml?: JsonValue,
  itemXml?: JsonValue,
};

export type ApiResponseDocumentation = {
  statusCode: string,
  description: string,
  schemaName?: string,
  mediaTypes?: Array<string>,
  /** The schema describes each item of a stream. */
  stream?: boolean,
  example?: JsonValue,
  headers?: Array<ApiParameter>,
  /** The operations that take values from it, as the document writes them. */
  links?: JsonValue,
  schemaTree: SchemaNode | null,
  /** Every field of the tree but its root, depth first. */
  flatFields: Array<FlatSchemaField>,
  /** The names of the models that the tree refers to, sorted. */
  schemaReferences: Array<string>,
  unresolvedDynamicFields: Array<UnresolvedDynamicField>,
  warnings: Array<string>,
  completeness: Completeness,
};

export type ParameterLocation = "path" | "query" | "header" | "cookie" | "formData" | "body";

/** One credential that a request carries. */
export type SecurityScheme = {
  /** The scheme's name in the document. */
  name: string,
  /** `apiKey`, `http`, `oauth2`, `openIdConnect` or `mutualTLS`; `unknown` if the document does not define it. */
  type: string,
  /** `header`, `query` or `cookie`. */
  location?: string,
  /** The name of that header, query parameter or cookie. */
  parameter?: string,
  /** The word before the credential, such as `Bearer`. */
  scheme?: string,
  bearerFormat?: string,
  scopes?: Array<string>,
  description?: string,
  /** Where a token comes from. */
  flows?: Array<OAuthFlow>,
  openIdConnectUrl?: string,
};

export type SchemaAnalysis = {
  schemaTree: SchemaNode | null,
  /** Every field of the tree but its root, depth first. */
  flatFields: Array<FlatSchemaField>,
  /** The names of the models that the tree refers to, sorted. */
  schemaReferences: Array<string>,
  unresolvedDynamicFields: Array<UnresolvedDynamicField>,
  warnings: Array<string>,
  completeness: Completeness,
};

export type SchemaNode = {
  ref?: string,
  boundaryReason?: BoundaryReason,
  /** For an array, its element's fields. */
  children: Array<SchemaNode>,
  /** Such as `data.items[].id` or `data{*}.id`. The root's is empty. */
  path: string,
  name: string,
  /** A JSON Schema type, several joined by `|`, `any`, `never`, or `reference` where one was not expanded. */
  type: string,
  description: string,
  required: boolean,
  /** The model's name; for an array, its element's. */
  schemaName?: string,
  /** This stands for the values of a map. */
  dynamicKey?: boolean,
  /** Expansion stopped here. The tree's `boundaryReason` says why. */
  recursionBoundary?: boolean,
  /** The `oneOf` or `anyOf` variant that this field belongs to. */
  variant?: string,
  variants?: Array<SchemaVariant>,
  /** The name of the field that tells the variants apart. */
  discriminator?: string,
  itemType?: string,
  format?: string,
  /** For an array, the values of its elements. */
  enumValues?: Array<JsonValue>,
  /** One for each of `enumValues`. */
  enumLabels?: Array<string>,
  /** The value is any sum of `enumValues`. */
  enumFlags?: boolean,
  defaultValue?: JsonValue,
  example?: JsonValue,
  nullable?: boolean,
  itemNullable?: boolean,
  readOnly?: boolean,
  writeOnly?: boolean,
  deprecated?: boolean,
  /** Limits, patterns and conditions, under their JSON Schema names. */
  constraints?: { [key in string]: JsonValue },
  /** How the value, and for an array each element, is written in XML. */
  xml?: JsonValue,
  itemXml?: JsonValue,
};

export type FlatSchemaField = {
  /** Such as `data.items[].id` or `data{*}.id`. The root's is empty. */
  path: string,
  name: string,
  /** A JSON Schema type, several joined by `|`, `any`, `never`, or `reference` where one was not expanded. */
  type: string,
  description: string,
  required: boolean,
  /** The model's name; for an array, its element's. */
  schemaName?: string,
  /** This stands for the values of a map. */
  dynamicKey?: boolean,
  /** Expansion stopped here. The tree's `boundaryReason` says why. */
  recursionBoundary?: boolean,
  /** The `oneOf` or `anyOf` variant that this field belongs to. */
  variant?: string,
  variants?: Array<SchemaVariant>,
  /** The name of the field that tells the variants apart. */
  discriminator?: string,
  itemType?: string,
  format?: string,
  /** For an array, the values of its elements. */
  enumValues?: Array<JsonValue>,
  /** One for each of `enumValues`. */
  enumLabels?: Array<string>,
  /** The value is any sum of `enumValues`. */
  enumFlags?: boolean,
  defaultValue?: JsonValue,
  example?: JsonValue,
  nullable?: boolean,
  itemNullable?: boolean,
  readOnly?: boolean,
  writeOnly?: boolean,
  deprecated?: boolean,
  /** Limits, patterns and conditions, under their JSON Schema names. */
  constraints?: { [key in string]: JsonValue },
  /** How the value, and for an array each element, is written in XML. */
  xml?: JsonValue,
  itemXml?: JsonValue,
};

export type SchemaVariant = {
  /** What its fields carry as `variant`. */
  name: string,
  type: string,
  description: string,
  discriminatorValue?: string,
  /** Every value that selects it, if there are several or they are no strings. */
  discriminatorValues?: Array<JsonValue>,
  itemType?: string,
  format?: string,
  /** For an array, the values of its elements. */
  enumValues?: Array<JsonValue>,
  /** One for each of `enumValues`. */
  enumLabels?: Array<string>,
  /** The value is any sum of `enumValues`. */
  enumFlags?: boolean,
  defaultValue?: JsonValue,
  example?: JsonValue,
  nullable?: boolean,
  itemNullable?: boolean,
  readOnly?: boolean,
  writeOnly?: boolean,
  deprecated?: boolean,
  /** Limits, patterns and conditions, under their JSON Schema names. */
  constraints?: { [key in string]: JsonValue },
  /** How the value, and for an array each element, is written in XML. */
  xml?: JsonValue,
  itemXml?: JsonValue,
};

export type UnresolvedDynamicField = {
  path: string,
  reason: string,
  valueType: string,
};

/** Why a schema was not expanded. */
export type BoundaryReason = "circular_ref" | "missing_ref" | "external_ref" | "max_depth" | "size_limit";

export type ApiDocsInspectionData = {
  documentType: ApiDocumentType,
  hashHints: UrlHashHints,
  groups: Array<Named>,
  selection: InspectionSelection,
  nextAction: NavigationNextAction,
  candidates: InspectionCandidates,
  /** Once the group is known. */
  overview?: ApiOverview,
  /** For all groups. */
  overviews?: Array<ApiOverview>,
};

/** What a link's fragment appears to say. Nothing here is verified. */
export type UrlHashHints = {
  recognized: boolean,
  group?: string,
  category?: string,
  operationId?: string,
};

export type InspectionSelection = {
  group?: VerifiedSelection<Named>,
  category?: VerifiedSelection<Named>,
  api?: VerifiedSelection<SelectedApi>,
};

export type InspectionCandidates = {
  groups?: Array<Named>,
  categories?: Paginated<ApiCategory>,
  apis?: Paginated<ApiOperationSummary>,
};

export type VerifiedSelection<T> = {
  value: T,
  /** Whether the live document has it. */
  verified: boolean,
};

export type SelectedApi = {
  /** The link's own last part, if the operation has no id. */
  operationId: string,
  path?: string,
  method?: HttpMethod,
};

export type Named = {
  name: string,
};

/** The source in the short forms, which gives each address once. */
export type ShortSource = {
  requestedUrl: string,
  /** These two are absent where they would repeat the address before them. */
  documentEntryUrl?: string,
  resolvedSpecUrl?: string,
  fetchedAt: string,
  fetchMode: "live",
  cacheUsed: false,
  group?: string,
  /** The first 12 digits of the document's SHA-256. */
  documentFingerprint?: string,
  /** Code holds no host, so these are the origins that serve an operation, unless the docs' own does. */
  apiOrigins?: Array<string>,
};

export type TextPage = {
  text: string,
  pagination: Pagination,
};

export type SentByServer = "webhook" | "callback";

export type OAuthFlow = {
  /** By its OpenAPI 3 name, such as `password` or `authorizationCode`. */
  grant: string,
  authorizationUrl?: string,
  tokenUrl?: string,
  refreshUrl?: string,
};

export type ApiOverview = {
  /** In an inspection of all groups. */
  group?: string,
  title: string,
  description: string,
  /** Knife4j's Markdown pages. */
  guides?: Array<ApiGuide>,
  operationCount: number,
  /** What wrote the document, which decides how its quirks are read. */
  dialect: Dialect,
  /** The base URLs that the document names. */
  servers?: Array<string>,
  /** What stands before each path in a request. */
  basePath?: string,
  /** The directory of the docs page, which no request path holds. A front end's base URL often does. */
  proxyPrefix?: string,
  security?: Array<SecurityScheme>,
  /** The operations that look like a login, likeliest first. */
  logins?: Array<ApiOperationReference>,
  /** The headers that most operations take. */
  sharedHeaders?: Array<SharedParameter>,
  /** The parameters by which lists are usually paged. */
  pagingParameters?: Array<SharedParameter>,
  /** The models around most answers, and around pages of items. */
  wrappers?: Array<SharedModel>,
  pagingModels?: Array<SharedModel>,
};

export type ApiGuide = {
  title: string,
  text: string,
};

export type SharedParameter = {
  name: string,
  required: boolean,
  location: ParameterLocation,
  description: string,
  operationCount: number,
};

export type SharedModel = {
  name: string,
  operationCount: number,
  /** Its declaration. */
  typescript: string,
};

export type ApiComparison = {
  counts: ChangeCounts,
  baseline: ShortSource,
  /** Some part may have changed unseen, so a gate should fail. The warnings say which. */
  hasBlindSpots?: boolean,
  /** With a folder of source code: how many changes touch nothing that it calls. */
  leftOut?: number,
  items: Array<ApiChange>,
  pagination: Pagination,
};

export type ApiChange = {
  level: ChangeLevel,
  message: string,
  /** The model, or the generic, that changed. */
  model?: string,
  /** Instead, where several had the same change. */
  models?: Array<string>,
  /** A path in the model, or else one such as `query.page`, `body.id` or `response.200.id`. */
  field?: string,
  /** Instead, where the item is about several. */
  fields?: Array<string>,
  /** A few of the operations that it reaches, as `METHOD path`. */
  operations: Array<string>,
  operationCount: number,
  /** From `generate`: the functions of them all. */
  functions?: Array<string>,
  /** With a folder of source code: where it calls them, such as `src/api/user.ts:12`. */
  sites?: Array<string>,
};

export type ChangeCounts = {
  breaking: number,
  risky: number,
  safe: number,
};

/** Worst first. */
export type ChangeLevel = "breaking" | "risky" | "safe";

export type CheckedCalls = {
  counts: VerdictCounts,
  /** The prefix by which the calls differ from the document's paths. */
  base?: string,
  baseAction?: BaseAction,
  /** The sites of the calls in source code whose URL could not be worked out. */
  unresolved?: Array<string>,
  /** How many calls were left out, as ignored or as another host's. */
  skipped?: number,
  /** The options of `generate` that fit the source code. */
  generateOptions?: string,
  items: Array<CheckedCall>,
  pagination: Pagination,
};

export type CheckedCall = {
  /** As it was given, without its credentials. */
  call: string,
  /** For a call from source code, such as `src/api/user.ts:12`. */
  site?: string,
  /** How many requests of a recording had just these findings, if several did. */
  count?: number,
  verdict: CallVerdict,
  /** As `METHOD path`, like the candidates. */
  operation?: string,
  candidates?: Array<string>,
  /** What breaks the contract. */
  problems: Array<CallFinding>,
  /** What is legal, but suspect, and what could not be judged. */
  notes: Array<CallFinding>,
};

export type CallFinding = {
  /** Such as `body.lines[2].sku` or `query.page`. */
  at: string,
  message: string,
};

export type CallVerdict = "ok" | "invalid" | "wrong_method" | "not_found" | "unchecked";

/** What was done with the prefix, to each call. */
export type BaseAction = "added" | "dropped";

export type VerdictCounts = {
  ok: number,
  invalid: number,
  wrong_method: number,
  not_found: number,
  unchecked: number,
};

export type GenerateReport = {
  /** The names of all the client's files, in its folder. */
  files: Array<string>,
  operations: Array<GeneratedOperation>,
  /** The functions that the folder had, and no longer has under that name. */
  lostFunctions: Array<LostFunction>,
  /** What changed in the chosen operations since the last run, worst first. */
  changes: Array<ApiChange>,
  warnings: Array<string>,
  /** The files that were written and removed or, with `check`, would be. */
  written: Array<string>,
  removed: Array<string>,
  /** Whether the code in the folder was what the document gives already. */
  wasCurrent: boolean,
};

export type GeneratedOperation = {
  method: string,
  path: string,
  function: string,
  file: string,
};

export type LostFunction = {
  function: string,
  /** As `METHOD path`. */
  operation: string,
  /** Null if it was removed. */
  renamedTo: string | null,
};

export type Dialect = "springdoc" | "springfox" | "fastapi" | "swaggo" | "apifox" | "unknown";

export type JsonValue = number | string | boolean | Array<JsonValue> | { [key in string]: JsonValue } | null;
