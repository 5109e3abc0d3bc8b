// Installs the service worker once the roller has loaded, and offers each new build.
import { notify, withdraw } from "./notices.js";
import { ready } from "./runtime.js";
import { FIRST_PAGE, ROOT } from "./settings.js";

/** @param {ServiceWorkerRegistration | undefined} registration */
function watch(registration) {
  if (registration?.scope !== ROOT.href) return;
  if (FIRST_PAGE.serving) return void registration.unregister();
  const offer = () => {
    const { waiting, active } = registration;
    if (!waiting || !active) return;
    notify("update", "A newer version of this site is ready.", {
      Reload: () => waiting.postMessage("take over"),
      Later: () => withdraw("update"),
    });
  };
  offer();
  registration.installing?.addEventListener("statechange", offer);
  registration.onupdatefound = () =>
    registration.installing?.addEventListener("statechange", offer);
}

export function keepOffline() {
  const workers = navigator.serviceWorker; // absent on plain http
  if (!workers) return;
  let controlled = Boolean(workers.controller);
  workers.addEventListener("controllerchange", () => {
    if (controlled) location.reload();
    controlled = true;
  });
  // Without a service worker the site still works online, so a refusal needs no message.
  workers.getRegistration().then(watch, () => {});
  if (FIRST_PAGE.serving) return;
  // After a pause, so that copying the site does not compete with the first roll.
  ready.then(() => new Promise((resolve) => setTimeout(resolve, 500))).then(() =>
    workers.register(new URL("service-worker.js", ROOT))
  ).then(watch, () => {});
}
