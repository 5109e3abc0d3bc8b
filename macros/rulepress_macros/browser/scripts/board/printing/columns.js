// A board in two columns, beneath one line for its name.
import { measuring } from "../../printing/copy.js";
import { html } from "../../core/dom.js";
import { runIn, tooWide } from "../../printing/tables.js";

/** @import { Piece } from "../../printing/copy.js" */

/** What is no taller than this many widths of a column is kept in one. */
const SHORT = 1.1;
const SHORT_TABLE = 1.5;
const FEW_LINES = 150; // pixels

/**
 * A wide table takes both columns, then smaller type, and at last becomes running text.
 * @param {HTMLElement} section laid out at the width of one column
 */
function fit(section) {
  section.classList.toggle("rp-short", section.offsetHeight <= SHORT * section.offsetWidth);
  for (const table of section.querySelectorAll("table")) {
    table.classList.toggle("rp-short", table.offsetHeight <= SHORT_TABLE * section.offsetWidth);
  }
  const wide = tooWide(section);
  if (!wide.length) return;
  section.className = "rp-across";
  tooWide(section).forEach((table) => table.style.fontSize = "7pt");
  tooWide(section).forEach((table) => runIn(table));
  // A few words go with their table, but a page of them reads better in columns.
  const tables = wide.filter((table) => table.isConnected);
  const prose = tables.reduce((rest, table) => rest - table.offsetHeight, section.offsetHeight);
  if (prose < FEW_LINES || !tables.every((table) => canSpan(table, section))) return;
  section.className = "";
  tables.forEach((table) => table.classList.add("rp-across"));
}

/**
 * Only from within plain blocks can a table reach over both columns.
 * @param {Element} inner
 * @param {Element} section
 * @returns {boolean}
 */
function canSpan({ parentElement: parent }, section) {
  if (!parent || parent === section) return true;
  const { display, overflow } = getComputedStyle(parent);
  return display === "block" && overflow === "visible" && canSpan(parent, section);
}

/**
 * @param {string} name
 * @param {Piece[]} pieces
 */
export function columnsOf(name, pieces) {
  const sections = pieces.map(({ title, body }) =>
    html("section", {}, html("h3", {}, title), body)
  );
  const columns = html("div", { class: "rp-columns rp-small-print" }, ...sections);
  measuring(columns, () => sections.forEach(fit));
  columns.prepend(html("h2", {}, name));
  return columns;
}
