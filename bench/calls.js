// Every tool through stdio, JavaScript and the terminal, against the Node floor. Answers are checked before they are timed.
import assert from "node:assert/strict";
import { ApiDocsService } from "../npm/index.js";
import { BINARY, execute } from "../tests/support/product.js";
import { here, race, round, start } from "./harness.js";

const DOCUMENTS = {
  "sensor.v2.json": "查询设备列表",
  "sales.v2.json": "取消购车订单",
  "gitea.v2.json": "delete a branch of a repository",
  "college-plan.v2.json": "查询学生的考试成绩",
  "kubernetes.v2.json": "read the logs of a pod",
  "github.json": "list the reviews of a pull request",
  "docker-engine.v2.yaml": "stop a running container",
  "openai.v31.yaml": "cancel a fine-tuning job",
};
const SAMPLES = 20;

/** For each tool: its name, its calls on operations spread over the document, and its other two interfaces. */
export async function cases(service, docsUrl, keyword) {
  const { document } = await service.load(docsUrl);
  const sample = Array.from(
    { length: SAMPLES },
    (_, index) => document.operations[Math.floor((index * document.operations.length) / SAMPLES)],
  );
  const operations = sample.map(({ path, method }) => ({ docsUrl, path, method }));
  const models = sample.flatMap(({ path, method }) =>
    document
      .getOperation(path, method)
      .responses.flatMap((response) => response.schemaName ?? [])
      .slice(0, 1),
  );
  const show = ({ method, path }) => ["show", docsUrl, method, path];
  return {
    detail: ["get_api_by_path", operations, (query) => service.getByPath(query), (query) => [...show(query), "--json"]],
    typescript: [
      "get_api_by_path",
      operations.map((query) => ({ ...query, format: "typescript" })),
      (query) => service.getByPath(query),
      show,
    ],
    category: [
      "get_api_category",
      sample.map(({ categories }) => ({ docsUrl, category: categories[0] })),
      (query) => service.getCategory(query),
      ({ category }) => ["list", docsUrl, category],
    ],
    list: ["list_api_categories", [{ docsUrl }], () => service.listCategories(docsUrl), () => ["list", docsUrl]],
    inspect: ["inspect_api_docs", [{ docsUrl }], () => service.inspect(docsUrl), () => ["overview", docsUrl]],
    model: [
      "get_api_model",
      models.map((name) => ({ docsUrl, name, format: "typescript" })),
      (query) => service.getModel(query),
      ({ name }) => ["model", docsUrl, name],
    ],
    search: [
      "search_apis",
      [{ docsUrl, keyword }],
      (query) => service.search(query),
      () => ["search", docsUrl, keyword],
    ],
  };
}

export function check(query, { data }) {
  if (query.path) assert.ok((data.operation?.path ?? data.typescript).includes(query.path));
  else assert.ok(data.typescript?.includes(query.name) || (data.items ?? data.candidates.categories.items).length > 0);
}

export async function run(origin, only) {
  const ours = await start(BINARY);
  const floor = await start(process.execPath, [here("floor.js")]);
  const service = new ApiDocsService();
  const rows = [];
  for (const [file, keyword] of Object.entries(DOCUMENTS).filter(([name]) => name.includes(only ?? ""))) {
    const rounds = /github|openai/.test(file) ? SAMPLES : 3 * SAMPLES;
    for (const [label, [tool, queries, inProcess, argumentsOf]] of Object.entries(
      await cases(service, `${origin}/${file}`, keyword),
    )) {
      for (const query of queries) {
        check(query, (await ours.call(tool, query)).structuredContent);
        check(query, await inProcess(query));
      }
      const at = (index) => queries[index % queries.length];
      const times = await race(
        {
          floor: (index) => floor.call(tool, at(index)),
          stdio: (index) => ours.call(tool, at(index)),
          js: (index) => inProcess(at(index)),
        },
        rounds,
      );
      const { terminal } = await race(
        { terminal: async (index) => assert.equal((await execute(BINARY, argumentsOf(at(index)))).code, 0) },
        9,
        1,
      );
      rows.push({
        document: file,
        call: label,
        floor: round(times.floor),
        stdio: round(times.stdio),
        "times faster": round(times.floor / times.stdio, 1),
        js: round(times.js),
        "js / stdio": round(times.js / times.stdio),
        terminal: round(terminal, 1),
      });
    }
  }
  console.table(rows);
  [ours, floor].forEach((server) => server.stop());
}
