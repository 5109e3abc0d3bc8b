// Tables on a piece of paper that is too small for them.
import { html } from "../core/dom.js";
import { copyOf, rowWithHeader } from "../reference/cutting.js";

/**
 * A row with the cells that reach down into it.
 * @param {HTMLTableRowElement} row
 */
function completed(row) {
  return row.closest("table")?.querySelector("[rowspan]")
    ? rowWithHeader(row).tBodies[0].rows[0]
    : row;
}

/** @param {HTMLTableElement} table */
export function bodyRows(table) {
  return [...table.rows].filter((row) => row.parentElement !== table.tHead);
}

/**
 * Repeats each cell in every row that it spans, so that the table may be cut between any two.
 * @param {HTMLTableElement} table
 */
export function separateRows(table) {
  const rows = bodyRows(table);
  rows.map(completed).forEach((whole, at) => rows[at].replaceWith(whole));
}

/**
 * Sets each row as running text, with every cell after its column's heading.
 * @param {HTMLTableElement} table
 * @param {string} [name] of a row that is an entry, which is printed above it
 */
export function runIn(table, name) {
  const headings = [...table.tHead?.rows ?? []].map((row) =>
    [...completed(row).cells].flatMap((cell) => Array(cell.colSpan).fill(cell.textContent.trim()))
  );
  const rows = bodyRows(table).map((row) => {
    let column = 0;
    const cells = [...completed(row).cells].map((cell) => {
      const isAcross = cell.colSpan > 1 && row.cells.length === 1;
      const label = isAcross ? "" : [...new Set(headings.map((line) => line[column]))].join(" ");
      column += cell.colSpan;
      if (cell.textContent.trim() === name) return "";
      return html("span", {}, html("b", {}, label), " ", ...copyOf(cell).childNodes, " ");
    });
    return html("div", { class: "rp-run-in" }, ...cells);
  });
  const caption = table.caption ? [html("h4", {}, ...table.caption.childNodes)] : [];
  table.replaceWith(...caption, ...rows);
}

/**
 * @param {HTMLElement} body laid out
 * @returns {HTMLTableElement[]} those that stand out beyond it
 */
export function tooWide(body) {
  const edge = body.getBoundingClientRect().right + 1;
  return [...body.querySelectorAll("table")].filter((table) =>
    table.getBoundingClientRect().right > edge
  );
}
