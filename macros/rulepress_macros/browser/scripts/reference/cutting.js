// What a place in a page stands for: a heading for its section, and a row for itself and its header.
import { parts } from "../core/dom.js";

/**
 * @typedef {object} Cutting
 * @property {Element[]} blocks copies
 * @property {Element | null} named the original of whatever gives it a title
 * @property {boolean} [isCutShort]
 */

export const HEADING = "h1, h2, h3, h4, h5, h6";
/** These keep their state in the address, or are too large to show anywhere but at home. */
export const WIDGETS = "rp-character, rp-lab, rp-list, rp-roster, rp-table-index";
const BLOCK = `${HEADING}, p, li, dt, dd, tr, table, div, section, aside, figure, details, ` +
  "blockquote, pre, ul, ol, dl";
/** What the theme and the build put around an author's text. */
const CHROME = "script, .md-content__button, .md-source-file, .footnote";
/** More elements than this would be slow to show, and nobody reads a chapter in a preview. */
const MOST_ELEMENTS = 1500;

/**
 * @template {Element} Original
 * @param {Original} original
 */
export function copyOf(original, deep = true) {
  return /** @type {Original} */ (original.cloneNode(deep));
}

/** @param {Element | null | undefined} element */
export function wordsOf(element) {
  if (!element) return "";
  const copy = copyOf(element);
  parts(copy, ".headerlink, .footnote-ref").forEach((mark) => mark.remove());
  return copy.textContent.trim().replace(/[.:]$/, "");
}

/**
 * @param {Element | null} first
 * @param {(next: Element) => boolean} ends
 * @param {number} most elements
 */
function run(first, ends, most) {
  const blocks = [];
  let size = 0;
  for (let next = first; next && (next === first || !ends(next)); next = next.nextElementSibling) {
    if (next.matches(CHROME)) continue;
    if (size > most) return { blocks, isCutShort: true };
    size += 1 + next.querySelectorAll("*").length;
    blocks.push(copyOf(next));
  }
  return { blocks };
}

/**
 * A row under its table's header, with the cells that reach down into it from above.
 * @param {HTMLTableRowElement} row
 */
export function rowWithHeader(row) {
  const table = /** @type {HTMLTableElement} */ (row.closest("table"));
  /** @type {{cell: HTMLTableCellElement, until: number}[]} by column */
  const reaching = [];
  for (const { cells, rowIndex } of [...table.rows].slice(0, row.rowIndex + 1)) {
    let column = 0;
    for (const cell of cells) {
      while (reaching[column]?.until > rowIndex) column++;
      const place = { cell, until: rowIndex + cell.rowSpan };
      for (let left = cell.colSpan; left > 0; left--) reaching[column++] = place;
    }
  }
  const [copy, line] = [copyOf(table, false), copyOf(row, false)];
  for (const { cell, until } of new Set(reaching)) {
    if (until > row.rowIndex) line.appendChild(copyOf(cell)).removeAttribute("rowspan");
  }
  const [top] = table.rows;
  if (table.tHead) copy.append(copyOf(table.tHead));
  else if (top !== row && !top.querySelector("td")) copy.createTHead().append(copyOf(top));
  copy.createTBody().append(line);
  return copy;
}

/**
 * An item within its list, under the number that it has there.
 * @param {Element} item
 */
export function itemInList(item) {
  const list = /** @type {Element} */ (item.parentElement);
  const copy = copyOf(list, false);
  copy.appendChild(copyOf(item));
  if (copy instanceof HTMLOListElement) copy.start += [...list.children].indexOf(item);
  return copy;
}

/**
 * The bold words that open a paragraph or an item, and name what it defines.
 * @param {Element} block
 */
function leadOf(block) {
  const first = block.matches("p, li") ? block.firstElementChild : null;
  const isBold = first?.matches("strong, b, em:has(> strong)");
  return first && isBold && !first.previousSibling?.textContent?.trim() ? first : null;
}

/**
 * @param {Element} article
 * @param {string} name an id, or nothing for the whole page
 * @returns {Cutting | null}
 */
export function cut(article, name, { isWhole = false } = {}) {
  const most = isWhole ? Infinity : MOST_ELEMENTS;
  if (!name) {
    return {
      ...run(article.firstElementChild, () => false, most),
      named: article.querySelector("h1"),
    };
  }
  const quoted = CSS.escape(name);
  const marked = article.querySelector(`[id="${quoted}"], a[name="${quoted}"]`);
  let place = marked?.parentElement === article ? marked : marked?.closest(BLOCK);
  if (!place || !article.contains(place)) return null;
  // An anchor that stands by itself names what follows it.
  if (!place.textContent.trim() && !place.querySelector("img, svg")) {
    place = place.nextElementSibling ?? place;
  }
  const { tagName } = place;
  if (place.matches(HEADING)) {
    const section = run(place, (next) => next.matches(HEADING) && next.tagName <= tagName, most);
    return { ...section, named: place };
  }
  if (place instanceof HTMLTableRowElement) {
    const cells = parts(place, "th, td");
    const named = cells.find(({ textContent }) => /\p{Letter}/u.test(textContent)) ?? null;
    return { blocks: [rowWithHeader(place)], named };
  }
  const lead = leadOf(place);
  if (tagName === "LI") return { blocks: [itemInList(place)], named: lead };
  if (lead && lead === marked) {
    return {
      ...run(place, (next) => next.matches(HEADING) || Boolean(leadOf(next)), most),
      named: lead,
    };
  }
  if (tagName === "DT") {
    const list = copyOf(/** @type {Element} */ (place.parentElement), false);
    list.append(...run(place, (next) => next.tagName !== "DD", most).blocks);
    return { blocks: [list], named: place };
  }
  const whole = tagName === "TABLE" && place.closest(".rp-random, .rp-figure") || place;
  const named = whole.querySelector(`${HEADING}, caption, summary, .admonition-title`);
  return { blocks: [copyOf(whole)], named };
}
