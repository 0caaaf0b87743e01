// Installs the service worker, which keeps the site for offline play, and offers new releases.
const root = document.documentElement;
const offer = document.getElementById("update");
const CHECK_EVERY_MS = 60 * 60 * 1000;

function releaseOf(worker) {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage("release", [port2]);
  return new Promise((resolve) => (port1.onmessage = (event) => resolve(event.data)));
}

async function consider(worker) {
  if (!worker) return;
  // After a forced reload the page is new already, and only the worker has to catch up.
  if ((await releaseOf(worker)) === root.dataset.release) worker.postMessage("take over");
  else offer.hidden = false;
}

function accept({ waiting }) {
  if (!waiting) return location.reload(); // another tab has accepted it
  waiting.addEventListener("statechange", () => {
    if (waiting.state !== "activating") location.reload();
  });
  waiting.postMessage("take over");
}

// For browser/tab.py, when a friend has a newer release.
window.updateNow = async () => {
  const registration = await navigator.serviceWorker?.getRegistration();
  await registration?.update().catch(() => {}); // offline
  const worker = registration?.installing;
  if (worker) await new Promise((resolve) => worker.addEventListener("statechange", resolve));
  accept(registration ?? {});
};

async function watch() {
  const workers = navigator.serviceWorker;
  const registration = await workers.register("service-worker.js");
  const follow = (worker) =>
    worker?.addEventListener("statechange", () => worker.state === "installed" && consider(worker));
  registration.addEventListener("updatefound", () => follow(registration.installing));
  workers.addEventListener("controllerchange", () => consider(workers.controller));
  follow(registration.installing);
  consider(registration.waiting);

  const keepLanguage = () => {
    for (const worker of [registration.installing, registration.waiting, registration.active]) {
      worker?.postMessage({ language: language.tag });
    }
  };
  keepLanguage();
  addEventListener("translated", keepLanguage);

  document.getElementById("update-now").onclick = () => accept(registration);
  document.getElementById("update-later").onclick = () => (offer.hidden = true);

  // An installed app may stay open for weeks, and so never make the check that a visit does.
  let checked = Date.now();
  document.addEventListener("visibilitychange", () => {
    if (document.hidden || Date.now() - checked < CHECK_EVERY_MS) return;
    checked = Date.now();
    registration.update().catch(() => {}); // offline
  });
}

// Waiting lets the worker fill its cache from the browser's, with no second download. It starts
// after a failure too, which a new release may mend. Without a worker, the game plays online.
function startOnceLoaded() {
  if (root.dataset.state === "loading") return;
  observer.disconnect();
  watch().catch(() => {});
}

const observer = new MutationObserver(startOnceLoaded);
observer.observe(root, { attributeFilter: ["data-state"] });
startOnceLoaded();
