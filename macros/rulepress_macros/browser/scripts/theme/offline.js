// Has the site kept once the roller has loaded, says how that stands, and offers each new build.
import { button, html, part } from "../core/dom.js";
import { openFilesOutside } from "./home-screen.js";
import { notify, withdraw } from "../core/notices.js";
import { ready, savingData } from "../core/runtime.js";
import { FIRST_PAGE, ROOT } from "../core/settings.js";
import { listen } from "../core/signals.js";

/** @typedef {{address: string, bytes: number}} Missing a file that the service worker has not kept */

const KEPT = "Pages and dice are kept for offline use.";
const ALL_KEPT = "The whole site is kept for offline use.";
const PAUSE = 500; // milliseconds, so that copying the site does not compete with the first roll
const NOTICE_TIME = 6000;
const REMINDER = 1000; // milliseconds
const BATCH = 4; // files to a request, since a browser stops a worker that is long over one
const workers = navigator.serviceWorker; // absent on plain http
const line = html("p", { class: "rp-offline screen-only" });
let keepingAll = false;
/** Only a site's first worker may take a page over as it stands. */
let reloadsForWorker = Boolean(workers?.controller);
/** @type {ServiceWorker | null} */
let offered = null;

/**
 * @param {string} text
 * @param {...HTMLElement} choices
 */
function say(text, ...choices) {
  line.replaceChildren(html("span", {}, text), ...choices);
}

/**
 * @param {ServiceWorker} worker
 * @param {string[]} addresses
 * @returns {Promise<Missing[]>}
 */
function keep(worker, addresses) {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage(addresses, [port2]);
  return new Promise((resolve) => port1.onmessage = ({ data }) => resolve(data));
}

/** @param {Missing[]} files */
function megabytes(files) {
  const bytes = files.reduce((sum, file) => sum + file.bytes, 0);
  return `${Math.max(0.1, bytes / 1e6).toFixed(1)} MB`;
}

/** @param {Missing[]} missing */
function standing(missing) {
  const pages = missing.filter(({ address }) => address.endsWith(".html")).length;
  if (!pages) return missing.length ? KEPT : ALL_KEPT;
  return `Kept for offline use, but ${pages} ${pages > 1 ? "pages" : "page"} did not arrive.`;
}

/**
 * Pictures on show count as opened, even if they came before there was a worker.
 * @param {ServiceWorker} worker
 */
async function report(worker) {
  const shown = [...document.images].map((image) => image.currentSrc);
  const missing = await keep(worker, shown.filter((address) => address.startsWith(ROOT.href)));
  const offer = button(
    `Keep PDFs and pictures too (${megabytes(missing)})`,
    () => keepAll(worker, missing),
  );
  if (!keepingAll) say(standing(missing), ...missing.length ? [offer] : []);
  return missing;
}

/**
 * @param {ServiceWorker} worker
 * @param {Missing[]} files
 */
async function keepAll(worker, files) {
  keepingAll = true;
  for (let done = 0; done < files.length; done += BATCH) {
    say(`Keeping the rest of the site: ${megabytes(files.slice(done))} to go…`);
    await keep(worker, files.slice(done, done + BATCH).map(({ address }) => address));
  }
  keepingAll = false;
  const failure = "Some files could not be kept. Check your connection and your free space.";
  notify("offline", (await report(worker)).length ? failure : ALL_KEPT);
}

/** @param {ServiceWorker} worker */
async function announce(worker) {
  notify("kept", standing(await report(worker)));
  setTimeout(() => withdraw("kept"), NOTICE_TIME);
}

/**
 * The page reloads once the new worker has taken over. Chromium drops the matter if any request
 * reaches the old worker while that is stopping, and takes it up again at a navigation.
 * @param {ServiceWorker} waiting
 */
function handOverTo(waiting) {
  notify("update", "Changing to the newer version…", {});
  reloadsForWorker = true; // after a hard reload, the page has had none
  waiting.postMessage("take over");
  const reminding = setInterval(() => {
    const frame = html("iframe", { hidden: true, src: new URL("icon.svg", import.meta.url).href });
    frame.onload = () => frame.remove();
    document.body.append(frame);
  }, REMINDER);
  waiting.addEventListener("statechange", () => clearInterval(reminding));
}

/** @param {ServiceWorkerRegistration} registration */
function offerUpdate({ waiting, active }) {
  // Offering a build again would undo “Later”, and swap the button under a finger that is on it.
  if (!waiting || !active || waiting === offered) return;
  offered = waiting;
  notify("update", "A newer version of this site is ready.", {
    Reload: () => handOverTo(waiting),
    Later: () => withdraw("update"),
  });
}

/** @param {ServiceWorkerRegistration} registration */
function watch(registration) {
  const follow = () => {
    const { installing } = registration;
    if (!installing) return;
    if (!registration.active) say("Keeping pages and dice for offline use…");
    installing.onstatechange = () => {
      offerUpdate(registration);
      if (installing.state !== "redundant" || registration.active) return;
      say("The site could not be kept for offline use.", button("Try again", install));
    };
  };
  registration.onupdatefound = follow;
  follow();
  offerUpdate(registration);
  if (registration.active) report(registration.active);
}

function install() {
  return workers.register(new URL("service-worker.js", ROOT)).then(watch).catch(() => {
    // A worker that is already here says more than a failure to look for a newer one.
    if (!workers.controller) say("This browser or host will not keep the site for offline use.");
  });
}

async function begin() {
  const found = await workers.getRegistration(ROOT);
  const registration = found?.scope === ROOT.href ? found : null;
  if (FIRST_PAGE.serving) return void registration?.unregister();
  say("", button("Keep for offline use", install));
  listen("page", () => {
    if (workers.controller) report(workers.controller);
  });
  if (registration) watch(registration);
  if (savingData && !registration) return;
  await ready;
  setTimeout(install, PAUSE);
}

export function keepOffline() {
  openFilesOutside();
  if (!workers) return;
  workers.addEventListener("controllerchange", () => {
    if (reloadsForWorker) location.reload();
    else if (workers.controller) announce(workers.controller);
    reloadsForWorker = true;
  });
  const place = () => part(document, ".md-footer-meta__inner")?.append(line);
  place();
  listen("page", place);
  // Where storage is blocked there is nothing to offer, and the site still works online.
  begin().catch(() => {});
}
