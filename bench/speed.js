// Usage: node bench/speed.js [calls | process | discovery | peers | tokens | jobs | generate | changes | bounds | unseen] [document]
// Times are median milliseconds. docs/performance.md explains the method.
import { cpus } from "node:os";
import { serveDocuments } from "./harness.js";

const [part, only] = process.argv.slice(2);
const documents = await serveDocuments();
console.log(`${cpus().length} cores of ${cpus()[0].model}, Node ${process.versions.node}`);
for (const name of part
  ? [part]
  : ["calls", "process", "discovery", "peers", "tokens", "jobs", "generate", "changes", "bounds", "unseen"]) {
  await (await import(`./${name}.js`)).run(documents.origin, only);
}
documents.stop();
