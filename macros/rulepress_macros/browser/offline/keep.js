/// <reference lib="webworker" />
// Keeps the site for use with no network. A copy is stored under its file's name and version, and
// a worker answers only with the versions that it lists. So builds never mix, a new build fetches
// only what changed, and a broken download goes on from where it stopped. A host may
// still give an old file for a while after an update, so every download is checked.

/**
 * @typedef {object} Listed
 * @property {string} name its path in the site
 * @property {string} version
 * @property {boolean} [stamped] whether its text holds its version
 * @property {number} bytes
 * @property {boolean} first whether it is kept unasked
 */

const FILES = /** @type {Listed[]} */ ([/* filled in by build/offline.py */]);
const BY_NAME = new Map(FILES.map((file) => [file.name, file]));
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const SCOPE = worker.registration.scope;
const CACHE = `rulepress ${SCOPE} checked files`;
const IN_DOUBT = "Rulepress-In-Doubt"; // a header on a copy that may be old
const PATIENCE = 3000; // milliseconds to wait for the host before such a copy is used
const AT_ONCE = 4; // leaves connections free for the page that the reader opens meanwhile
const OUR_OWN = /^assets\/(python|rules|rulepress)-/;
const NAMED_BY_CONTENT = new RegExp(`${OUR_OWN.source}|^assets/.*\\.[0-9a-f]{8}\\.min\\.`);
const NOT_KEPT = `<!doctype html><html lang="en"><meta charset="utf-8">
<meta name="viewport" content="width=device-width"><meta name="color-scheme" content="light dark">
<title>You are offline</title><body style="font-family: serif; margin: 2em"><h1>You are offline</h1>
<p>This is not kept on your device. Open it once with a connection, and it will be.</p>
<p><a href="${SCOPE}index.html">Back to the rules</a></p>`;

/** @param {Listed} file */
function addressOf({ name }) {
  return new URL(name.split("/").map(encodeURIComponent).join("/"), SCOPE).href;
}

/** @param {Listed} file */
function keyOf(file) {
  return `${addressOf(file)}?${file.version}`;
}

/** @param {Listed} file */
function kept(file) {
  return caches.match(keyOf(file), { cacheName: CACHE, ignoreVary: true });
}

/**
 * @param {Listed} file
 * @param {boolean} [afresh] at an address that no cache on the way has seen
 */
async function download(file, afresh) {
  const cache = NAMED_BY_CONTENT.test(file.name) && !afresh ? "force-cache" : "no-cache";
  const query = afresh ? `?${file.version}-${Date.now()}` : "";
  const response = await fetch(addressOf(file) + query, { cache });
  // A browser will not navigate to a response that remembers a redirect.
  return response.redirected ? new Response(response.body, response) : response;
}

/**
 * A file that differs is only in doubt, since hosts also minify styles and shrink pictures.
 * @param {Listed} file
 * @param {Response} response
 * @returns {Promise<"right" | "wrong" | "in doubt">}
 */
async function judge(file, response) {
  if (file.stamped) return (await response.text()).includes(file.version) ? "right" : "wrong";
  const content = await response.arrayBuffer();
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", content));
  const hex = [...digest].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  if (hex.startsWith(file.version)) return "right";
  if (!NAMED_BY_CONTENT.test(file.name)) return "in doubt";
  // Some hosts answer with the home page for whatever they do not have yet.
  return response.headers.get("Content-Type")?.includes("html") ? "wrong" : "right";
}

/**
 * Stores the response, unless it is known to be wrong.
 * @param {Listed} file
 * @param {Response} response
 */
async function store(file, response) {
  const verdict = await judge(file, response.clone());
  if (verdict === "wrong") return verdict;
  const copy = new Response(response.body, response);
  if (verdict === "in doubt") copy.headers.set(IN_DOUBT, "yes");
  await (await caches.open(CACHE)).put(keyOf(file), copy);
  return verdict;
}

/**
 * Fails on a wrong file. The reader then keeps the old build whole, and the next visit tries again.
 * @param {Listed} file
 */
async function keep(file) {
  const response = await download(file);
  if (response.ok) {
    let verdict = await store(file, response);
    const second = verdict === "right" ? null : await download(file, true);
    if (second?.ok) verdict = await store(file, second);
    if (verdict === "wrong") throw new Error(`${file.name} is of another build`);
    return;
  }
  // A file that the host declines must not cost the reader all the others.
  const declined = [403, 404].includes(response.status) && !OUR_OWN.test(file.name);
  if (!declined) throw new Error(`${file.name} answered ${response.status}`);
}

