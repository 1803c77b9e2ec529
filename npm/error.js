/** @import * as Api from "../index.js" */

export class AppError extends Error {
  /**
   * @param {Api.ErrorCode} code
   * @param {Api.ErrorStage} stage
   * @param {string} message
   * @param {Api.AppErrorOptions} [options]
   */
  constructor(code, stage, message, options = {}) {
    super(message, "cause" in options ? { cause: options.cause } : {});
    this.name = "AppError";
    this.code = code;
    this.stage = stage;
    this.requestedUrl = options.requestedUrl;
    this.details = options.details;
  }
}

/** @param {string} message */
export function badArgument(message) {
  return new AppError("INVALID_CLI_ARGUMENT", "cli_argument", message);
}
