// Keeps Python alive from page to page.
import { closest, part, parts } from "./dom.js";
import { FIRST_PAGE, pageSettings, ROOT } from "./settings.js";
import { send } from "./signals.js";

/**
 * @typedef {object} Material the streams that the theme publishes
 * @property {{subscribe: (listener: () => void) => void}} document$
 * @property {{next: (address: URL) => void}} location$
 */
const { document$, location$ } = /** @type {Material} */ (/** @type {unknown} */ (globalThis));

// Material swaps pages in place only at the address in site_url, and reloads anywhere else.
document.addEventListener("click", (event) => {
  const link = closest(event, "a[href]:not([target], [download])");
  if (
    !(link instanceof HTMLAnchorElement) || event.ctrlKey || event.metaKey || event.shiftKey ||
    event.altKey
  ) return;
  const address = new URL(link.href);
  const isPage = address.href.startsWith(ROOT.href) && /(\/|\.html)$/.test(address.pathname);
  const isHere = address.pathname === location.pathname;
  if (!isPage || (isHere && address.hash)) return;
  event.stopPropagation();
  if (isHere && address.search !== location.search) return; // a link to a character, or to dice
  event.preventDefault();
  if (isHere) {
    parts(document, ".md-toggle[data-md-toggle]").forEach((toggle) =>
      toggle.checked && toggle.click()
    );
    return scrollTo(0, 0);
  }
  history.replaceState({ x: scrollX, y: scrollY }, "");
  history.pushState(null, "", address);
  location$.next(address);
}, { capture: true });

// The theme's menu and search open from labels, which a keyboard cannot reach; ours are buttons.
document.addEventListener("click", (event) => {
  const opener = closest(event, "[data-opens]");
  if (!opener) return;
  part(document, `#${opener.dataset.opens}`).click();
  const first = opener.dataset.opens === "__search"
    ? ".md-search__input"
    : ".md-sidebar--primary a.md-nav__link";
  parts(document, first).find((one) => one.checkVisibility({ visibilityProperty: true }))?.focus({
    preventScroll: true,
  });
});
document.addEventListener("keydown", ({ key }) => {
  const drawer = part(document, "#__drawer");
  if (key !== "Escape" || !drawer.checked) return;
  drawer.click();
  part(document, "[data-opens=__drawer]")?.focus();
});

/** Announces the first page, and each that is swapped in. */
export function followPages() {
  let shown = location.pathname;
  document$.subscribe(() => {
    // A page of a newer build must not be worked by the old rules.
    if (pageSettings().version !== FIRST_PAGE.version) return location.reload();
    // Whatever scrolls must be reachable by keyboard, once the theme has wrapped it.
    requestAnimationFrame(() =>
      parts(document, ".md-typeset__scrollwrap, pre > code").forEach((one) => one.tabIndex = 0)
    );
    if (shown !== location.pathname && !location.hash) {
      const heading = part(document, "h1");
      heading.tabIndex = -1;
      heading.focus({ preventScroll: true }); // a screen reader says where the link led
    }
    shown = location.pathname;
    send("page");
  });
}
