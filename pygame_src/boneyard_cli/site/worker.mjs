// Runs worker.py in Pyodide under Node, for a machine that has no Python 3.14.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";

const [runtime, lockFileContents] = process.argv.slice(2);
// Without a `require`, Pyodide imports the npm package "ws", which compiling does not need.
globalThis.require = (await import("node:module")).createRequire(import.meta.url);
const { loadPyodide } = await import(pathToFileURL(join(runtime, "pyodide.mjs")));
const env = { PYTHONNODEBUGRANGES: "1" };
const pyodide = await loadPyodide({ indexURL: runtime, lockFileContents, env });

pyodide.FS.writeFile("worker.py", readFileSync(new URL("worker.py", import.meta.url)));
const worker = pyodide.pyimport("worker");
console.log(worker.greeting());
for await (const line of createInterface({ input: process.stdin })) {
  console.log(worker.answer(line));
}
