// The service worker. It keeps one whole version of a relay's page, for when the relay cannot be reached.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

/**
 * The build fills this in, so the browser sees a new service worker with each version.
 * @type {string[]}
 */
const FILES = [];

const { scope } = worker.registration;
const CACHE = `${scope} ${FILES.join()}`;

/** How long the relay may take before the page that is kept is shown, in milliseconds. */
const PATIENCE = 4000;

async function keep() {
  const index = await fetch(scope, { cache: "no-cache" });
  const html = await index.clone().text();
  const isOfThisVersion = ["main.js", "styles.css"].every((name) => html.includes(name));
  if (!isOfThisVersion) throw new Error("the relay has another version by now");
  const cache = await caches.open(CACHE);
  await cache.addAll(FILES);
  await cache.put(scope, index);
  await worker.skipWaiting();
}

async function takeOver() {
  for (const name of await caches.keys()) {
    if (name.startsWith(`${scope} `) && name !== CACHE) await caches.delete(name);
  }
  await worker.clients.claim();
}

/** @param {string} url */
function kept(url) {
  return caches.match(url, { cacheName: CACHE, ignoreVary: true }).catch(() => undefined);
}

/**
 * The relay's own comes first, so that an upgrade arrives at once. A proxy answers for a stopped relay with an error.
 * @param {Request} request
 */
async function index(request) {
  const fresh = fetch(request);
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE));
  const response = await Promise.race([fresh, late]).catch(() => undefined);
  return response instanceof Response && response.status < 500 ? response : ((await kept(scope)) ?? fresh);
}

async function bringToFront() {
  const pages = await worker.clients.matchAll({ type: "window" });
  const page = pages.find(({ url }) => isIndex(url));
  await (page ? page.focus() : worker.clients.openWindow(scope));
}

/** @param {string} url */
function isIndex(url) {
  return url.split(/[?#]/)[0] === scope;
}

worker.addEventListener("install", (event) => event.waitUntil(keep()));
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.mode === "navigate" && isIndex(request.url)) {
    event.respondWith(index(request));
  } else if (FILES.some((name) => request.url === scope + name)) {
    event.respondWith(kept(request.url).then((response) => response ?? fetch(request)));
  }
});

worker.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(bringToFront());
});
