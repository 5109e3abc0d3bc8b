// Offers a pin for everything on a page that the board can show.
import "./button.js";
import "./results.js";
import "./fetching-ahead.js";
import { closest, parts } from "../../core/dom.js";
import { placesIn } from "./places.js";
import { pinSlot } from "../../core/pin-slot.js";
import { listen } from "../../core/signals.js";

/** A page with more pins than this gives them one stop of the Tab key between them. */
const MOST_STOPS = 12;
const ON_PAGE = "rp-pin-slot[data-on-page] > button";
/** Whatever is inside these is part of their name, unless they are given one. */
const NAMED_BY_CONTENT = "h1, h2, h3, h4, h5, h6, th, dt";

function offerPins() {
  const article = document.querySelector("article");
  if (!article || article.querySelector("rp-board, [data-on-page]")) return;
  const places = placesIn(article);
  places.forEach(({ host, address, name, roll }, at) => {
    const isPassed = places.length > MOST_STOPS && at > 0;
    const slot = pinSlot(address, name, {
      "data-on-page": true,
      "data-roll-name": roll,
      "data-no-stop": isPassed,
      "data-among-many": places.length > MOST_STOPS,
    });
    // A table's own frame would cut off what lies in the margin.
    if (host.matches("table, .md-typeset__scrollwrap, details")) return host.before(slot);
    if (host.matches(NAMED_BY_CONTENT)) host.ariaLabel ??= textOf(host);
    host.classList.add("rp-pinnable");
    host.append(slot);
  });
}

/** @param {Element} host */
function textOf(host) {
  const shown = [...host.childNodes].filter((node) =>
    !(node instanceof Element && node.matches(".headerlink"))
  );
  return shown.map((node) => node.textContent).join("").trim() || null;
}

document.addEventListener("keydown", (event) => {
  const button = closest(event, "[data-among-many] > button");
  if (!button || event.altKey || event.ctrlKey || event.metaKey) return;
  const all = parts(document, ON_PAGE).filter((one) => one.offsetParent);
  const at = all.indexOf(button);
  const next = all[{ ArrowDown: at + 1, ArrowUp: at - 1 }[event.key] ?? -1];
  if (!next) return;
  event.preventDefault();
  next.focus();
});

// The one stop goes along with the reader: to the pin in use, or to the heading that a link led to.
let roaming = /** @type {HTMLElement | null} */ (null);
/** @param {Element | null | undefined} place */
function bringStop(place) {
  const button = place?.matches(ON_PAGE) ? place : place?.querySelector(`:scope > ${ON_PAGE}`);
  if (!(button instanceof HTMLElement) || button.tabIndex === 0) return;
  if (roaming) roaming.tabIndex = -1;
  (roaming = button).tabIndex = 0;
}
document.addEventListener("focusin", (event) => bringStop(closest(event, "*")));
addEventListener("hashchange", () => bringStop(document.querySelector(":target")));

listen("page", offerPins);
offerPins();
bringStop(document.querySelector(":target"));
