// Round trips in sequence, from the time that a call takes when every reply is 50 ms late.
import assert from "node:assert/strict";
import { BINARY } from "../tests/support/product.js";
import { KNIFE4J_PAGE, knife4j, pets, site } from "../tests/support/site.js";
import { race, round, start } from "./harness.js";

const DELAY = 50;
const withScript = '<div id="swagger-ui"></div><script src="swagger-initializer.js"></script>';
const config = { urls: [{ name: "a", url: "/x" }] };
const SITES = {
  "the document itself": { "/x": pets() },
  "Knife4j on Springfox": knife4j({ a: pets() }),
  "Knife4j on springdoc": { "/doc.html": KNIFE4J_PAGE, "/v3/api-docs/swagger-config": config, "/x": pets() },
  "a page that names it": { "/docs": '<redoc spec-url="/x">', "/x": pets() },
  "page, script, config, document": {
    "/ui": withScript,
    "/swagger-initializer.js": 'SwaggerUIBundle({configUrl: "/config"})',
    "/config": config,
    "/x": pets(),
  },
};

export async function run() {
  const [server, rows] = [await start(BINARY), {}];
  for (const [name, routes] of Object.entries(SITES)) {
    const late = ({ url }, response) =>
      setTimeout(() => {
        const body = routes[url];
        response.writeHead(body ? 200 : 404).end(typeof body === "string" ? body : JSON.stringify(body));
      }, DELAY);
    const { origin, close } = await site({ after() {} }, { "*": late });
    const call = async () =>
      assert.ok(!(await server.call("list_api_categories", { docsUrl: origin + Object.keys(routes)[0] })).isError);
    const times = await race({ call }, 5);
    rows[name] = { ms: round(times.call, 0), "round trips": Math.floor(times.call / DELAY) };
    close();
  }
  console.table(rows);
  server.stop();
}
