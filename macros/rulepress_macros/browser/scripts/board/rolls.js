// How a pin names one roll at its address, and finds it again in a book that has been corrected.
// A roll that the rules define goes by its request. Dice that an author typed go by the words
// around them, never by their position, which would make a pin slide on to a neighbour.
import { cut, HEADING } from "../reference/cutting.js";
import { parts } from "../core/dom.js";

export const ROLL = "[data-roll], [data-roll-table], rp-form";
const LINE = `${HEADING}, p, li, dt, dd, td, th, caption, summary, div, rp-excerpt, article`;
/** Text that differs between a page and its excerpt, or from one moment to the next. */
const PASSING = `${ROLL}, .headerlink, sup, .rp-chance, [data-live], [data-described], .rp-control`;
const FEW = 4; // words
const LONGEST = 120; // characters

/**
 * @typedef {object} Marks
 * @property {string} rolls what it asks for
 * @property {string} [before] the words that lead up to it, if it is not defined by the rules
 * @property {string} [after]
 */

/**
 * Without figures, since the 7 of "7 (2d6)" is corrected along with its dice.
 * @param {Element} line
 * @param {Element} roll
 */
function wordsAround(line, roll) {
  const sides = [""];
  /** @param {Node} node */
  const read = (node) => {
    if (node === roll) sides.push("");
    else if (node instanceof Text) sides[sides.length - 1] += node.data;
    else if (node.contains(roll) || !(/** @type {Element} */ (node).matches?.(PASSING))) {
      node.childNodes.forEach(read);
    }
  };
  read(line);
  sides[1] = sides[1].split(/[.!?]/)[0]; // the next sentence is another matter
  return sides.map((side) => [...side.toLowerCase().match(/\p{Letter}+/gu) ?? []]);
}

/**
 * The names of a cell's row and column.
 * @param {Element | null} cell
 */
function headersOf(cell) {
  if (!(cell instanceof HTMLTableCellElement)) return [];
  const headers = [
    cell.parentElement?.children[0],
    cell.closest("table")?.rows[0].cells[cell.cellIndex],
  ];
  return headers.map((one) =>
    one?.querySelector(ROLL) ? "" : one?.firstChild?.textContent?.trim().slice(0, LONGEST) ?? ""
  );
}

/**
 * @param {HTMLElement} roll
 * @returns {Marks}
 */
function marksOf(roll) {
  const { rollTable, column = "", request, roll: asked = request } = roll.dataset;
  if (rollTable) return { rolls: `table ${rollTable} ${column}` };
  const { action, dice, check, level, mechanic, class: whose } = JSON.parse(asked ?? "{}");
  if (request || (whose && !dice)) {
    return { rolls: [action, whose, mechanic, check, level].join(" ") };
  }
  const [before, after] = wordsAround(roll.closest(LINE) ?? roll, roll);
  before.splice(FEW, before.length - 2 * FEW);
  return {
    rolls: `${action} ${dice ?? roll.textContent}`.slice(0, LONGEST),
    before: [...headersOf(roll.closest("td, th")), before.join(" ").slice(-LONGEST)].join("|"),
    after: after.slice(0, FEW).join(" ").slice(0, LONGEST),
  };
}

/** The ways to know a roll again. Pins and links keep these names. */
const LIKENESSES = /** @type {const} */ ({
  unchanged: ["rolls", "before", "after"],
  other_dice: ["before", "after"],
  other_ending: ["rolls", "before"],
});
const CHANGES = /** @type {const} */ (["other_dice", "other_ending"]);

/**
 * @param {Marks} wanted
 * @param {Marks[]} all
 * @param {keyof LIKENESSES} way
 */
function alike(wanted, all, way) {
  return all.filter((one) => LIKENESSES[way].every((mark) => one[mark] === wanted[mark]));
}

/**
 * For a pin's `roll` field.
 * @param {HTMLElement} roll
 * @param {HTMLElement[]} fellows every roll at its address, itself included
 */
export function nameOf(roll, fellows) {
  const [marks, all] = [marksOf(roll), fellows.map(marksOf)];
  const hasWords = /[^|]/.test(`${marks.before ?? ""}${marks.after ?? ""}`);
  // A likeness that it shares with a neighbour today could not tell them apart tomorrow.
  const ways = hasWords ? CHANGES.filter((way) => alike(marks, all, way).length === 1) : [];
  return JSON.stringify({ ...marks, ways });
}

/**
 * @param {string} name which may have come from anybody's link
 * @returns {Marks & {ways: string[]}}
 */
function marksIn(name) {
  try {
    const { rolls, before, after, ways } = JSON.parse(name);
    return { rolls, before, after, ways: [...ways] };
  } catch {
    return { rolls: "", ways: [] };
  }
}

/**
 * @param {HTMLElement[]} rolls every roll at a pin's address
 * @param {string} name
 * @returns {HTMLElement | null} null if it has gone, or cannot be told from another
 */
export function findRoll(rolls, name) {
  const [wanted, all] = [marksIn(name), rolls.map(marksOf)];
  const [unchanged] = alike(wanted, all, "unchanged");
  const [changed] = CHANGES.filter((way) => wanted.ways.includes(way))
    .map((way) => alike(wanted, all, way)).find((found) => found.length === 1) ?? [];
  return rolls[all.indexOf(unchanged ?? changed)] ?? null;
}

/**
 * Whether a pin's `roll` stands for the roll that has this name today.
 * @param {string} pinned
 * @param {string} name
 */
export function isSameRoll(pinned, name) {
  if (!pinned || !name) return pinned === name;
  const [old, now] = [marksIn(pinned), marksIn(name)];
  const ways = CHANGES.filter((way) => old.ways.includes(way) && now.ways.includes(way));
  return [/** @type {const} */ ("unchanged"), ...ways].some((way) => alike(old, [now], way).length);
}

/**
 * Cuts an excerpt down to the sentence, row or form of one roll, which gains the class
 * rp-pinned-roll. Call it before the excerpt is shown.
 * @param {Element} body
 * @param {string} name a pin's `roll`
 * @returns {boolean} false, with the excerpt left whole, if the roll is no longer there
 */
export function keepOnlyRoll(body, name) {
  const roll = findRoll(parts(body, ROLL), name);
  if (!roll) return false;
  roll.classList.add("rp-pinned-roll");
  const place = roll.closest("rp-form, .rp-try, .rp-table-bar") ?? roll.closest("tr") ??
    roll.closest(LINE);
  if (!place || place === body) return true;
  place.id = "rp-pinned-place";
  const blocks = place.matches("tr, li") ? cut(body, place.id)?.blocks ?? [] : [place];
  const unseen = parts(body, "data, [data-whose]").filter((one) => !place.contains(one));
  body.replaceChildren(...blocks, ...unseen);
  body.querySelector("#rp-pinned-place")?.removeAttribute("id");
  return true;
}
