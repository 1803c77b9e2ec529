// Servers as intranets have them: their certificates, encodings, cookies and limits; and what must never be shown.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import https from "node:https";
import { join } from "node:path";
import { test } from "node:test";
import { brotliCompressSync, deflateSync } from "node:zlib";
import { ApiDocsService, DocumentDiscoveryService, SafeHttpClient } from "swagger-docs-mcp";
import { LINUX_ONLY, connect, execute, scratch } from "./support/product.js";
import { KNIFE4J_PAGE, hosted, knife4j, pets, sending, site } from "./support/site.js";

const LIST = "list_api_categories";
const spec = JSON.stringify(pets("宠物"));
const serviceWith = (options) => new ApiDocsService(new DocumentDiscoveryService(new SafeHttpClient(options)));

test("certificates: each is trusted as in Node, or refused with its own cause", LINUX_ONLY, async (t) => {
  const folder = scratch(t);
  const openssl = async (words) =>
    assert.equal((await execute("openssl", words.split(" "), { cwd: folder })).code, 0, words);
  const selfSigned = (name, rest = "") =>
    openssl(`req -x509 -key key.pem -days 2 -subj /CN=127.0.0.1 -out ${name}.pem${rest}`);
  const forLoopback = " -addext subjectAltName=IP:127.0.0.1";
  await openssl("genrsa -out key.pem 2048");
  await selfSigned("named", forLoopback);
  await selfSigned("unnamed", `${forLoopback} -set_serial 7`);
  await selfSigned("other-host", " -addext subjectAltName=DNS:docs.example");
  await selfSigned("common-name");
  await openssl("req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=ca -keyout ca.key -out ca.pem");
  await selfSigned("issued", `${forLoopback} -CA ca.pem -CAkey ca.key -addext basicConstraints=CA:FALSE`);
  await openssl("req -new -key key.pem -subj /CN=127.0.0.1 -out request.pem");
  await openssl("x509 -req -in request.pem -CA ca.pem -CAkey ca.key -days 2 -out old.pem");
  writeFileSync(join(folder, "extensions"), "subjectAltName=IP:127.0.0.1\nbasicConstraints=CA:TRUE");
  await openssl("x509 -req -in request.pem -signkey key.pem -days -1 -extfile extensions -out expired.pem");
  const read = (name) => readFileSync(join(folder, `${name}.pem`));
  writeFileSync(
    join(folder, "trusted.pem"),
    ["named", "other-host", "common-name", "expired", "ca"].map(read).join(""),
  );

  const serve = async (name, options) => {
    const createServer = (handler) => https.createServer({ key: read("key"), cert: read(name), ...options }, handler);
    return (await site(t, { "/": spec }, createServer)).origin.replace("http", "https");
  };
  const noStore = { SSL_CERT_FILE: "/dev/null", SSL_CERT_DIR: join(folder, "none") };
  const { succeed, fail } = await connect(t, { ...noStore, NODE_EXTRA_CA_CERTS: join(folder, "trusted.pem") });
  for (const name of ["named", "issued"]) await succeed(LIST, { docsUrl: await serve(name) });
  const oldTls = { minVersion: "TLSv1", maxVersion: "TLSv1.1", ciphers: "DEFAULT@SECLEVEL=0" };
  const isVersion1 = (await execute("openssl", ["x509", "-text", "-in", join(folder, "old.pem")])).stdout.includes(
    "Version: 1",
  );
  for (const [docsUrl, cause] of [
    [await serve("unnamed"), /neither it nor its issuer is in the file/],
    [await serve("other-host"), /for another name/],
    [await serve("common-name"), /common name.*subjectAltName/],
    [await serve("expired"), /expired/],
    [await serve("old"), isVersion1 ? /version 1.*subjectAltName/ : /common name/],
    [await serve("named", oldTls), /old TLS/],
    [(await hosted(t, spec)).replace("http", "https"), /does not answer with TLS.*http:\/\//],
  ]) {
    assert.match((await fail(LIST, { docsUrl }, "HTTP_ERROR")).error.message, cause);
  }
  const unset = await (await connect(t)).fail(LIST, { docsUrl: await serve("named") }, "HTTP_ERROR");
  assert.match(unset.text, /set NODE_EXTRA_CA_CERTS/);
  await (await connect(t, noStore)).succeed(LIST, { docsUrl: await hosted(t, spec) });
});

test("brotli, deflate and a servlet's default charset", async (t) => {
  for (const route of [
    sending({ "content-encoding": "br" }, brotliCompressSync(spec)),
    sending({ "content-encoding": "deflate" }, deflateSync(spec)),
    sending({ "content-type": "application/json;charset=ISO-8859-1" }, spec),
  ]) {
    const { source, warnings } = await serviceWith().listCategories(await hosted(t, route));
    assert.deepEqual([source.title, warnings], ["宠物", []]);
  }
});

test("a cookie that a redirect sets lasts for that call alone", async (t) => {
  for (const fetchImpl of [undefined, fetch]) {
    const challenge = (request, response) =>
      request.headers.cookie?.includes("seen=1")
        ? response.end(KNIFE4J_PAGE)
        : response.writeHead(302, { location: request.url, "set-cookie": ["seen=1; Path=/", "b=2"] }).end();
    const { origin, requests } = await site(t, { ...knife4j({ a: pets() }), "/doc.html": challenge });
    const service = serviceWith({ fetchImpl, auth: { [origin]: { headers: { Cookie: "mine=0" } } } });
    await service.load(`${origin}/doc.html`);
    assert.equal(requests.at(-1).headers.cookie, "mine=0; seen=1; b=2");
    requests.length = 0;
    await service.load(`${origin}/doc.html`);
    assert.equal(requests.find(({ url }) => url === "/doc.html").headers.cookie, "mine=0");
  }
});

test("the limits follow their settings, which the errors name", async (t) => {
  const large = JSON.stringify({ ...pets(), "x-padding": "x".repeat(21 << 20) });
  const busy = (_, response) => response.writeHead(429, { "retry-after": "30" }).end();
  const { origin } = await site(t, { "/hung": () => {}, "/large": large, "/busy": busy });
  const message = async (server, path, code) =>
    (await server.fail(LIST, { docsUrl: origin + path }, code)).error.message;
  const impatient = await connect(t, { SWAGGER_DOCS_TIMEOUT_MS: "200" });
  assert.match(await message(impatient, "/hung", "REQUEST_TIMEOUT"), /200ms.*SWAGGER_DOCS_TIMEOUT_MS/);
  const usual = await connect(t);
  assert.match(await message(usual, "/large", "RESPONSE_TOO_LARGE"), /SWAGGER_DOCS_MAX_DOCUMENT_BYTES/);
  assert.match(await message(usual, "/busy", "HTTP_ERROR"), /rate of requests: wait 30 s/);
  const roomy = await connect(t, { SWAGGER_DOCS_MAX_DOCUMENT_BYTES: String(22 << 20) });
  await roomy.succeed(LIST, { docsUrl: `${origin}/large` });
});

test("hung services time out together, and a healthy one answers before they do", async (t) => {
  const body = Buffer.from(JSON.stringify({ ...pets(), "x-padding": "x".repeat(400_000) }));
  const silent = () => {};
  const halfway = (_, response) =>
    response.writeHead(200, { "content-length": body.length }).write(body.subarray(0, 200_000));
  const events = [];
  const noting = (route) => (request, response) => {
    events.push("asked");
    response.on("close", () => events.push("given up"));
    route(request, response);
  };
  const groups = Array.from({ length: 16 }, (_, index) => [
    `g${index}`,
    index % 4 > 0 ? body : noting(index % 8 > 0 ? silent : halfway),
  ]);
  const docsUrl = `${(await site(t, knife4j(Object.fromEntries(groups)))).origin}/doc.html`;
  const service = serviceWith({ timeoutMs: 3000 });
  const all = service.search({ docsUrl, keyword: "health", group: "*" });
  while (events.length < 4) await new Promise(setImmediate);
  await service.listCategories(docsUrl, "g1");
  assert.deepEqual(events, Array(4).fill("asked"));
  const { data, warnings } = await all;
  assert.deepEqual([data.items.length, warnings.length], [12, 4]);
});

test("no token or password in an address is ever shown", async (t) => {
  const { origin } = await site(t, { ...knife4j({ a: pets() }), "/ui": '<div id="swagger-ui"></div>' });
  const { call } = await connect(t);
  for (const rest of [
    "/doc.html#/home?token=s3cret",
    "/doc.html#/a/Pet Store/gone?t=1&pw=s3cret",
    "/doc.html#access_token=s3cret&token_type=bearer",
    "/doc.html?pw=s3cret&pat=s3cret&hmac=s3cret",
    `/ui?url=${origin.replace("//", "//me:s3cret@")}/x`,
    `/ui?url=${encodeURIComponent("http://me:s3cret@other.example/x")}`,
  ]) {
    for (const tool of ["inspect_api_docs", "get_api_by_path"])
      assert.doesNotMatch(JSON.stringify(await call(tool, { docsUrl: origin + rest })), /s3cret/, rest);
  }
  const fetchImpl = (url, { headers }) =>
    Promise.reject(new Error(`request to ${url} with ${headers["x-key"]} failed`));
  const service = serviceWith({ fetchImpl, auth: { [origin]: { headers: { "X-Key": "s3cret" } } } });
  const { message } = await service.load(`${origin}/x?token=s3cret`).catch((error) => error);
  assert.match(message, /request to .*token=\*\*\* with \*\*\* failed/);
});
