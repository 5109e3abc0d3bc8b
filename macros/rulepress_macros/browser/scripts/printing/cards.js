// Cards to cut out, on sheets that both A4 and US Letter can hold.
import { html } from "../core/dom.js";
import { copyOf } from "../reference/cutting.js";
import { measuring } from "./copy.js";
import { divide } from "./dividing.js";
import { bodyRows, runIn, separateRows, tooWide } from "./tables.js";

/** @import { Piece } from "./copy.js" */

/** Sizes of type, close enough to look like one pack. The last is the least that can be read. */
const POINTS = [8.5, 8, 7.5, 7];
/** Over more cards than this, it is slow to try other sizes, and the last card matters little. */
const FEW_CARDS = 3;

/**
 * @param {string} title
 * @param {string} foot
 */
function drawCard(title, foot) {
  const text = html("div", { class: "rp-cut-text" });
  const card = html("section", { class: "rp-cut-card" }, html("h3", {}, title), text);
  if (foot) card.append(html("p", { class: "rp-cut-foot" }, foot));
  return { card, text };
}

/**
 * @param {number} across how many cards a sheet has each way
 * @param {HTMLElement[]} cards
 */
function drawSheet(across, ...cards) {
  const sheet = html("div", { class: "rp-cut-sheet rp-small-print" }, ...cards);
  sheet.style.setProperty("--rp-across", `${across}`);
  return sheet;
}

/**
 * Tries things on a card, which is there to be measured until `use` returns.
 * @template Result
 * @param {{card: HTMLElement, text: HTMLElement}} drawn
 * @param {number} across
 * @param {(fits: (body: HTMLElement) => boolean) => Result} use
 * @returns {Result}
 */
function trying({ card, text }, across, use) {
  return measuring(drawSheet(across, card), () =>
    use((body) => {
      text.replaceChildren(body);
      return body.offsetHeight <= text.clientHeight && !tooWide(body).length;
    }));
}

/**
 * One card if smaller type will do it, and otherwise as many as it takes.
 * @param {Piece} piece
 * @param {number} across
 */
export function cardsOf({ title, body: original }, across) {
  const body = copyOf(original);
  const single = drawCard(title, "");
  /** @param {number} points */
  const setIn = (points) => body.style.fontSize = `${points}pt`;
  const isOneCard = trying(single, across, (fits) => {
    setIn(Math.min(...POINTS));
    fits(body);
    const wide = tooWide(body);
    for (const table of body.querySelectorAll("table")) {
      const rows = bodyRows(table);
      const isTall = rows.some((row) => row.offsetHeight > single.text.clientHeight / 2);
      if (isTall || wide.includes(table)) runIn(table);
    }
    return fits(body) && POINTS.some((points) => setIn(points) && fits(body));
  });
  if (isOneCard) return [single.card];
  body.querySelectorAll("table").forEach(separateRows);
  /** @param {number} number @param {number} count */
  const numbered = (number, count) =>
    drawCard(
      `${title} (${number} of ${count})`,
      number < count ? "Continues on the next card." : "",
    );
  /** @type {HTMLElement[]} */
  const texts = trying(numbered(88, 99), across, (fits) => {
    const least = divide(copyOf(body), fits);
    // The largest type that takes no more cards, so that the last is not all but empty.
    for (const points of least.length > FEW_CARDS ? [] : POINTS.slice(0, -1)) {
      setIn(points);
      const larger = divide(copyOf(body), fits);
      if (larger.length <= least.length) return larger;
    }
    return least;
  });
  return texts.map((part, at) => {
    const { card, text } = numbered(at + 1, texts.length);
    text.append(part);
    return card;
  });
}

/**
 * @param {HTMLElement[]} cards
 * @param {number} across
 */
export function sheetsOf(cards, across) {
  const each = across ** 2;
  return Array.from(
    { length: Math.ceil(cards.length / each) },
    (_, at) => drawSheet(across, ...cards.slice(at * each, (at + 1) * each)),
  );
}
