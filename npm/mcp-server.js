// Pumps messages between a transport of the MCP TypeScript SDK and the core's own server.
import { badArgument } from "./error.js";
import { clientOf, native } from "./native.js";
import { ApiDocsService } from "./service.js";

/** @import * as Api from "../index.js" */

/** @type {typeof Api.createMcpServer} */
export function createMcpServer(service = new ApiDocsService()) {
  const client = clientOf(service, "ApiDocsService");
  /** @type {{transport: Api.McpTransport, end: () => void} | undefined} */
  let connection;

  return {
    async connect(transport) {
      if (connection) throw badArgument("This server is connected already. Close it, or create another.");
      const waiting = new WaitingRequests();
      const session = native(
        (addon) =>
          new addon.NativeSession(client, (text) => {
            const message = JSON.parse(text);
            if (!("method" in message)) waiting.delete(message.id);
            transport.send(message).catch((error) => transport.onerror?.(error));
          }),
      );
      const end = () => {
        session.close();
        waiting.clear();
        if (connection?.end === end) connection = undefined;
      };
      connection = { transport, end };

      const { onclose, onmessage } = transport;
      transport.onclose = () => {
        end();
        onclose?.();
      };
      transport.onmessage = (message, extra) => {
        onmessage?.(message, extra);
        const isRequest = "id" in message && "method" in message;
        if (message.method === "notifications/cancelled") waiting.delete(message.params?.requestId);
        if (session.receive(JSON.stringify(message))) {
          if (isRequest) waiting.add(message.id);
        } else if (isRequest) {
          transport
            .send({ jsonrpc: "2.0", id: message.id, error: { code: -32600, message: "Invalid request" } })
            .catch(() => {});
        }
      };
      await transport.start();
    },

    async close() {
      const closing = connection;
      closing?.end();
      await closing?.transport.close();
    },
  };
}

/** Keeps Node alive while, and only while, a request waits for its reply. An in-memory transport would not. */
class WaitingRequests {
  #ids = new Set();
  /** @type {NodeJS.Timeout | undefined} */
  #timer;

  /** @param {unknown} id */
  add(id) {
    this.#ids.add(id);
    this.#timer ??= setInterval(() => {}, 60_000);
  }

  /** @param {unknown} id */
  delete(id) {
    this.#ids.delete(id);
    if (this.#ids.size === 0) this.clear();
  }

  clear() {
    this.#ids.clear();
    clearInterval(this.#timer);
    this.#timer = undefined;
  }
}
