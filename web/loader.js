// Downloads Python and the game, with true progress, and starts them. The rest is Python.
const DOWNLOADS = {{downloads}};
const LIBRARY = "/lib/python3.14";
const STALLED_MS = 20_000;
const HUNG_MS = 60_000;

const root = document.documentElement;
const label = document.getElementById("loading-text");
const progress = document.getElementById("loading-progress");
const address = (part) => new URL(part.url, document.baseURI).href;
let watchdog;

function fail(problem, error = "") {
  root.dataset.problem = problem;
  root.dataset.state = "error";
  document.getElementById("failure-details").textContent = error;
}

// A failed Pyodide may neither resolve nor reject. Any sign of life takes the message back.
function expectNews(problem, milliseconds) {
  clearTimeout(watchdog);
  if (root.dataset.problem === "download") return;
  delete root.dataset.problem;
  if (root.dataset.state !== "loading") root.dataset.state = "loading";
  watchdog = setTimeout(fail, milliseconds, problem, "Python gave no answer.");
}

function received(bytes) {
  progress.value += bytes;
  expectNews("stalled", STALLED_MS);
}

function describeWait() {
  const chosen = location.hash.length > 1 && !location.hash.startsWith("#rules");
  label.textContent = chosen ? "Your game will start in a moment…" : "Loading…";
  label.parentElement.classList.toggle("awaited", chosen);
}

async function request(part) {
  const response = await fetch(address(part));
  if (!response.ok) throw new Error(`${part.url}: ${response.status}`);
  return response;
}

// Reads a copy, so that the browser can compile the original as it arrives, and cache the result.
async function count(part, pending) {
  const reader = (await pending).clone().body.getReader();
  let size = 0;
  for (let chunk; !(chunk = await reader.read()).done; size += chunk.value.length) {
    received(chunk.value.length);
  }
  if (size !== part.size) throw new Error(`${part.url}: ${size} bytes of ${part.size}`);
}

async function importScript(part) {
  const module = await import(address(part));
  received(part.size);
  return module;
}

async function inflate(pending) {
  const stream = (await pending).body.pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

function untar(FS, tar) {
  const decoder = new TextDecoder();
  const field = (at, length) => decoder.decode(tar.subarray(at, at + length)).split("\0", 1)[0];
  for (let at = 0; tar[at]; ) {
    const path = `${LIBRARY}/${field(at, 100)}`;
    const size = parseInt(field(at + 124, 12), 8);
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, tar.subarray(at + 512, at + 512 + size), { canOwn: true });
    at += 512 + Math.ceil(size / 512) * 512;
  }
}

async function startPython(scripts, wasm, archives) {
  const [{ loadPyodide }, glue] = await Promise.all(scripts);
  // Pyodide insists on fetching two files itself. One is on its way, and the archives replace
  // the other.
  const realFetch = window.fetch;
  window.fetch = async (url) => (String(url).endsWith(".wasm") ? wasm : new Response());
  try {
    return await loadPyodide({
      indexURL: "./",
      createPyodideModule: glue.default,
      lockFileContents: DOWNLOADS.lockFile,
      stderr: console.error,
      env: { PYTHONPATH: LIBRARY },
      fsInit: async (FS) => (await archives).forEach((tar) => untar(FS, tar)),
    });
  } finally {
    window.fetch = realFetch;
  }
}

async function load() {
  const { api, glue, wasm, library, app } = DOWNLOADS;
  progress.max = [api, glue, wasm, library, app].reduce((sum, part) => sum + part.size, 0);
  received(0);

  const scripts = [api, glue].map(importScript);
  const responses = [wasm, library, app].map(request);
  const counted = [wasm, library, app].map((part, n) => count(part, responses[n]));
  const archives = Promise.all(responses.slice(1).map(inflate));
  const python = startPython(scripts, responses[0], archives);
  python.catch(() => {}); // reported below, unless a download is the cause

  let problem = "download";
  try {
    await Promise.all([...scripts, ...counted, archives]);
    problem = "start";
    expectNews("start", HUNG_MS);
    const pyodide = await python;
    expectNews("start", HUNG_MS);
    pyodide.pyimport(DOWNLOADS.entry).start();
    if (root.dataset.state === "loading") root.dataset.state = "ready";
  } catch (error) {
    console.error(error);
    fail(problem, error);
  }
  clearTimeout(watchdog);
}

if (root.dataset.state === "loading") {
  describeWait();
  addEventListener("hashchange", describeWait);
  load();
}
