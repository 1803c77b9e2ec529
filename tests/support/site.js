// Loopback HTTP servers, and small documents to put on them.
import { once } from "node:events";
import http from "node:http";

/**
 * Serves `routes` until the test ends. A route is a handler, a text, or a value to send as JSON.
 * Keys are paths, with or without their query. `requests` logs all that arrives.
 */
export async function site(t, routes, createServer = http.createServer) {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push({ url: request.url, method: request.method, headers: request.headers });
    const route = routes[request.url] ?? routes[request.url.split("?")[0]] ?? routes["*"];
    if (typeof route === "function") return route(request, response);
    if (route === undefined) return response.writeHead(404).end("nothing here");
    response.end(typeof route === "string" || Buffer.isBuffer(route) ? route : JSON.stringify(route));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = () => {
    server.closeAllConnections();
    server.close();
  };
  t.after(close);
  return {
    origin: `http://127.0.0.1:${server.address().port}`,
    requests,
    server,
    close,
    urls: () => requests.map(({ url }) => url),
  };
}

/** The URL of one document. */
export const hosted = async (t, document) => `${(await site(t, { "/spec": document })).origin}/spec`;

export const redirect = (location) => (_, response) => response.writeHead(302, { location }).end();

export const sending = (headers, body) => (_, response) => response.writeHead(200, headers).end(body);

export const ref = (name) => ({ $ref: `#/components/schemas/${name}` });
export const object = (properties, rest) => ({ type: "object", properties, ...rest });
export const string = { type: "string" };
export const returning = (schema, rest) => ({
  responses: { 200: { description: "OK", content: { "application/json": { schema } } } },
  ...rest,
});
export const openapi = (paths, schemas = {}, rest) => ({
  openapi: "3.1.0",
  info: { title: "Test", version: "1" },
  paths,
  components: { schemas },
  ...rest,
});

export function pets(title = "Pets") {
  const id = { name: "id", in: "path", required: true, schema: { type: "integer" } };
  const paths = {
    "/pets": {
      get: returning(
        { type: "array", items: ref("Pet") },
        { tags: ["Pet Store"], operationId: "listPets", summary: "List pets" },
      ),
      post: returning(ref("Pet"), { tags: ["Pet Store"], operationId: "addPet", summary: "Add a pet" }),
    },
    "/pets/{id}": {
      get: returning(ref("Pet"), {
        tags: ["Pet Store"],
        operationId: "getPet",
        summary: "Get a pet",
        parameters: [id],
      }),
    },
    "/health": { get: returning(string) },
  };
  return openapi(paths, { Pet: object({ name: string }, { required: ["name"] }) }, { info: { title, version: "1" } });
}

export const KNIFE4J_PAGE = "<html><div id=app></div><script src=webjars/js/app.1a2b3c4d.js></script></html>";

/** Knife4j on Springfox, under `context`, with a document for each group. */
export function knife4j(groups, context = "") {
  const routes = {
    [`${context}/doc.html`]: KNIFE4J_PAGE,
    [`${context}/swagger-resources`]: Object.keys(groups).map((name) => ({
      name,
      url: `/v2/api-docs?group=${name}`,
      swaggerVersion: "2.0",
    })),
  };
  for (const [name, document] of Object.entries(groups))
    routes[`${context}/v2/api-docs?group=${encodeURI(name)}`] = document;
  return routes;
}
