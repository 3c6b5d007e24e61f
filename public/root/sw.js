// Keeps one whole build of the site for offline use. A build's files all live in one folder that is named after
// its content, so two builds can never mix. `scripts/seal-site.sh` fills in the folder and its first files and the pages.

/** @type {ServiceWorkerGlobalScope} */
const service = /** @type {any} */ (self);

const FOLDER = "app/";
const KEPT_FROM_THE_START = "FILES".split(" ");
const PAGES = "ADDRESSES".split(" ").map((page) => new URL(page, service.registration.scope).href);
/** How long a page waits for a poor connection before it opens from the cache. */
const PATIENCE_MS = 3000;

const scope = service.registration.scope;
const cachePrefix = `sesamoid-site:${scope}:`;
const cacheName = cachePrefix + FOLDER;

/** @returns {Promise<void>} */
async function install() {
  const cache = await caches.open(cacheName);
  for (const address of PAGES) {
    const page = await fetch(address, { cache: "no-cache" });
    if (!(await page.clone().text()).includes(FOLDER)) throw new Error("A page belongs to another build.");
    await cache.put(address, page);
  }
  await cache.addAll(KEPT_FROM_THE_START.map((name) => new Request(FOLDER + name, { priority: "low" })));
  await settings(new Request("config.json")).catch(() => {});
  await service.skipWaiting();
}

/** @returns {Promise<void>} */
async function activate() {
  const older = (await caches.keys()).filter((name) => name.startsWith(cachePrefix) && name !== cacheName);
  await Promise.all(older.map((name) => caches.delete(name)));
  await service.clients.claim();
  for (const client of await service.clients.matchAll()) client.postMessage(FOLDER);
}

/**
 * @param {Request} request
 * @param {Response} response
 * @returns {Response}
 */
function keep(request, response) {
  // Some hosts answer for a missing file with their front page.
  if (response.ok && !response.headers.get("content-type")?.includes("text/html")) {
    const copy = response.clone();
    caches.open(cacheName).then((cache) => cache.put(request, copy)).catch(() => {});
  }
  return response;
}

/**
 * @param {Promise<Response>} fetching
 * @param {RequestInfo} key
 * @returns {Promise<Response>}
 */
async function networkFirst(fetching, key) {
  /** @type {Promise<undefined>} */
  const impatience = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const fresh = await Promise.race([fetching.catch(() => undefined), impatience]);
  return fresh && fresh.status < 500 ? fresh : ((await caches.match(key, { cacheName })) ?? fetching);
}

/**
 * @param {Request} request
 * @returns {Promise<Response>}
 */
function settings(request) {
  return networkFirst(fetch(request, { cache: "no-cache" }).then((response) => keep(request, response)), request);
}

/**
 * @param {Request} request
 * @returns {Promise<Response>}
 */
async function cacheFirst(request) {
  return (await caches.match(request, { cacheName, ignoreVary: true })) ?? keep(request, await fetch(request));
}

service.addEventListener("install", (event) => event.waitUntil(install()));
service.addEventListener("activate", (event) => event.waitUntil(activate()));
service.addEventListener("fetch", (event) => {
  const { request } = event;
  const address = request.url.split(/[?#]/)[0];
  if (request.method !== "GET") return;
  const page = address.replace(/index\.html$/, "");
  if (PAGES.includes(page)) {
    event.respondWith(networkFirst(fetch(request, { cache: "no-cache" }), page));
  } else if (address === `${scope}config.json`) {
    event.respondWith(settings(request));
  } else if (address.startsWith(scope + FOLDER)) {
    event.respondWith(cacheFirst(request));
  }
});
