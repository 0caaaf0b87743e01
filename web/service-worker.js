// Keeps one whole release for offline play. A new release waits until the player accepts it, or
// has closed every tab, so a page never gets the files of two.
const { release, files, languages, live } = {{site}};
const HOME = self.registration.scope;
// Other sites, and other copies of this one, may share the origin and so its caches.
const PREFIX = `boneyard:${HOME} `;
const CACHE = PREFIX + release;
// What the page has left for pushes to say. Its name lacks the prefix, so no update deletes it.
const WAKING = `boneyard-waking:${HOME}`;

async function download(name) {
  const options = { integrity: files[name] };
  // The browser's cache saves a second download, unless what it holds is stale or damaged.
  const response = await fetch(name, { ...options, cache: "force-cache" }).catch(() =>
    fetch(name, { ...options, cache: "reload" }),
  );
  if (!response.ok) throw new Error(`${name}: ${response.status}`);
  return response;
}

async function downloadPage() {
  const response = await fetch(HOME, { cache: "no-cache" });
  // Not checked by hash, because some hosts add to the pages that they serve.
  const page = await response.clone().text();
  if (!page.includes(`data-release="${release}"`)) throw new Error("The site is being replaced.");
  if (!page.includes("</html>")) throw new Error("The page is cut off.");
  return response;
}

async function keep(name) {
  // An asset's name changes with its content, so an earlier release's copy is as good.
  const held = name.startsWith("assets/") && (await caches.match(name));
  await (await caches.open(CACHE)).put(name, held || (await download(name)));
}

// Only a language that has been used here is kept. The mark tells later releases of it.
async function keepLanguage(tag) {
  await Promise.all(languages[tag].map(keep));
  await (await caches.open(CACHE)).put(`language/${tag}`, new Response());
}

async function install() {
  const page = await downloadPage();
  const optional = Object.values(languages).flat();
  await Promise.all(Object.keys(files).filter((name) => !optional.includes(name)).map(keep));
  for (const tag in languages) if (await caches.match(`language/${tag}`)) await keepLanguage(tag);
  await (await caches.open(CACHE)).put(HOME, page);
}

async function activate() {
  const stale = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(stale.map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function respond(event, key) {
  const held = () => caches.match(key, { cacheName: CACHE });
  if (live && key === HOME) return fetch(event.request).catch(held);
  const response = await held().catch(() => undefined);
  if (response) return response;
  // Another site on this origin has cleared the caches: fill ours again for next time.
  if (key === HOME) event.waitUntil(install().catch(() => {}));
  return fetch(event.request);
}

async function show(address) {
  const [tab] = await self.clients.matchAll({ type: "window" }); // the last to have had the focus
  if (!tab) return self.clients.openWindow(address);
  await tab.focus();
  await tab.navigate(address);
}

async function readBriefing() {
  return (await caches.match("briefing", { cacheName: WAKING })).json();
}

function readPush(data) {
  try {
    const { event, message } = data.json();
    if (event === "subscription_expiring") return { isExpiring: true };
    return { table: /#open=([0-9a-f]{16})$/.exec(message.click)[1], reason: message.tags?.[0] };
  } catch {
    return {};
  }
}

async function addToBadge(briefing, table) {
  const tabs = await self.clients.matchAll({ type: "window" });
  if (tabs.some((tab) => tab.visibilityState === "visible")) return; // it keeps the count itself
  const awaited = [...new Set([...briefing.awaited, table])];
  const kept = new Response(JSON.stringify({ ...briefing, awaited }));
  await (await caches.open(WAKING)).put("briefing", kept);
  await navigator.setAppBadge?.(awaited.length);
}

// Anyone who knows the topic can post, so a push only chooses among this device's own words.
// Even junk is shown, since a browser ends the subscription of a worker that shows nothing.
async function announce(data) {
  const { table, reason, isExpiring } = readPush(data);
  const briefing = await readBriefing().catch(() => undefined);
  const among = (words, key) => typeof key === "string" && Object.hasOwn(words ?? {}, key);
  const isKnown = among(briefing?.titles, table);
  const route = table ? `open=${table}` : "friends";
  let body = isExpiring ? briefing?.expiring : briefing?.other;
  if (isKnown && among(briefing.reasons, reason)) body = briefing.reasons[reason];
  await self.registration.showNotification((isKnown && briefing.titles[table]) || "Boneyard", {
    body,
    icon: Object.keys(files).find((name) => name.includes("icon-192")),
    tag: isKnown ? route : "other", // as the page tags its own, and so that junk cannot pile up
    renotify: isKnown,
    data: `${HOME}#${route}`,
  });
  if (isKnown) await addToBadge(briefing, table);
}

let announced = Promise.resolve(); // one at a time, since each adds to the badge's count
self.addEventListener("push", (event) => {
  announced = announced.then(() => announce(event.data)).catch(() => {});
  event.waitUntil(announced);
});

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(show(event.notification.data));
});

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));

self.addEventListener("message", (event) => {
  if (event.data === "release") event.ports[0].postMessage(release);
  if (event.data === "take over") self.skipWaiting();
  if (Object.hasOwn(languages, event.data.language)) {
    event.waitUntil(keepLanguage(event.data.language).catch(() => {})); // offline
  }
});

self.addEventListener("fetch", (event) => {
  const [url] = event.request.url.split(/[?#]/);
  if (event.request.method !== "GET" || !url.startsWith(HOME)) return;
  const name = url.slice(HOME.length);
  if (name === "" || name === "index.html") event.respondWith(respond(event, HOME));
  else if (Object.hasOwn(files, name)) event.respondWith(respond(event, name));
});
