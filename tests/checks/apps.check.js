// The docs pages of real frameworks, on loopback.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { ROOT, connect } from "../support/product.js";
import { SHARED } from "../support/shared.js";

test("every page leads to its operation, and a deep link does so in one call", async (t) => {
  const apps = spawn(process.execPath, [join(SHARED, "apps/serve.mjs"), join(ROOT, ".ci/cache/apps")], {
    stdio: ["pipe", "pipe", "inherit"],
  });
  t.after(() => apps.stdin.end());
  const entries = JSON.parse((await once(createInterface(apps.stdout), "line"))[0]);
  assert.equal(entries.length, 28);
  const logins = entries.filter(({ auth }) => auth).map(({ url, auth }) => [new URL(url).origin, { basic: auth }]);
  const { succeed } = await connect(t, { SWAGGER_DOCS_AUTH: JSON.stringify(Object.fromEntries(logins)) });

  for (const { name, url: docsUrl, group, expect, deepLink } of entries) {
    await t.test(name, async () => {
      const { data, source, warnings } = await succeed(
        "get_api_by_path",
        deepLink ? { docsUrl } : { docsUrl, group, ...expect },
      );
      assert.deepEqual({ method: data.operation.method, path: data.operation.path }, expect);
      assert.deepEqual(
        warnings.filter((warning) => /convention|group/.test(warning)),
        [],
      );
      if (group) assert.equal(source.group, group);
      if (deepLink) {
        const inspection = await succeed("inspect_api_docs", { docsUrl });
        assert.deepEqual([inspection.data.nextAction, inspection.warnings], ["get_api_detail", []]);
      }
    });
  }
});
