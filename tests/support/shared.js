// Third-party material that is not part of the repository. Only tests/checks and bench read it.
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { CORE_SCHEMA, load } from "js-yaml";
import { ROOT } from "./product.js";
import { site } from "./site.js";

export const SHARED = resolve(ROOT, process.env.SHARED_DIR ?? "../shared");
export const readCorpus = (file) => readFileSync(join(SHARED, "corpus", file));

/** Each document's file name and operation count. */
export const corpus = () =>
  [
    ...readCorpus("SOURCES.md")
      .toString()
      .matchAll(/^\| `([^`]+)` \|(?:[^|]*\|){5} (\d+) \|/gm),
  ].map(([, file, count]) => ({ file, count: Number(count) }));

export const serveCorpus = (t) =>
  site(t, Object.fromEntries(corpus().map(({ file }) => [`/${file}`, readCorpus(file)])));

/** Those that are one file. */
export const wholeDocuments = () => corpus().filter(({ file }) => !file.includes("split"));

export const parseCorpus = (file) =>
  file.endsWith(".yaml") ? load(readCorpus(file).toString(), { schema: CORE_SCHEMA }) : JSON.parse(readCorpus(file));

/** The values of a file that has one on each line. */
export const jsonLines = (text) =>
  text
    .toString()
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
