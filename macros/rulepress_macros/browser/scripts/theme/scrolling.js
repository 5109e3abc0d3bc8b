// A table that scrolls says so, and keeps its row labels in view. scrolling.css draws the signs.
import { html, part, parts } from "../core/dom.js";
import { listen } from "../core/signals.js";

const FRAMES = ".rp-scroll, .md-typeset__scrollwrap";
/** A first column wider than this share of the frame would leave too little room to read in. */
const MOST_PINNED = 0.45;
/** A cell of more characters than this holds a sentence. */
const WORDY = 40;
const LONG_CODE = 24;

/** @param {Record<string, boolean>} facts */
function thoseTrue(facts) {
  return Object.keys(facts).filter((name) => facts[name]).join(" ");
}

/** @param {HTMLElement} frame */
function showWhereMoreLies(frame) {
  frame.dataset.more = thoseTrue({
    left: frame.scrollLeft > 1,
    right: frame.scrollLeft + frame.clientWidth < frame.scrollWidth - 1,
    below: frame.scrollTop + frame.clientHeight < frame.scrollHeight - 1,
  });
}

/**
 * The width of the column to pin, and how far the frame must reach for the last columns to
 * come to rest against that one.
 * @param {HTMLTableElement} table
 * @param {number} view
 */
function pinning(table, view) {
  const row = [...table.rows].findLast(({ cells }) => cells.length > 2);
  if (!row || table.querySelector("tbody [rowspan]")) return null;
  const [pinned, ...widths] = [...row.cells].map((cell) => cell.getBoundingClientRect().width);
  if (pinned > view * MOST_PINNED) return null;
  let spare = view - pinned;
  for (const width of widths.reverse()) {
    if (width > spare) break;
    spare -= width;
  }
  const lastFits = spare < view - pinned;
  return { pinned, reach: Math.ceil(table.offsetWidth + (lastFits ? spare : 0)) };
}

/**
 * Measures a frame, and returns the change to make to it: reading every frame before changing any
 * spares a layout of the page for each.
 * @param {HTMLElement} frame
 */
function measure(frame) {
  const table = /** @type {HTMLTableElement} */ (frame.querySelector("table"));
  const view = frame.clientWidth;
  const sideways = table.offsetWidth > view + 1;
  const scrolls = thoseTrue({ sideways, down: table.offsetHeight > frame.clientHeight + 1 });
  const pin = sideways ? pinning(table, view) : null;
  return () => {
    if (scrolls) frame.dataset.scrolls = scrolls;
    else delete frame.dataset.scrolls;
    frame.tabIndex = scrolls ? 0 : -1; // so that the arrow keys can reach it
    frame.toggleAttribute("data-pinned", Boolean(pin));
    frame.style.scrollPaddingLeft = pin ? `${pin.pinned}px` : "";
    frame.style.setProperty("--rp-reach", pin ? `${pin.reach}px` : "");
    if (table.caption) table.caption.style.maxWidth = sideways ? `${view}px` : "";
  };
}

/** @param {HTMLElement[]} frames */
function fit(frames) {
  frames.map(measure).forEach((change) => change());
  const marked = frames.filter(({ dataset }) => dataset.scrolls || dataset.more);
  marked.forEach(showWhereMoreLies);
}

const sizes = new ResizeObserver((changes) => {
  const frames = new Set(changes.map(({ target }) => target.closest(FRAMES)));
  const present = /** @type {HTMLElement[]} */ ([...frames].filter((one) => one?.isConnected));
  // Not within the observer's own turn, since fitting may change a frame's size again.
  requestAnimationFrame(() => fit(present));
});

/**
 * Gives sentences room, and lets a long call or path turn between its words.
 * @param {HTMLElement} frame
 */
function easeCells(frame) {
  for (const cell of parts(frame, "td")) {
    if (cell.textContent.length > WORDY) cell.classList.add("rp-wordy");
  }
  for (const code of parts(frame, "td code")) {
    if (code.childElementCount || code.textContent.length <= LONG_CODE) continue;
    const pieces = code.textContent.split(/(?<=[(./])(?=["a-z])/i);
    code.replaceChildren(...pieces.flatMap((piece) => [piece, html("wbr")]));
  }
}

/** @type {Set<HTMLElement>} */
const watched = new Set();

function watchNewFrames() {
  for (const frame of watched) {
    if (frame.isConnected) continue;
    watched.delete(frame);
    [frame, part(frame, "table")].forEach((one) => sizes.unobserve(one));
  }
  const fresh = parts(document, FRAMES).filter((one) => !watched.has(one) && part(one, "table"));
  for (const frame of fresh) {
    easeCells(frame);
    watched.add(frame);
    [frame, part(frame, "table")].forEach((one) => sizes.observe(one));
    frame.addEventListener("scroll", () => showWhereMoreLies(frame), { passive: true });
  }
  fit(fresh);
}

// The lab and the roster draw their tables later.
const additions = new MutationObserver(watchNewFrames);
listen("excerpt", watchNewFrames);
listen("page", () => {
  additions.disconnect();
  parts(document, "article").forEach((one) =>
    additions.observe(one, { childList: true, subtree: true })
  );
  parts(document, "pre > code").forEach((code) => code.tabIndex = 0);
  watchNewFrames();
});
