// Generated clients and verdicts against running apps that validate their input. `.ci/run` installs the frameworks.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { ApiDocsService } from "swagger-docs-mcp";
import { loadClients } from "../support/clients.js";
import { ROOT } from "../support/product.js";

const INSTALLED = join(ROOT, ".ci/cache/frameworks");
const APPS = { FastAPI: [join(INSTALLED, "venv/bin/python"), "orders.py"], NestJS: [process.execPath, "orders.js"] };
const ORDER = { state: "new", lines: [{ sku: "A", count: 1 }], remark: "中" };

async function start(t, name) {
  const [command, file] = APPS[name];
  const app = spawn(command, [join(ROOT, "tests/fixtures/apps", file)], {
    cwd: INSTALLED,
    stdio: ["ignore", "pipe", "inherit"],
  });
  t.after(() => app.kill());
  return (await once(createInterface(app.stdout), "line"))[0];
}

for (const name of Object.keys(APPS)) {
  test(`generated clients call ${name}`, { timeout: 60_000 }, async (t) => {
    const origin = await start(t, name);
    for (const api of Object.values(await loadClients(t, `${origin}/docs`, origin))) {
      const path = { name: "a b?中" };
      assert.deepEqual(await api.getOrdersByName({ path, query: { ids: [1, 2] } }), { ...path, ids: [1, 2] });
      assert.deepEqual(await api.postOrders({ body: ORDER }), ORDER);
      assert.deepEqual(await api.postLogin({ body: { user: "a&b c", age: 7 } }), { user: "a&b c", age: 7 });
      const upload = await api.postFiles({ body: { file: new File(["中"], "a.txt"), note: "n" } });
      assert.deepEqual(upload, { name: "a.txt", text: "中", note: "n" });
      // Node's axios has no Blob, so there the caller asks for bytes.
      const report = await (api.configure
        ? (await api.getReport()).arrayBuffer()
        : api.getReport({}, { responseType: "arraybuffer" }));
      assert.equal(Buffer.from(report).toString("latin1"), "%PDF\xff");
      await assert.rejects(api.deleteOrdersByName({ path }), (error) => {
        assert.match(JSON.stringify(error.body ?? error.response.data), /in use/);
        return error.status === 409;
      });
      await assert.rejects(api.postOrders({ body: { ...ORDER, state: "lost" } }), ({ status }) =>
        [400, 422].includes(status),
      );
    }
  });
}

test("our verdict on a request is FastAPI's own", { timeout: 60_000 }, async (t) => {
  const origin = await start(t, "FastAPI");
  const line = (fields) => ({ ...ORDER, lines: [{ ...ORDER.lines[0], ...fields }] });
  const bodies = [
    ORDER,
    { ...ORDER, remark: null },
    { ...ORDER, extra: 1 },
    { ...ORDER, state: "lost" },
    { ...ORDER, lines: [] },
  ];
  bodies.push(
    { state: "new" },
    { ...ORDER, remark: 7 },
    line({ sku: "a" }),
    line({ count: 0 }),
    line({ count: 1.5 }),
    [],
  );
  const queries = ["ids=1", "ids=1&ids=2&page=3", "ids=1&other=x", "ids=1,2", "ids=x", "page=1", "ids=1&page=0"];
  const requests = [
    ...bodies.map((body) => ["POST", "/orders", JSON.stringify(body)]),
    ...queries.map((query) => ["GET", `/orders/a?${query}`]),
    ["PUT", "/orders/a"],
    ["GET", "/invoices"],
  ];
  const verdicts = { 200: "ok", 404: "not_found", 405: "wrong_method", 422: "invalid" };
  for (const [method, url, body] of requests) {
    const { status } = await fetch(origin + url, {
      method,
      headers: { "content-type": "application/json" },
      ...(body && { body }),
    });
    const { data } = await new ApiDocsService().checkCalls({
      docsUrl: `${origin}/docs`,
      calls: [`${method} ${url}`],
      body,
    });
    assert.equal(data.items[0].verdict, verdicts[status], `${method} ${url} ${body}`);
  }
});
