// Part of the book as it goes on paper: words, tables and pictures, with nothing to press.
import { html, parts } from "../core/dom.js";
import { HEADING } from "../reference/cutting.js";
import { runIn } from "./tables.js";

/**
 * What makes one card, or one item in a column.
 * @typedef {object} Piece
 * @property {string} title
 * @property {HTMLElement} body
 */

const UNPRINTED = ".screen-only, [hidden], .rp-unseen, button:not(.rp-die, .rp-pinned-roll), " +
  "rp-pin-slot, .rp-way-there, a.ruling, select, textarea, input:not([type=checkbox]), audio, " +
  "video, iframe, data, style";
const PRESSED = "a, button, .rp-unbroken";
/** Without the others, none of the page's scripts takes the copy for its own. */
const DROPPED = /^(data-|aria-current|tabindex|loading|name$)/;

/**
 * @param {Element} element
 * @param {string} tag
 */
function retag(element, tag) {
  element.replaceWith(html(tag, { class: element.className }, ...element.childNodes));
}

/**
 * It is not in the theme's type, which differs between screen and paper and so cannot be measured.
 * @param {Element} excerpt which is left as it is
 * @param {string} title printed above it, and so not again within it
 * @returns {Piece}
 */
export function pieceOf(excerpt, title) {
  const body = html("div", {}, ...excerpt.cloneNode(true).childNodes);
  // A page's odds are printed for every level, but these are somebody's.
  parts(body, "[data-whose]").forEach((one) => one.classList.remove("screen-only"));
  parts(body, UNPRINTED).forEach((one) => one.remove());
  parts(body, PRESSED).forEach((one) => one.replaceWith(...one.childNodes));
  for (const element of parts(body, "*:not(svg *)")) {
    const names = element.getAttributeNames().filter((name) => name === "id" || DROPPED.test(name));
    names.forEach((name) => element.removeAttribute(name));
    element.classList.remove("paper-only", "md-typeset");
    if (element.matches("details, summary") || element.localName.includes("-")) {
      retag(element, "div");
    }
  }
  body.normalize(); // so that no card ends between a bracket and its dice
  const rows = parts(body, "tbody > tr");
  if (
    rows.length === 1 && body.textContent.trim() === rows[0].closest("table")?.textContent.trim()
  ) {
    runIn(/** @type {HTMLTableElement} */ (rows[0].closest("table")), title);
  }
  const names = `${HEADING}, .rp-stat-name, .admonition-title, .rp-excerpt-title, caption`;
  for (const name of parts(body, names)) {
    const words = name.textContent.trim();
    if (words === title && body.textContent.trim().startsWith(words)) name.remove();
  }
  return { title, body };
}

/**
 * @param {string} title
 * @param {string} words
 * @returns {Piece}
 */
export function pieceSaying(title, words) {
  return { title, body: html("div", {}, html("p", {}, words)) };
}

/**
 * Nothing can be measured until its pictures and type have come.
 * @param {Piece[]} pieces
 */
export function loaded(pieces) {
  const pictures = pieces.flatMap(({ body }) => [...body.querySelectorAll("img")]);
  const { fontFamily } = getComputedStyle(document.body);
  const faces = ["400", "600", "italic 400", "italic 600"];
  return Promise.allSettled([
    ...pictures.map((picture) => picture.decode()),
    ...faces.map((face) => document.fonts.load(`${face} 1em ${fontFamily}`)),
  ]);
}

/**
 * Lays something out at its size on paper, unseen, for as long as it is measured.
 * @template Result
 * @param {HTMLElement} element
 * @param {() => Result} measure
 * @returns {Result}
 */
export function measuring(element, measure) {
  const bench = document.body.appendChild(html("div", { class: "rp-bench" }, element));
  try {
    return measure();
  } finally {
    bench.remove();
  }
}
