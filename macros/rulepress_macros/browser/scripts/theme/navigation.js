// Keeps Python alive from page to page, and takes the reader to the very place that a link names.
import { closest, part } from "../core/dom.js";
import { closeOverlays } from "./menu.js";
import "./scrolling.js";
import { FIRST_PAGE, pageSettings, ROOT } from "../core/settings.js";
import { send } from "../core/signals.js";

/**
 * @typedef {object} Material the streams that the theme publishes
 * @property {{subscribe: (listener: () => void) => void}} document$
 * @property {{next: (address: URL) => void}} location$
 */
const { document$, location$ } = /** @type {Material} */ (/** @type {unknown} */ (globalThis));
const HEADROOM = 16; // pixels
/** Where the link that was last followed leads, until the reader is there or turns back. */
let destination = "";
/** Where Back or Forward last led, and how far down that page the reader had been. */
let returning = { address: "", y: 0 };

// Material swaps pages in place only at the address in site_url, and reloads anywhere else.
document.addEventListener("click", (event) => {
  const link = closest(event, "a[href]:not([target], [download], [hreflang])");
  if (
    !(link instanceof HTMLAnchorElement) || event.ctrlKey || event.metaKey || event.shiftKey ||
    event.altKey
  ) return;
  const address = new URL(link.href);
  const isPage = address.href.startsWith(ROOT.href) && /(\/|\.html)$/.test(address.pathname);
  const isHere = address.pathname === location.pathname;
  if (!isPage && !isHere) return;
  closeOverlays();
  history.replaceState({ x: scrollX, y: scrollY }, ""); // for Back
  destination = address.href;
  if (isHere && address.hash) return;
  event.stopPropagation();
  if (isHere && address.search !== location.search) return; // a link to a character, or to dice
  event.preventDefault();
  if (isHere) return scrollTo(0, 0);
  history.pushState(null, "", address);
  location$.next(address);
}, { capture: true });
addEventListener("popstate", () => {
  if (location.href !== destination) destination = "";
  returning = { address: location.href, y: history.state?.y ?? 0 };
});

/** Material scrolls the old page while the new one loads, and stores how far that would go. */
function resume() {
  history.replaceState({ x: 0, y: returning.y }, "");
  scrollTo(0, returning.y);
}

/**
 * Material forgets a link's place if the window moves while the page loads, as it does when a
 * phone's keyboard closes.
 */
function arrive() {
  const name = new URLSearchParams(`name=${location.hash.slice(1)}`).get("name") ?? "";
  const place = document.getElementById(name);
  if (!name) scrollTo(0, 0);
  if (!place) return null;
  // The theme keeps only :target clear of the header, and what was swapped in may not be that.
  place.style.scrollMarginTop = `${part(document, ".md-header").offsetHeight + HEADROOM}px`;
  place.scrollIntoView();
  return place;
}

/** Announces the first page, and each that is swapped in. */
export function followPages() {
  let shown = location.pathname;
  document$.subscribe(() => {
    // A page of a newer build must not be worked by the old rules.
    if (pageSettings().version !== FIRST_PAGE.version) return location.reload();
    send("page");
    if (!destination && returning.y && returning.address === location.href) resume();
    const place = destination ? arrive() : null;
    destination = "";
    const heading = place ?? (shown === location.pathname ? null : document.querySelector("h1"));
    shown = location.pathname;
    if (!heading) return;
    if (heading.tabIndex < 0) heading.tabIndex = -1;
    heading.focus({ preventScroll: true }); // a screen reader says where the link led
  });
}
