/// <reference lib="webworker" />
// Keeps one whole build. Pages and rules always come from the same cache, never a mixture.

const BUILD = { version: "", files: [""] }; // filled in by build/offline.py
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const FAMILY = `rulepress ${worker.registration.scope} `;
const CACHE = FAMILY + BUILD.version;

/**
 * @param {Cache} cache
 * @param {string} file
 */
async function keep(cache, file) {
  // These folders are named by their content, so any copy of their files is the right one.
  const settled = /\/assets\/(python|rules|rulepress)-/.test(file);
  const response = (settled && await caches.match(file)) ||
    await fetch(file, { cache: settled ? "force-cache" : "reload" });
  if (!response.ok) throw new Error(`${file} answered ${response.status}`);
  // A browser will not navigate to a response that remembers a redirect.
  await cache.put(file, response.redirected ? new Response(response.body, response) : response);
}

async function install() {
  const cache = await caches.open(CACHE);
  await Promise.all(BUILD.files.map((file) => keep(cache, file)));
}

async function activate() {
  const older = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function answer(request) {
  const { origin, pathname, search } = new URL(request.url);
  const address = origin + pathname.replace(/\/index\.html$/, "/");
  const options = { cacheName: CACHE, ignoreVary: true };
  const kept = await caches.match(address, options);
  if (kept) return kept;
  return await caches.match(`${address}/`, options)
    ? Response.redirect(`${address}/${search}`)
    : fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("message", () => worker.skipWaiting());
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method === "GET" && request.url.startsWith(worker.registration.scope)) {
    event.respondWith(answer(request));
  }
});
