// Usage: node bench/speed.js [calls | process | discovery | peers | tokens | jobs | generate | changes | bounds | unseen] [document]
// Times are median milliseconds. docs/performance.md explains the method.
import { execFileSync } from "node:child_process";
import { cpus } from "node:os";
import { here, serveDocuments } from "./harness.js";

const PARTS = ["calls", "process", "discovery", "peers", "tokens", "jobs", "generate", "changes", "bounds", "unseen"];

const [part, only] = process.argv.slice(2);
if (part) {
  const documents = await serveDocuments();
  await (await import(`./${part}.js`)).run(documents.origin, only);
  documents.stop();
} else {
  console.log(`${cpus().length} cores of ${cpus()[0].model}, Node ${process.versions.node}`);
  // A process that earlier parts have grown is slow to spawn commands, which would count as their time.
  for (const name of PARTS) execFileSync(process.execPath, [here("speed.js"), name], { stdio: "inherit" });
}
