// Input that is within the limits but made to be slow or hungry. The memory figures need Linux.
import { OpenApiParser } from "../npm/index.js";
import { BINARY, megabytes } from "../tests/support/product.js";
import { object, openapi, pets, ref, returning, site, string } from "../tests/support/site.js";
import { round, start } from "./harness.js";

const each = (count, make) => Object.fromEntries(Array.from({ length: count }, (_, index) => make(index)));
const LARGE = 18e6;

function cases() {
  const all = { oneOf: Array.from({ length: 130 }, (_, index) => ref(`M${index}`)) };
  const unions = openapi(
    { "/a": { get: returning(ref("M0")) } },
    each(130, (index) => [`M${index}`, all]),
  );
  const shared = { get: { responses: { 200: { $ref: "#/components/responses/R" } } } };
  const headers = each(5000, (index) => [`X-${index}`, { schema: string }]);
  const templates = openapi(
    each(5000, (index) => [`/a/{id${index}}`, shared]),
    {},
    { components: { responses: { R: { headers } } } },
  );
  const link = (index) => [`M${index}`, object(index < 4999 ? { next: ref(`M${index + 1}`) } : { needle: string })];
  const chain = openapi(
    each(5000, (index) => [`/a${index}`, { get: returning(ref("M0")) }]),
    each(5000, link),
  );
  const json5 = `{openapi:'3.0.0',paths:{},x:[${"{a:1},".repeat(LARGE / 6)}]}`;
  const script = `<script>var a=[${"1,".repeat(LARGE / 2)}];SwaggerUIBundle({url:"/pets"})</script>`;
  const padding = Array.from({ length: LARGE / 66 }, (_, index) => object({ [`field${index}`]: string }));
  const inline = `<script>SwaggerUIBundle({spec:${JSON.stringify({ ...pets(), padding })}})</script>`;
  return {
    "130 unions of each other": [unions, "get_api_by_path", { path: "/a" }],
    "5,000 templates with 5,000 headers": [templates, "get_api_by_path", { path: "/a/7" }],
    "page 50 of a field 5,000 deep": [chain, "search_apis", { keyword: "needle", page: 50 }],
    "dense JSON5, 18 MB": [json5, "list_api_categories", {}],
    "a script of 18 MB, too long to be traced": [script, "list_api_categories", {}],
    [`a script with a document of ${round(inline.length / 1e6, 0)} MB`]: [inline, "list_api_categories", {}],
  };
}

export async function run(origin) {
  const rows = {};
  for (const [name, [body, tool, query]] of Object.entries(cases())) {
    const pages = await site(
      { after() {} },
      { "/docs": Buffer.from(typeof body === "string" ? body : JSON.stringify(body)), "/pets": pets() },
    );
    const server = await start(BINARY);
    const started = performance.now();
    const { structuredContent } = await server.call(tool, { docsUrl: `${pages.origin}/docs`, ...query });
    const ms = round(performance.now() - started, 0);
    rows[name] = {
      ms,
      "peak MB": round(megabytes(server.pid, "VmHWM"), 0),
      answer: structuredContent.error?.code ?? structuredContent.completeness,
    };
    server.stop();
    pages.close();
  }
  const text = await (await fetch(`${origin}/college-plan.v2.json`)).text();
  const before = megabytes(process.pid, "VmRSS");
  let peak = before;
  for (let count = 0; count < 400; count++) {
    new OpenApiParser().parse(text);
    peak = Math.max(peak, megabytes(process.pid, "VmRSS"));
  }
  rows["400 dropped parses of 2 MB, growth"] = { "peak MB": round(peak - before, 0) };
  console.table(rows);
}
