// The manual's examples run, and its links resolve.
import assert from "node:assert/strict";
import { cpSync, existsSync, readFileSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { ErrorCode } from "swagger-docs-mcp";
import { BINARY, ROOT, cli, execute, scratch } from "./support/product.js";
import { knife4j, site } from "./support/site.js";

const PAGES = [".", "docs"].flatMap((folder) =>
  readdirSync(join(ROOT, folder))
    .filter((file) => file.endsWith(".md"))
    .map((file) => join(folder, file)),
);
const read = (file) => readFileSync(join(ROOT, file), "utf8");
const blocks = (file, language) =>
  [...read(file).matchAll(new RegExp(`^\`\`\`${language}\n([^]*?)^\`\`\``, "gm"))].map(([, code]) => code);

test("each README shows what its command prints", async () => {
  for (const file of PAGES.filter((page) => page.includes("README"))) {
    const [, command] = /^npm run dev -- (show .*?) +#/m.exec(read(file));
    assert.equal((await cli(command.split(" "))).stdout.replace(/\/\/ Served at[^]*/, ""), blocks(file, "ts")[0], file);
  }
});

/** A sample is a command and its output, without the lines that say where that came from. */
async function assertReal(t, sample) {
  const cwd = scratch(t);
  cpSync(join(ROOT, "examples"), join(cwd, "examples"), { recursive: true });
  const [command, ...lines] = sample.trim().split("\n");
  const { stdout } = await execute(BINARY, command.replace(/^.*swagger-docs-mcp\S* /, "").split(" "), { cwd });
  assert.equal(stdout.replace(/^(\/\/ )?(Since|Source:|Served at) .*\n/gm, "").trim(), lines.join("\n"));
}

test("each README's other samples are real", async (t) => {
  for (const file of PAGES.filter((page) => page.includes("README"))) {
    for (const sample of blocks(file, "console")[0].split("\n\n")) await assertReal(t, sample);
  }
});

test("the landing page has the product's clients and its real output", async (t) => {
  const page = read("docs/index.html");
  const samples = [...page.matchAll(/<samp>([^]*?)<\/samp>/g)];
  assert.equal(samples.length, 4);
  for (const [, sample] of samples) await assertReal(t, sample);
  const offered = [...page.matchAll(/name="client" value="(.*?)"( data-printed)?.*?\/>(.*?)</g)];
  const listed = [...(await cli(["setup", "list"])).stdout.matchAll(/^(\S+) +(.*?) +(written|prints)/gm)];
  assert.deepEqual(
    offered.map(([, id, isPrinted, name]) => [id, name, isPrinted ? "prints" : "written"]),
    listed.map((match) => match.slice(1)),
  );
});

test("the JavaScript page's examples print what they say", async (t) => {
  const { origin } = await site(t, knife4j({ default: read("examples/bookshop.yaml") }));
  const examples = blocks("docs/javascript.md", "js");
  assert.ok(examples.length > 0);
  for (const code of examples) {
    const printed = await execute(
      process.execPath,
      ["--input-type=module", "-e", code.replaceAll("http://localhost:8080", origin)],
      { cwd: ROOT },
    );
    assert.deepEqual(printed, { code: 0, stdout: /\/\/ prints: (.*\n)/.exec(code)[1], stderr: "" });
  }
});

test("every link resolves", () => {
  const anchors = (file) =>
    [...read(file).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
      heading
        .toLowerCase()
        .replace(/[^\p{L}\d -]/gu, "")
        .replaceAll(" ", "-"),
    );
  for (const page of PAGES) {
    for (const [link, path, anchor] of read(page).matchAll(/\]\(([^)#]*)#?([^)]*)\)/g)) {
      const target = path ? join(dirname(page), path) : page;
      assert.ok(existsSync(join(ROOT, target)) && (!anchor || anchors(target).includes(anchor)), `${page}: ${link}`);
    }
  }
});

test("every error code has its advice", () => {
  assert.deepEqual(
    Object.keys(ErrorCode).filter((code) => !read("docs/pages.md").includes(`\`${code}\``)),
    [],
  );
});

test("every manifest has the one version", async () => {
  assert.equal((await execute(process.execPath, ["scripts/manifests.js", "--check"], { cwd: ROOT })).stderr, "");
});
