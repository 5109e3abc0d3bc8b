// What the build wrote into a list, as rows to filter and sort.
import { plain } from "../../core/letters.js";

/**
 * @typedef {object} Field
 * @property {string} label
 * @property {boolean} isFilter
 * @property {(number | null)[]} numbers by row, or none if the field is words
 * @property {Record<number, number>} highest by row, where its number is the start of a range
 * @property {string} unit what the numbers count, if the book says
 * @property {string[][]} values by row: what it can be ticked as
 * @property {string[]} order of those values, or none if it is the alphabet's
 *
 * @typedef {object} Row
 * @property {number} index in the book's order
 * @property {string} name
 * @property {string} key what an address calls it: its name, numbered if another has that too
 * @property {HTMLTableRowElement} element
 * @property {HTMLAnchorElement} link to the entry
 * @property {string[]} cells the name first
 * @property {string[]} plainNames
 * @property {string} words its name and all its fields, to match what is typed
 *
 * @typedef {object} Listing
 * @property {string} name
 * @property {string[]} headings
 * @property {Field[]} fields
 * @property {Row[]} rows
 */

/**
 * Two dots over a letter are left out, or else typed as an e: “bar” and “baer” both find “Bär”.
 * @param {string} text
 */
function spellings(text) {
  return [...new Set([text, text.normalize("NFD").replaceAll("\u0308", "e")].map(plain))];
}

/**
 * @param {HTMLElement} list
 * @returns {Listing}
 */
export function listingIn(list) {
  const { name, fields, words } = JSON.parse(list.dataset.fields ?? "");
  const [head, ...body] = /** @type {HTMLTableElement} */ (list.querySelector("table")).rows;
  const textsOf = (/** @type {HTMLTableRowElement} */ row) =>
    [...row.cells].map((cell) => cell.textContent);
  const uses = new Map();
  const rows = body.map((element, index) => {
    const cells = textsOf(element);
    const [name] = cells;
    uses.set(name, (uses.get(name) ?? 0) + 1);
    return {
      index,
      name,
      key: uses.get(name) > 1 ? `${name}~${uses.get(name)}` : name,
      element,
      link: /** @type {HTMLAnchorElement} */ (element.querySelector("a")),
      cells,
      plainNames: spellings(name),
      words: spellings(`${cells.join(" ")} ${words[index]}`).join(" "),
    };
  });
  return { name, headings: textsOf(head), fields, rows };
}
