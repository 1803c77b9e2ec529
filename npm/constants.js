// The type checker holds each of these to the declarations that are generated from Rust.
/** @import * as Api from "../index.js" */

/** @type {typeof Api.ErrorCode} */
export const ErrorCode = Object.freeze({
  INVALID_URL: "INVALID_URL",
  ORIGIN_NOT_ALLOWED: "ORIGIN_NOT_ALLOWED",
  AUTHENTICATED_URL_UNSUPPORTED: "AUTHENTICATED_URL_UNSUPPORTED",
  REQUEST_TIMEOUT: "REQUEST_TIMEOUT",
  RESPONSE_TOO_LARGE: "RESPONSE_TOO_LARGE",
  HTTP_ERROR: "HTTP_ERROR",
  CROSS_ORIGIN_REDIRECT: "CROSS_ORIGIN_REDIRECT",
  TOO_MANY_REDIRECTS: "TOO_MANY_REDIRECTS",
  LOGIN_REQUIRED: "LOGIN_REQUIRED",
  INVALID_DOCUMENT: "INVALID_DOCUMENT",
  DISCOVERY_FAILED: "DISCOVERY_FAILED",
  GROUP_REQUIRED: "GROUP_REQUIRED",
  GROUP_NOT_FOUND: "GROUP_NOT_FOUND",
  GROUP_AMBIGUOUS: "GROUP_AMBIGUOUS",
  UNSUPPORTED_SPEC_VERSION: "UNSUPPORTED_SPEC_VERSION",
  CATEGORY_NOT_FOUND: "CATEGORY_NOT_FOUND",
  PATH_NOT_FOUND: "PATH_NOT_FOUND",
  METHOD_REQUIRED: "METHOD_REQUIRED",
  METHOD_NOT_FOUND: "METHOD_NOT_FOUND",
  MODEL_NOT_FOUND: "MODEL_NOT_FOUND",
  UNSUPPORTED_NODE_VERSION: "UNSUPPORTED_NODE_VERSION",
  INVALID_CLI_ARGUMENT: "INVALID_CLI_ARGUMENT",
  CLIENT_NOT_FOUND: "CLIENT_NOT_FOUND",
  CLIENT_CONFIG_CONFLICT: "CLIENT_CONFIG_CONFLICT",
  CLIENT_COMMAND_FAILED: "CLIENT_COMMAND_FAILED",
  OUTPUT_CONFLICT: "OUTPUT_CONFLICT",
  WRITE_FAILED: "WRITE_FAILED",
  INTERNAL_ERROR: "INTERNAL_ERROR",
});

/** @type {typeof Api.ErrorStage} */
export const ErrorStage = Object.freeze({
  CLI_ARGUMENT: "cli_argument",
  VALIDATE_URL: "validate_url",
  FETCH_ENTRY: "fetch_entry",
  DISCOVER_SPEC: "discover_spec",
  FETCH_SPEC: "fetch_spec",
  PARSE_SPEC: "parse_spec",
  QUERY_DOCUMENT: "query_document",
  RUNTIME_CHECK: "runtime_check",
  CLIENT_SETUP: "client_setup",
  WRITE_FILES: "write_files",
});

/** @type {typeof Api.Completeness} */
export const Completeness = Object.freeze({
  COMPLETE: "complete",
  PARTIAL: "partial",
});

/** @type {typeof Api.NavigationNextAction} */
export const NavigationNextAction = Object.freeze({
  SELECT_GROUP: "select_group",
  SELECT_CATEGORY: "select_category",
  SELECT_API: "select_api",
  GET_API_DETAIL: "get_api_detail",
  PROVIDE_SWAGGER_JSON_URL: "provide_swagger_json_url",
});

/** @type {typeof Api.ApiDocumentType} */
export const ApiDocumentType = Object.freeze({
  SWAGGER_JSON: "swagger-json",
  DOCUMENT_LIST: "document-list",
  KNIFE4J_UI: "knife4j-ui",
  SWAGGER_UI: "swagger-ui",
  REDOC: "redoc",
  SCALAR: "scalar",
  RAPIDOC: "rapidoc",
  STOPLIGHT_ELEMENTS: "stoplight-elements",
  YAPI: "yapi",
  APIFOX: "apifox",
  OTHER_UI: "other-ui",
});

/** @type {typeof Api.HTTP_METHODS} */
export const HTTP_METHODS = Object.freeze([
  "GET",
  "POST",
  "PUT",
  "PATCH",
  "DELETE",
  "HEAD",
  "OPTIONS",
  "TRACE",
  "QUERY",
]);
