// What a board prints. Its pins are copied from the page, where figures follow the character.
import { statisticsOf } from "../fight/attacks.js";
import { drawBoxes, drawHitPoints } from "./boxes.js";
import { drawClock } from "../counters/clock.js";
import { pieceOf, pieceSaying } from "../../printing/copy.js";
import { copyOf } from "../../reference/cutting.js";
import { html, part, parts } from "../../core/dom.js";

/** @import { Piece } from "../../printing/copy.js" */
/** @import { Board, Thing } from "../board-store.js" */

const TALLY = 20; // boxes for a free counter
const MOST_SEGMENTS = 8;

/** @param {unknown} figure */
const signed = (figure) => `${figure}`.replace("-", "−");

/** @param {string} note */
function drawNote(note) {
  return note.split("\n").filter((line) => line.trim())
    .map((line) => html("p", { class: "rp-printed-note" }, line));
}

/**
 * With boxes for each creature's printed hit points.
 * @param {HTMLElement} excerpt
 * @param {string} title
 */
function withBoxes(excerpt, title) {
  const copy = copyOf(excerpt);
  const creatures = parts(copy, "[data-fighter]")
    .map((place) => ({ place, ...JSON.parse(place.dataset.fighter ?? "") }));
  const [first, second] = creatures;
  // From the last, so that those who share a table follow it in their order.
  for (const { place, name, printed } of second ? creatures.toReversed() : []) {
    if (!printed) continue;
    const table = place.closest("table");
    const label = table ? html("b", {}, name) : "";
    (table ?? place).after(html("div", {}, label, ...drawHitPoints(printed)));
  }
  const piece = pieceOf(copy, title);
  if (first?.printed && !second) piece.body.prepend(...drawHitPoints(first.printed));
  return piece;
}

/**
 * @param {Element} pins the list of them on the page
 * @param {boolean} withNotes
 * @returns {Piece[]}
 */
export function pinPieces(pins, withNotes) {
  return parts(pins, ".rp-pinned").flatMap((pin) => {
    const contents = part(pin, ".rp-pin-contents");
    const isNote = !contents.firstChild && !contents.ariaBusy;
    const note = withNotes ? drawNote(part(pin, ".rp-pin-note textarea").value) : [];
    if (isNote) return note.length ? [{ title: "Note", body: html("div", {}, ...note) }] : [];
    const title = part(pin, ".rp-pin-head h2").textContent;
    const piece = contents.ariaBusy
      ? pieceSaying(title, "This had not yet been fetched when the board was printed.")
      : withBoxes(contents, title);
    piece.body.append(...note);
    return [piece];
  });
}

/**
 * @param {Thing} fighter
 * @param {boolean} withNotes
 */
function drawFighter(fighter, withNotes) {
  const { name, hit_points, maximum, initiative, has_turn, is_fallen, remark, note } = fighter;
  const hasPoints = typeof hit_points === "number";
  const facts = [
    hasPoints && (maximum ? `${signed(hit_points)} of ${maximum}` : signed(hit_points)),
    typeof initiative === "number" && `Initiative ${signed(initiative)}`,
    has_turn && "Has the turn",
    is_fallen && "Fallen",
    remark,
    withNotes && note,
  ].filter(Boolean);
  const line = html("p", {}, html("b", {}, `${name}`), ...facts.map((fact) => ` · ${fact}`));
  const boxes = hasPoints ? drawHitPoints(Number(maximum), hit_points) : [drawBoxes(TALLY)];
  return html("div", { class: "rp-tally" }, line, ...boxes);
}

/**
 * Once for each kind, since a creature may be in the fight without being pinned.
 * @param {Thing[]} fighters
 */
function drawStatistics(fighters) {
  const kinds = new Map(fighters.map((one) => [`${one.address} ${one.kind}`, one]));
  return [...kinds.values()].flatMap(({ id, kind, name }) => {
    const facts = statisticsOf(id).map((fact) => ` · ${fact}`);
    return facts.length ? [html("p", {}, html("b", {}, `${kind || name}`), ...facts)] : [];
  });
}

/**
 * @param {Board} board
 * @param {Thing[]} fighters as the fight shows them
 * @param {boolean} withNotes
 * @returns {Piece[]}
 */
export function fightPieces({ round }, fighters, withNotes) {
  const lines = fighters.map((one) => drawFighter(one, withNotes));
  const body = html("div", {}, ...lines, ...drawStatistics(fighters));
  return fighters.length
    ? [{ title: round ? `The fight, round ${round}` : "The fight", body }]
    : [];
}

/**
 * @param {Thing[]} counters
 * @returns {Piece[]}
 */
export function counterPieces(counters) {
  const lines = counters.map(({ name = "", count = 0, segments }) => {
    const isClock = segments > 0 && segments <= MOST_SEGMENTS;
    const figure = isClock ? `${count} of ${segments}` : signed(count);
    const words = html("p", {}, html("b", {}, `${name}`), ` · ${figure}`);
    const marks = isClock
      ? [drawClock(count, segments), words]
      : [words, drawBoxes(TALLY, count < TALLY ? count : 0)];
    return html("div", { class: "rp-tally" }, ...marks);
  });
  return lines.length ? [{ title: "Counters and clocks", body: html("div", {}, ...lines) }] : [];
}
