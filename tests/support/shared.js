// Third-party material that is not part of the repository. Only tests/checks and bench read it.
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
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