async function missing() {
  const keys = new Set((await (await caches.open(CACHE)).keys()).map(({ url }) => url));
  return FILES.filter((file) => !keys.has(keyOf(file)));
}

/** @param {(file: Listed) => boolean} isWanted */
async function keepAll(isWanted) {
  const queue = (await missing()).filter(isWanted).values();
  const work = async () => {
    for (const file of queue) await keep(file);
  };
  const outcomes = await Promise.allSettled(Array.from({ length: AT_ONCE }, work));
  const failure = outcomes.find((outcome) => outcome.status === "rejected");
  if (failure) throw failure.reason;
}

async function discardOlder() {
  const family = (await caches.keys()).filter((name) => name.startsWith(`rulepress ${SCOPE} `));
  await Promise.all(family.filter((name) => name !== CACHE).map((name) => caches.delete(name)));
  const cache = await caches.open(CACHE);
  const current = new Set(FILES.map(keyOf));
  const outdated = (await cache.keys()).filter(({ url }) => !current.has(url));
  await Promise.all(outdated.map((key) => cache.delete(key)));
}

async function activate() {
  // A still newer build may be filling the same cache, and will tidy it in its turn.
  const { installing, waiting } = worker.registration;
  if (!installing && !waiting) await discardOlder();
  await worker.clients.claim();
}

/**
 * The path in the site that an address stands for, however its letters are escaped.
 * @param {URL} address
 */
function nameAt({ pathname }) {
  const path = pathname.slice(new URL(SCOPE).pathname.length);
  try {
    return decodeURIComponent(path);
  } catch {
    return path; // a stray per cent sign
  }
}

/**
 * @param {FetchEvent} event
 * @param {Listed} file
 */
async function copyOf(event, file) {
  const copy = await kept(file);
  // Sound and film come in parts, which only the host can cut.
  if (event.request.headers.has("Range")) {
    return await fetch(event.request).catch(() => copy ?? Response.error());
  }
  if (copy && !copy.headers.has(IN_DOUBT)) return copy;
  const arriving = download(file).then((response) => {
    if (response.ok) event.waitUntil(store(file, response.clone()));
    return response;
  });
  if (!copy) return await arriving;
  const newer = arriving.then((response) => response.ok ? response : copy, () => copy);
  event.waitUntil(newer);
  /** @type {Promise<Response>} */
  const tooLate = new Promise((resolve) => setTimeout(resolve, PATIENCE, copy));
  return await Promise.race([newer, tooLate]);
}

/** @param {FetchEvent} event */
async function answer(event) {
  const address = new URL(event.request.url);
  const name = nameAt(address);
  const isFolder = address.pathname.endsWith("/");
  // Some hosts show x.html at x.
  const spellings = isFolder ? [`${name}index.html`] : [name, `${name}.html`];
  const file = spellings.map((one) => BY_NAME.get(one)).find(Boolean);
  if (file) return await copyOf(event, file);
  if (BY_NAME.has(`${name}/index.html`)) {
    address.pathname += "/";
    return Response.redirect(address);
  }
  return await fetch(event.request);
}

function apology() {
  return new Response(NOT_KEPT, { status: 503, headers: { "Content-Type": "text/html" } });
}

/**
 * Keeps the files at the addresses that the page sends, and answers with all that is not kept.
 * @param {ExtendableMessageEvent} event
 */
async function obey({ data, ports }) {
  if (data === "take over") return await worker.skipWaiting();
  const names = new Set(/** @type {string[]} */ (data).map((one) => nameAt(new URL(one))));
  // What could not be had stays on the list, which is how the page learns of it.
  if (names.size) await keepAll(({ name }) => names.has(name)).catch(() => {});
  // Some hosts give the 404 page only with its status, and nobody misses it.
  const files = (await missing()).filter(({ name }) => name !== "404.html");
  ports[0].postMessage(files.map((file) => ({ address: addressOf(file), bytes: file.bytes })));
}

worker.addEventListener("install", (event) => event.waitUntil(keepAll(({ first }) => first)));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("message", (event) => event.waitUntil(obey(event)));
worker.addEventListener("fetch", (event) => {
  const { method, url, mode } = event.request;
  if (method !== "GET" || !url.startsWith(SCOPE)) return;
  event.respondWith(answer(event).catch(mode === "navigate" ? apology : () => Response.error()));
});
