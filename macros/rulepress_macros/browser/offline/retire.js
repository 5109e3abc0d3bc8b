/// <reference lib="webworker" />
// Stands in under `serve`, to evict a built site that was once kept at the same address.

const retiring = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

retiring.addEventListener("install", () => retiring.skipWaiting());
retiring.addEventListener(
  "activate",
  (event) => event.waitUntil(retiring.registration.unregister()),
);
