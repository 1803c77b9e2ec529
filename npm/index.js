// The public surface. All logic is in the Rust core; these modules only adapt it.
export {
  ApiDocumentType,
  Completeness,
  ErrorCode,
  ErrorStage,
  HTTP_METHODS,
  NavigationNextAction,
} from "./constants.js";
export { AppError } from "./error.js";
export { check, diff, generate } from "./commands.js";
export { SafeHttpClient, createSafeHttpClient, normalizeAllowedOrigins, readAllowedOrigins } from "./http-client.js";
export { createMcpServer } from "./mcp-server.js";
export { OpenApiParser, Swagger2Parser } from "./parsers.js";
export { ApiDocsService, DocumentDiscoveryService } from "./service.js";
