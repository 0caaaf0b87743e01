// Downloads Python and the game, with true progress, and starts them. The rest is Python.
const DOWNLOADS = {{downloads}};
const REDRAW_MS = 150;
const STALLED_MS = 20_000;
const HUNG_MS = 60_000;

const { fetch } = window; // the real one, even while Pyodide starts
const root = document.documentElement;
const label = document.getElementById("loading-text");
const progress = document.getElementById("loading-progress");
const address = (part) => new URL(part.url, document.baseURI).href;
let arrived = 0;
let redraw, watchdog;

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
  arrived += bytes;
  // Painting the bar at every frame would take time from the start that it reports.
  redraw ??= setTimeout(() => {
    progress.value = arrived;
    redraw = null;
  }, REDRAW_MS);
  expectNews("stalled", STALLED_MS);
}

function describeWait() {
  const chosen = location.hash.length > 1 && !location.hash.startsWith("#rules");
  const link = [...document.links].find(({ hash }) => hash === location.hash.split("=")[0]);
  const name = (link?.querySelector("strong") ?? link)?.textContent;
  const promise = language.words("{game} will open in a moment…");
  const awaited = promise.replace("{game}", name ?? language.words("Your game"));
  label.textContent = chosen ? awaited : language.words("Loading…");
  label.parentElement.classList.toggle("awaited", chosen);
}

async function request(part) {
  const response = await (window.earlyResponses[part.url] ?? fetch(address(part)));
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

async function importWhole(part) {
  const module = await import(address(part));
  // The exports come last, and a script that was cut off before them may still parse.
  if (!Object.keys(module).length) throw new Error(`${part.url}: cut off`);
  return module;
}

async function importScript(part) {
  const module = await importWhole(part);
  received(part.size);
  return module;
}

// The page came with only the styles and symbols of its home screen and rules.
async function addStyles(part) {
  const first = document.getElementById("first-styles");
  const link = document.createElement("link");
  await new Promise((onload, reject) => {
    const onerror = () => reject(new Error(`${part.url}: missing or cut off`));
    const { url: href, integrity } = part;
    first.after(Object.assign(link, { rel: "stylesheet", href, integrity, onload, onerror }));
  });
  first.remove(); // the new sheet has all that it had
  received(part.size);
}

async function addSymbols(part) {
  const response = await fetch(address(part), { integrity: part.integrity });
  document.body.insertAdjacentHTML("afterbegin", await response.text());
  received(part.size);
}

// For Python, which cannot say `import()` under the content policy. A browser remembers a failed
// import, so each retry has a new address.
const retries = {};
window.importLibrary = async (name) => {
  if (!Object.hasOwn(DOWNLOADS.onDemand, name)) throw new Error(`${name}: not in this build`);
  try {
    return await importWhole({ url: DOWNLOADS.onDemand[name] + (retries[name] ?? "") });
  } catch (error) {
    retries[name] = `?retry=${Math.random()}`;
    throw error;
  }
};

async function inflate(pending) {
  const stream = (await pending).body.pipeThrough(new DecompressionStream("deflate"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

// Pyodide offers no hooks for its WebAssembly, so two globals are borrowed while it starts.
async function startPython(scripts, wasm, library) {
  const [{ loadPyodide }, glue] = await Promise.all(scripts);
  const { instantiateStreaming } = WebAssembly;
  // It would fetch the WebAssembly, which is on its way, and a library, which ours replaces.
  window.fetch = async (url) => new Response(String(url).endsWith(".zip") ? await library : null);
  // It would wait for ever if the WebAssembly were refused, for lack of memory, say.
  const refused = new Promise((_, reject) => {
    WebAssembly.instantiateStreaming = (_, imports) => {
      const instance = instantiateStreaming(wasm.then(asWasm), imports);
      instance.catch(reject);
      return instance;
    };
  });
  const python = loadPyodide({
    indexURL: "./",
    createPyodideModule: glue.default,
    lockFileContents: DOWNLOADS.lockFile,
    stderr: console.error,
  });
  return Promise.race([python, refused]).finally(() => {
    window.fetch = fetch;
    WebAssembly.instantiateStreaming = instantiateStreaming;
  });
}

// Browsers insist on a content type that some servers do not know.
function asWasm(response) {
  const type = "application/wasm";
  if (response.headers.get("Content-Type") === type) return response;
  return new Response(response.body, { headers: { "Content-Type": type } });
}

async function load() {
  // Given this, Pyodide runs each coroutine on a stack of its own, where Chrome now and then
  // crashes the tab. Only `run_sync` needs it.
  delete WebAssembly.Suspending;
  const { api, glue, wasm, library, app, styles, symbols } = DOWNLOADS;
  const parts = [api, glue, wasm, library, app, styles, symbols];
  progress.max = parts.reduce((sum, part) => sum + part.size, 0);
  received(0);

  const scripts = [api, glue].map(importScript);
  const appearance = [addStyles(styles), addSymbols(symbols)];
  const responses = [wasm, library].map(request);
  const counted = [wasm, library].map((part, n) => count(part, responses[n]));
  // The game is not needed until Python has started, so it downloads while that happens.
  responses.push(counted[0].then(() => request(app)));
  counted.push(count(app, responses[2]));
  const archives = responses.slice(1).map(inflate);
  const python = startPython(scripts, responses[0], archives[0]);
  python.catch(() => {}); // reported below, unless a download is the cause

  let problem = "download";
  try {
    await Promise.all([...scripts, ...appearance, ...counted, ...archives]);
    problem = "start";
    expectNews("start", HUNG_MS);
    const pyodide = await python;
    expectNews("start", HUNG_MS);
    clearTimeout(watchdog);
    await pyodide.pyimport("sitecustomize").start(pyodide.toPy(await archives[1]), DOWNLOADS.entry);
    if (root.dataset.state === "loading") root.dataset.state = "ready";
  } catch (error) {
    console.error(error);
    clearTimeout(watchdog);
    fail(problem, error);
  }
}

if (root.dataset.state === "loading") {
  describeWait();
  addEventListener("hashchange", describeWait);
  addEventListener("translated", describeWait);
  load();
}
