// Divides a text that is too long for its card, between words or between a table's rows.
import { copyOf, HEADING } from "../reference/cutting.js";

/** @typedef {[Node, number]} Place */

const UNDIVIDED = "tr, svg, img, br, hr, .rp-stat-score, .rp-boxes, .rp-tally";
/** What follows these must start on their card. */
const LEADING = `${HEADING}, thead, caption, figcaption, dt, .rp-section, .rp-stat-heading, ` +
  ".admonition-title";
/** A language may have no spaces, and a word may be longer than a card. */
const WORD = /\S{1,40}/gu;
/** More than any card holds. */
const MOST_PLACES = 2000;

/**
 * Before a node, and outside whatever begins with it.
 * @param {Node} node
 * @param {Node} body
 * @returns {Place}
 */
function before(node, body) {
  const parent = /** @type {Node} */ (node.parentNode);
  const siblings = /** @type {Node[]} */ ([...parent.childNodes]);
  const at = siblings.indexOf(node);
  const isFirst = siblings.slice(0, at).every((one) => one instanceof Text && !one.data.trim());
  return isFirst && parent !== body ? before(parent, body) : [parent, at];
}

/**
 * Where the next card may begin, in order.
 * @param {HTMLElement} body
 */
function placesIn(body) {
  /** @type {Place[]} */
  const places = [];
  let isHeld = true;
  /** @param {Node} node @param {number} at */
  const offer = (node, at) => {
    if (!isHeld) places.push(at ? [node, at] : before(node, body));
    isHeld = false;
  };
  /** @param {Node} node */
  const walk = (node) => {
    if (places.length > MOST_PLACES) return;
    if (node instanceof Text) {
      for (const { index } of node.data.matchAll(WORD)) {
        // A comma after bold words stays with them.
        if (index || !/^[.,:;)]/.test(node.data)) offer(node, index);
      }
    } else if (node instanceof Element && node.matches(`${UNDIVIDED}, ${LEADING}`)) {
      offer(node, 0);
      isHeld = node.matches(LEADING);
    } else node.childNodes.forEach(walk);
  };
  walk(body);
  return places;
}

/**
 * The rest of a table has its header again, and the rest of a list keeps its numbers.
 * @param {HTMLElement} body
 * @param {Place} place
 */
function restOf(body, [node, at]) {
  const range = new Range();
  range.selectNodeContents(body);
  range.setStart(node, at);
  const rest = copyOf(body, false);
  rest.append(range.cloneContents());
  const divided = [];
  for (let one = node; one !== body; one = /** @type {Node} */ (one.parentNode)) {
    divided.unshift(one);
  }
  let copy = /** @type {Node | null} */ (rest);
  for (const original of divided) {
    const twin = copy = copy?.firstChild ?? null;
    if (twin instanceof HTMLLIElement) twin.classList.add("rp-resumed");
    if (twin instanceof HTMLOListElement && original instanceof HTMLOListElement) {
      twin.start = original.start + original.children.length - twin.children.length;
    }
  }
  const head = divided.find((one) => one instanceof HTMLTableElement)?.tHead;
  const table = rest.querySelector("table");
  if (head && table) table.tHead = copyOf(head);
  return rest;
}

/**
 * @param {HTMLElement} body
 * @param {(part: HTMLElement) => boolean} fits
 * @returns {HTMLElement[]} the parts, each as long as will fit
 */
export function divide(body, fits) {
  const done = [];
  let rest = body;
  while (!fits(rest)) {
    const places = placesIn(rest);
    if (!places.length) break;
    /** @param {number} index */
    const upTo = (index) => {
      const range = new Range();
      range.setStart(rest, 0);
      range.setEnd(...places[index]);
      const part = copyOf(rest, false);
      part.append(range.cloneContents());
      return part;
    };
    let [low, high] = [0, places.length - 1];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if (fits(upTo(middle))) low = middle;
      else high = middle - 1;
    }
    done.push(upTo(low));
    rest = restOf(rest, places[low]);
  }
  return [...done, rest];
}
