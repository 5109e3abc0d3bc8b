// How a pin or a fighter knows its place again in a book that has changed. An id is not enough:
// repeated headings are numbered by position, so a new one takes the id of its neighbour.
import { nameIn } from "../core/addresses.js";
import { HEADING, WIDGETS } from "../reference/cutting.js";
import { parts } from "../core/dom.js";
import { pageAt } from "../reference/fetched-pages.js";

/**
 * @typedef {object} Bearings
 * @property {string} what its id without a number, or a table's first row
 * @property {string} under the headings that it stands under
 * @property {string} [opening] its first words, which tell it from its twins
 * @property {boolean} [isDistinct] whether no twin had that opening
 * @property {number} [twins] how many, with itself, have the same `what` and `under`
 */

/** Their ids are made from their sections', by table_anchors.py. */
const UNNAMED_TABLE = "table[id^=table-]";
const BORROWED = `:is(${WIDGETS}, rp-excerpt, [data-rp-source]) *`;
const LONGEST = 80; // characters of each mark
const PATIENCE = 1000; // milliseconds for which a tap waits for another page

/**
 * Repeated headings are numbered "_1", and entries and random tables "-2".
 * @param {Element} place
 */
function stemOf(place) {
  return place.id.replace(place.matches(HEADING) ? /_\d+$/ : /(_\d+|-\d+)+$/, "").slice(0, LONGEST);
}

/** Without figures, which are often corrected. @param {Element | null | undefined} element */
const lettersOf = (element) => element?.textContent.replace(/\P{Letter}/gu, "").slice(0, LONGEST);

/** @param {Element} place */
function openingOf(place) {
  if (place instanceof HTMLTableElement) return lettersOf(place.rows[1]);
  if (!place.matches(HEADING)) return lettersOf(place.querySelector("tbody") ?? place);
  let next = place.nextElementSibling;
  while (next && !lettersOf(next)) next = next.nextElementSibling;
  return lettersOf(next?.querySelector("tbody") ?? next); // without the controls of a live table
}

/**
 * Every place of a page, by its id.
 * @param {Element} article
 */
export function survey(article) {
  /** @type {Map<string, Bearings & {place: Element}>} */
  const places = new Map();
  /** @type {Element[]} */
  let above = [];
  const title = article.querySelector("h1");
  for (const place of parts(article, `[id]:not(${BORROWED})`)) {
    const isHeading = place.matches(HEADING);
    if (isHeading) above = above.filter(({ tagName }) => tagName < place.tagName);
    const what = place.matches(UNNAMED_TABLE)
      ? `table ${lettersOf(place.querySelector("tr"))}`
      : stemOf(place);
    places.set(place.id, { place, what, under: above.map(stemOf).join(" ") });
    if (isHeading && place !== title) above.push(place);
  }
  return places;
}

/**
 * @param {ReturnType<typeof survey>} places
 * @param {Bearings} wanted
 */
function twinsOf(places, { what, under }) {
  return [...places.values()].filter((one) => one.what === what && one.under === under);
}

/**
 * For the `bearings` field. A whole page needs none.
 * @param {Element} article
 * @param {URL} address
 */
export function bearingsIn(article, address) {
  const places = survey(article);
  const found = places.get(nameIn(address));
  if (!found) return "";
  const { place, what, under } = found;
  const [twins, opening] = [twinsOf(places, found), openingOf(place)];
  const isDistinct = twins.every((one) => one.place === place || openingOf(one.place) !== opening);
  return JSON.stringify({ what, under, opening, isDistinct, twins: twins.length });
}

/**
 * Those of a place on any page, or none if the reader would have to wait for it.
 * @param {URL} address
 * @returns {Promise<string>}
 */
export function bearingsAt(address) {
  if (!address.hash) return Promise.resolve("");
  return new Promise((resolve) => {
    const giveUp = () => resolve("");
    pageAt(address).then(({ article }) => resolve(bearingsIn(article, address)), giveUp);
    setTimeout(giveUp, PATIENCE);
    addEventListener("pagehide", giveUp, { once: true });
  });
}

/**
 * @param {string} bearings which may have come from anybody's link
 * @returns {Bearings}
 */
function read(bearings) {
  try {
    return Object(JSON.parse(bearings));
  } catch {
    return { what: "", under: "" };
  }
}

/**
 * Where the place that had this address is today.
 * @param {ReturnType<typeof survey>} places
 * @param {URL} address
 * @param {string} bearings
 * @returns {{address: URL, isDoubtful: boolean}} in doubt, the address as it was
 */
export function findIn(places, address, bearings) {
  if (!bearings) return { address, isDoubtful: false };
  const wanted = read(bearings);
  const twins = twinsOf(places, wanted).map(({ place }) => place);
  const isAsMany = twins.length === wanted.twins;
  const alike = twins.filter((one) =>
    (isAsMany && twins.length === 1) || openingOf(one) === wanted.opening
  );
  const unmoved = isAsMany ? alike.find(({ id }) => id === nameIn(address)) : null;
  if (unmoved || alike.length !== 1 || !wanted.isDistinct) return { address, isDoubtful: !unmoved };
  return { address: new URL(`#${encodeURIComponent(alike[0].id)}`, address), isDoubtful: false };
}

/** @type {WeakMap<Element, ReturnType<typeof survey>>} a fetched page never changes */
const surveyed = new WeakMap();

/**
 * Fails as `pageAt` does.
 * @param {URL} address
 * @param {string} bearings
 */
export async function findAgain(address, bearings) {
  if (!bearings) return { address, isDoubtful: false };
  const { article } = await pageAt(address);
  const places = surveyed.get(article) ?? survey(article);
  surveyed.set(article, places);
  return findIn(places, address, bearings);
}
