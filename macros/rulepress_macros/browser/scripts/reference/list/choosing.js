// Which rows a query asks for, and in what order.
import { plain } from "../../core/letters.js";
import { numberIn } from "./numbers.js";

/** @import { Filter, Query } from "./query.js" */
/** @import { Listing, Row } from "./rows.js" */

const language = document.documentElement.lang.slice(0, 2) || undefined;
export const alphabetically = new Intl.Collator(language, { numeric: true }).compare;

/**
 * @param {Filter} filter
 * @returns {(row: Row) => boolean}
 */
function testOf({ field, range, ticked, needsEveryTick }) {
  const [least, most] = range.map(numberIn);
  const hasRange = !isNaN(least) || !isNaN(most);
  const ticks = [...ticked];
  if (!hasRange && !ticks.length) return () => true;
  return ({ index }) => {
    const number = field.numbers[index];
    const isOutside = number === null || (field.highest[index] ?? number) < least || number > most;
    if (hasRange && !isOutside) return true;
    const has = (/** @type {string} */ value) => field.values[index].includes(value);
    return ticks.length > 0 && (needsEveryTick ? ticks.every(has) : ticks.some(has));
  };
}

/**
 * Whether a range is asked of a row that has no number to hold against it.
 * @param {Filter} filter
 * @param {Row} row
 */
function cannotJudge({ field, range }, { index }) {
  return field.numbers[index] === null && range.some((typed) => !isNaN(numberIn(typed)));
}

/**
 * Figures that cannot be compared, such as “5 cp” and “2 gp”, go with others of their unit.
 * @param {string} one
 * @param {string} other
 */
function byUnit(one, other) {
  const unitOf = (/** @type {string} */ text) => /^[\d.,/ ]+(\p{L}+)(?!\d)/u.exec(text)?.[1] ?? "";
  return alphabetically(unitOf(one), unitOf(other)) || alphabetically(one, other);
}

/**
 * Numbers, then words, then blanks, whichever way the column runs.
 * @param {Listing} listing
 * @param {string} sort
 * @returns {Row[]}
 */
export function sorted({ headings, fields, rows }, sort) {
  const column = headings.indexOf(sort.replace(/^-/, ""));
  if (column < 0) return rows;
  const way = sort.startsWith("-") ? -1 : 1;
  const numbers = column ? fields[column - 1].numbers : [];
  const kindOf = (/** @type {Row} */ row) =>
    typeof numbers[row.index] === "number" ? 0 : row.cells[column] ? 1 : 2;
  return rows.toSorted((one, other) =>
    kindOf(one) - kindOf(other) ||
    way * (kindOf(one)
        ? (column ? byUnit : alphabetically)(one.cells[column], other.cells[column])
        : Number(numbers[one.index]) - Number(numbers[other.index]))
  );
}

/**
 * @param {Row[]} rows
 * @param {Query} query
 * @returns {{shown: Row[], counts: Map<string, number>[], unjudged: number}} `counts` has, for
 * each filter, how many rows have each of its values, among those that the rest of the query lets
 * through. `unjudged` rows are left out only for want of a number.
 */
export function chosen(rows, { find, sort, filters }) {
  const words = plain(find).split(/\s+/).filter(Boolean);
  const tests = filters.map(testOf);
  const counts = filters.map(() => new Map());
  /** @type {Row[]} */
  const shown = [];
  let unjudged = 0;
  for (const row of rows) {
    if (!words.every((word) => row.words.includes(word))) continue;
    const failed = filters.filter((_, at) => !tests[at](row));
    if (!failed.length) shown.push(row);
    else if (failed.every((filter) => cannotJudge(filter, row))) unjudged++;
    filters.forEach((filter, at) => {
      if (failed.some((other) => other !== filter || filter.needsEveryTick)) return;
      for (const value of filter.field.values[row.index]) {
        counts[at].set(value, (counts[at].get(value) ?? 0) + 1);
      }
    });
  }
  return { shown: sort || !words.length ? shown : namesFirst(shown, words), counts, unjudged };
}

/**
 * The very name, then names that have the words, then entries that have them elsewhere.
 * @param {Row[]} rows
 * @param {string[]} words
 */
function namesFirst(rows, words) {
  const phrase = words.join(" ");
  /** @type {Row[][]} */
  const [exact, named, others] = [[], [], []];
  for (const row of rows) {
    const isNamed = words.every((word) => row.plainNames.some((name) => name.includes(word)));
    (row.plainNames.includes(phrase) ? exact : isNamed ? named : others).push(row);
  }
  return [...exact, ...named, ...others];
}
