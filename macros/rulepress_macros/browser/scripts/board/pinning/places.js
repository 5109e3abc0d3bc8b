// What on a page can be pinned, under what name, and at which address.
import { cut, HEADING, WIDGETS, wordsOf } from "../../reference/cutting.js";
import { parts } from "../../core/dom.js";
import { findRoll, nameOf, ROLL } from "../rolls.js";
import { ROOT } from "../../core/settings.js";

/**
 * @typedef {object} Place
 * @property {HTMLElement} host what its pin goes in or before
 * @property {string} address
 * @property {string} name
 * @property {string} [roll]
 */

const BLOCKS = ":is(li, p, dt, details, blockquote, .admonition, .rp-stat-block)[id], " +
  "tr[id]:not([data-check]), " +
  ":is(p, li) > :is(strong, b, em)[id]";
const TABLES =
  ".rp-random:is([id], [data-rp-source]), table[id]:not(.rp-random *, .rp-stat, .rp-stat *)";
/** What an embed or an excerpt puts before the ids that it copies. */
const COPIED = /^(rp-copy-\d+-)?(embed-\d+-)*/;
const LONGEST_NAME = 60;
/** With no more characters than this beside its one table, a section is that table. */
const FEW_WORDS = 400;

/**
 * As a pin keeps it: from the site's root, and never empty, which would mean a note.
 * @param {string} address
 */
export function fromRoot(address) {
  const { pathname, hash } = new URL(address, location.href);
  const path = pathname.slice(ROOT.pathname.length).replace(/(^|\/)index\.html$/, "$1");
  return path + hash || "./";
}

/**
 * The page, embed or excerpt that something is in, and where that came from.
 * @param {Element} element
 */
function homeOf(element) {
  const home =
    /** @type {HTMLElement} */ (element.closest("[data-rp-source], rp-excerpt, article"));
  const { rpSource, address } = home.dataset;
  const base = home.closest("rp-excerpt")?.getAttribute("data-address") ?? location.href;
  return { home, source: new URL(rpSource ?? address ?? location.pathname, base) };
}

/** @param {Element} element */
function addressOf(element) {
  const { home, source } = homeOf(element);
  const isTitle = element.matches("h1") && home.querySelector(HEADING) === element;
  if (element === home || (isTitle && !source.hash)) return source.href;
  source.hash = home.matches("article") ? element.id : element.id.replace(COPIED, "");
  return source.href;
}

/** @param {string} words */
function shortened(words) {
  const name = words.replace(/\s+/g, " ");
  return name.length > LONGEST_NAME ? `${name.slice(0, LONGEST_NAME).replace(/ \S*$/, "")}…` : name;
}

/**
 * The smallest part of the book that has an address and holds this roll, and its name there.
 * @param {HTMLElement} roll
 * @returns {{address: string, roll: string} | null} null if the board would not find it again
 */
export function placeOfRoll(roll) {
  const { home, source } = homeOf(roll);
  const block = roll.closest(`:is(tr, li, p, .rp-stat-block, .admonition)[id]:not(.footnote *)`);
  const headings = parts(home, `:is(${HEADING})[id]`).filter((one) =>
    one.compareDocumentPosition(roll) & Node.DOCUMENT_POSITION_FOLLOWING &&
    one.parentElement?.contains(roll)
  );
  const scope = block && home.contains(block) ? block : headings.at(-1);
  const blocks = scope ? cut(home, scope.id)?.blocks ?? [] : [home];
  const fellows = blocks.flatMap((one) => one.matches(ROLL) ? [one] : parts(one, ROLL))
    .filter((one) => !one.closest(WIDGETS));
  const name = nameOf(roll, /** @type {HTMLElement[]} */ (fellows));
  if (!findRoll(/** @type {HTMLElement[]} */ (fellows), name)) return null;
  return { address: scope ? addressOf(scope) : source.href, roll: name };
}

/**
 * @param {HTMLElement} element
 * @param {string} section the name of the one that it is in
 * @returns {Place | null}
 */
function placeOf(element, section) {
  if (element.matches("rp-form")) {
    const place = placeOfRoll(element);
    const name = element.ariaLabel ?? element.firstChild?.textContent ?? "";
    return place && { ...place, host: element, name: name === section ? `${name} (roll)` : name };
  }
  const address = addressOf(element);
  if (element.matches(HEADING)) return { host: element, address, name: wordsOf(element) };
  if (element.matches(TABLES)) {
    const name = element.dataset.name ||
      wordsOf(element.querySelector("caption, .rp-random-name a")) || section;
    const host = element.closest(".rp-figure, .md-typeset__scrollwrap") ?? element;
    const told = name === section ? `${name} (table)` : name;
    return { host: /** @type {HTMLElement} */ (host), address, name: told };
  }
  if (element instanceof HTMLTableRowElement) {
    const host = [...element.cells].find(({ textContent }) => /\p{Letter}/u.test(textContent));
    return host ? { host, address, name: wordsOf(host) } : null;
  }
  const isLead = element.matches("strong, b, em");
  const lead = element.querySelector(
    `${HEADING}, .rp-stat-name, .admonition-title, summary, strong`,
  );
  const host = isLead ? /** @type {HTMLElement} */ (element.parentElement) : element;
  return { host, address, name: element.dataset.name || wordsOf(lead ?? element) };
}

/**
 * The heading of a section that is little more than this table, whose pin does for both.
 * @param {Element} table
 */
function headingFor(table) {
  const block = table.closest(".rp-figure, .md-typeset__scrollwrap") ?? table;
  const siblings = /** @type {HTMLElement[]} */ ([...block.parentElement?.children ?? []]);
  const heading = siblings.slice(0, siblings.findIndex((one) => one === block))
    .findLast((one) => one.matches(HEADING));
  if (!heading?.matches("[id], h1")) return null;
  let length = 0;
  for (const one of siblings.slice(siblings.indexOf(heading) + 1)) {
    if (one.matches(HEADING) && one.tagName <= heading.tagName) break;
    if (one === block || one.matches("script, [data-whose]")) continue;
    length += one.textContent.length;
    if (length > FEW_WORDS || one.matches(`${HEADING}, table, :has(table)`)) return null;
  }
  return heading;
}

/**
 * What the pin beside a random table pins, for the result of its own button.
 * @param {Element} roll
 */
export function placeOfTable(roll) {
  const table = /** @type {HTMLElement | null} */ (roll.closest(".rp-table-bar")?.closest(TABLES));
  const place = table && placeOf(headingFor(table) ?? table, "");
  return place && { address: place.address, name: shortened(place.name) };
}

/**
 * @param {HTMLElement} article
 * @returns {Place[]} in reading order
 */
export function placesIn(article) {
  const all = `:is(${HEADING})[id], h1, ${BLOCKS}, ${TABLES}, rp-form`;
  const hosts = new Set();
  let section = "";
  return parts(article, all).flatMap((element) => {
    if (element.closest(`${WIDGETS}, .footnote`)) return [];
    if (element.matches(TABLES) && headingFor(element)) return [];
    const place = placeOf(element, section);
    if (!place?.name || hosts.has(place.host)) return [];
    hosts.add(place.host);
    if (element.matches(HEADING)) section = place.name;
    return [{ ...place, name: shortened(place.name) }];
  });
}
