// The menu and search: opened from buttons, and keeping the focus while they cover the page.
import { closest, part, parts } from "../core/dom.js";
import { listen } from "../core/signals.js";
import "./menu-filling.js";

const drawer = part(document, "#__drawer");
const search = part(document, "#__search");
/** @type {HTMLInputElement | null} */
const query = document.querySelector(".md-search__input");
/** Below these widths of Material's, each lies over the page instead of beside it. */
const roomForMenu = matchMedia("(min-width: 76.25em)");
const roomForSearch = matchMedia("(min-width: 60em)");
const BEHIND_MENU = "header.md-header, .md-skip, .md-content, .md-sidebar--secondary, .md-footer";

export function closeOverlays() {
  for (const toggle of [drawer, search]) if (toggle.checked) toggle.click();
}

function shieldPage() {
  const menuCovers = drawer.checked && !roomForMenu.matches;
  const searchCovers = search.checked && !roomForSearch.matches;
  for (const one of parts(document, BEHIND_MENU)) one.inert = menuCovers;
  for (const one of parts(document, ".md-container")) one.inert = searchCovers;
  for (const one of parts(document, ".rp-tray")) one.inert = menuCovers || searchCovers;
  if (query) query.tabIndex = roomForSearch.matches || search.checked ? 0 : -1;
}

function scrollMenuToThisPage() {
  const here = document.querySelector(".rp-here");
  const frame = here?.closest(".md-sidebar__scrollwrap");
  if (!here || !frame) return;
  const below = here.getBoundingClientRect().top - frame.getBoundingClientRect().top;
  const view = Math.min(frame.clientHeight, innerHeight);
  const margin = 2 * here.clientHeight; // for the headings that stay at the top
  if (below < margin || below > view - margin) frame.scrollTop += below - view / 2;
}

/** Material sizes the menu after the page is shown, and again as the window or the page changes. */
const resizing = new ResizeObserver(() => roomForMenu.matches && scrollMenuToThisPage());

function keepThisPageInView() {
  resizing.disconnect();
  const frame = document.querySelector(".md-sidebar--primary .md-sidebar__scrollwrap");
  if (!frame) return;
  resizing.observe(frame);
  for (const use of ["wheel", "pointerdown", "focusin"]) {
    frame.addEventListener(use, () => resizing.unobserve(frame), { passive: true });
  }
}

/** The focus starts just after the page that the reader is on. */
function enterMenu() {
  scrollMenuToThisPage();
  const starts = [".rp-here + li", ".rp-here", ".md-sidebar--primary"]
    .flatMap((place) => parts(document, `${place} :is(a, summary)`));
  // Only what is on view will take the focus.
  starts.some((one) => {
    one.focus({ preventScroll: true });
    return one === document.activeElement;
  });
}

for (const toggle of [drawer, search]) {
  toggle.addEventListener("change", () => {
    const opener = document.querySelector(`[data-opens=${toggle.id}]`);
    const wasInside = document.activeElement?.closest(".md-search, .md-sidebar--primary");
    shieldPage();
    if (!(opener instanceof HTMLElement)) return;
    opener.ariaExpanded = `${toggle.checked}`;
    if (!toggle.checked && wasInside) opener.focus({ preventScroll: true });
  });
}
// The theme's menu and search open from labels, which a keyboard cannot reach; ours are buttons.
document.addEventListener("click", (event) => {
  if (closest(event, "[data-closes]")) closeOverlays();
  const opens = closest(event, "[data-opens]")?.dataset.opens;
  if (!opens) return;
  part(document, `#${opens}`).click();
  if (opens === drawer.id) return enterMenu();
  query?.focus({ preventScroll: true });
  query?.select();
});
document.addEventListener("keydown", ({ key }) => {
  if (key === "Escape" && drawer.checked) drawer.click();
});
// Material searches when a key comes up, so it would miss what is pasted or dictated.
query?.addEventListener("input", () => query.dispatchEvent(new KeyboardEvent("keyup")));
// On a phone, Material pins the page during a search and scrolls it back a moment afterwards,
// away from the result that the reader chose. The pin is taken out before it can take hold.
new MutationObserver(() => {
  document.body.removeAttribute("data-md-scrolllock");
  document.body.style.top = "";
}).observe(document.body, { attributeFilter: ["data-md-scrolllock"] });
[roomForMenu, roomForSearch].forEach((room) => room.addEventListener("change", shieldPage));
listen("page", () => {
  shieldPage();
  keepThisPageInView();
});
