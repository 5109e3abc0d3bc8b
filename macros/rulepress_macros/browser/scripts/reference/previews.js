// When a link's preview comes and goes: for a mouse, a keyboard and a finger.
import { closest } from "../core/dom.js";
import { excerptAt } from "./excerpts.js";
import { TRAY } from "../core/notices.js";
import { PreviewCard } from "./preview-card.js";
import { addStep, removeStep } from "./preview-history.js";
import { isAmongContents, linkOf } from "./preview-links.js";
import { listen } from "../core/signals.js";

/**
 * @typedef {object} Preview one that is shown, or on its way
 * @property {HTMLAnchorElement} link
 * @property {"hover" | "focus" | "tap"} by
 * @property {PreviewCard} [card]
 * @property {boolean} [isInUse] the reader has gone into it, so it outstays the pointer
 */

/** Milliseconds: at rest on a link, to get from it to the card, and for the page at a tap. */
const WAIT = { rest: 70, leave: 300, tap: 1500 };
/** A pointer that moves by no more pixels than this is at rest. */
const TREMOR = 1;
/** @type {Preview | null} */
let current = null;
/** @type {Element | null} not shown again until the pointer or the focus has been elsewhere */
let dismissed = null;
let isTouch = false;
let hovering = 0;
let leaving = 0;

/** @param {number} milliseconds */
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds, null));
/** @param {EventTarget | null} target */
const isInCard = (target) => target instanceof Node && current?.card?.element.contains(target);

/**
 * Nothing if it cannot be had, or would only say to go there.
 * @param {HTMLAnchorElement} link
 */
async function excerptFor(link) {
  const excerpt = await excerptAt(new URL(link.href)).catch(() => null);
  const told = excerpt?.body.querySelector(":scope > :not(.rp-excerpt-title, .rp-way-there)");
  return told ? excerpt : null;
}

function close() {
  callOff();
  clearTimeout(leaving);
  current?.card?.remove();
  current?.link.removeAttribute("aria-busy");
  current = null;
  return removeStep();
}

/** Closes it at the reader's word, and puts them back where they were. */
function dismiss() {
  if (!current) return;
  const { link, isInUse } = current;
  dismissed = link;
  close();
  if (isInUse) link.focus({ preventScroll: true });
}

/**
 * @param {Preview} preview
 * @param {import("./excerpts.js").Excerpt} excerpt
 * @param {number} [height] the pointer's, on the screen
 */
function show(preview, excerpt, height = 0) {
  const { link, by } = preview;
  const line = [...link.getClientRects()].findIndex(({ bottom }) => bottom >= height);
  return preview.card = new PreviewCard(link, excerpt, { by, line, leave: dismiss });
}

/**
 * Shows it if the pointer or the focus rests on the link, and not if it only passes over.
 * @param {Preview} preview
 * @param {number} [height]
 */
function showSoon(preview, height) {
  clearTimeout(hovering);
  hovering = setTimeout(async () => {
    const turn = hovering;
    const excerpt = await excerptFor(preview.link);
    if (!excerpt || turn !== hovering || !preview.link.isConnected) return;
    close();
    show(current = preview, excerpt, height);
  }, WAIT.rest);
}

function callOff() {
  clearTimeout(hovering);
  hovering = 0;
}

/** @param {HTMLAnchorElement} link */
async function showAtTap(link) {
  const closing = close();
  /** @type {Preview} */
  const preview = current = { link, by: "tap", isInUse: true };
  link.ariaBusy = "true";
  const [excerpt] = await Promise.all([Promise.race([excerptFor(link), pause(WAIT.tap)]), closing]);
  if (current !== preview) return;
  if (!excerpt) return link.click();
  link.ariaBusy = null;
  show(preview, excerpt).enter();
  addStep(dismiss);
}

/** @param {MouseEvent} event */
function onClick(event) {
  const link = closest(event, "a[href]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  const own = isTouch && event.detail > 0 ? linkOf(event) : null;
  const isFirstTap = own && !(own === current?.link && current.by === "tap") &&
    !isAmongContents(own);
  // The preview's step must be out of the history before the link adds its own.
  const retracing = isFirstTap ? null : removeStep();
  if (!isFirstTap && !retracing) return void setTimeout(close); // a link must be there to be followed
  event.preventDefault();
  event.stopImmediatePropagation();
  if (isFirstTap) showAtTap(own);
  else if (event.isTrusted) retracing?.then(() => link.click());
}

/** @param {PointerEvent} event */
function onPointerOver(event) {
  if (event.pointerType === "touch") return;
  const link = linkOf(event);
  if (link !== dismissed) dismissed = null;
  clearTimeout(leaving);
  if (link && link === current?.link || isInCard(event.target)) return;
  if (current?.by === "hover" && !current.isInUse) {
    leaving = setTimeout(() => {
      current?.card?.remove();
      current = null;
    }, WAIT.leave);
  }
}

/**
 * Only a move begins a hover: a link that scrolls in under the pointer was not pointed at.
 * @param {PointerEvent} event
 */
function onPointerMove(event) {
  const link = event.pointerType === "touch" || event.buttons ? null : linkOf(event);
  if (!link || link === dismissed || link === current?.link) return;
  const isAtRest = Math.hypot(event.movementX, event.movementY) <= TREMOR;
  if (!(hovering && isAtRest)) showSoon({ link, by: "hover" }, event.clientY);
}

/** @param {PointerEvent} event */
function onPointerDown(event) {
  isTouch = event.pointerType !== "mouse";
  callOff();
  if (!current || linkOf(event) === current.link || closest(event, ".rp-tray")) return;
  if (isInCard(event.target)) current.isInUse = true;
  else close();
}

/** @param {FocusEvent} event */
function onFocus(event) {
  const link = linkOf(event);
  if (link && (link === dismissed || link === current?.link)) return;
  dismissed = null;
  if (current && isInCard(event.target)) return void (current.isInUse = true);
  // The tray asks for real dice, and for a move's scores.
  if (!(current?.isInUse && TRAY.contains(/** @type {Node} */ (event.target)))) close();
  if (link?.matches(":focus-visible")) showSoon({ link, by: "focus" });
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (event.key === "Escape") callOff();
  if (!current?.card) return;
  if (event.key === "ArrowDown" && event.target === current.link) current.card.enter();
  else if (event.key === "Escape" && !closest(event, ".rp-tray form")) dismiss();
  else return;
  event.preventDefault();
  event.stopPropagation();
}

/** @param {Event} event */
function keepBesideLink({ target }) {
  if (!current?.card || isInCard(target)) return;
  const { top, bottom } = current.link.getBoundingClientRect();
  if (!TRAY.contains(current.link) && (bottom < 0 || top > innerHeight)) close();
  else current.card.place();
}

// On the window, and so ahead of the listener that follows links.
const first = { capture: true };
addEventListener("click", onClick, first);
addEventListener("pointerover", onPointerOver, first);
addEventListener("pointermove", onPointerMove, first);
addEventListener("pointerdown", onPointerDown, first);
addEventListener("focusin", onFocus, first);
addEventListener("keydown", onKey, first);
addEventListener("scroll", keepBesideLink, first);
addEventListener("resize", keepBesideLink);
for (const leaves of ["pointerout", "focusout"]) {
  addEventListener(leaves, (event) => linkOf(event) && callOff());
}
listen("page", close);
