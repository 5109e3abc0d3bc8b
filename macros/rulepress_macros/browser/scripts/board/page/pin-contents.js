// Fetches what pins refer to from the book as it is today, or says why that cannot be shown.
import { findAgain } from "../bearings.js";
import { HEADING, wordsOf } from "../../reference/cutting.js";
import { html, part, parts } from "../../core/dom.js";
import { excerptAt } from "../../reference/excerpts.js";
import { BookChanged, NoSuchPage } from "../../reference/fetched-pages.js";
import { keepOnlyRoll } from "../rolls.js";

/**
 * @typedef {import("./pin-row.js").PinRow} PinRow
 * @typedef {{shown: Element, title?: string, address?: URL, isUnfetched?: boolean, isGone?: boolean}} Contents
 */

const GONE = "This is no longer in the book: it may have been renamed, moved or taken out. " +
  "The pin stays until you remove it.";
const REBUILT = "The book has been updated since this page was opened. Reload to see this pin.";
const UNREACHED = "This could not be fetched. You may be offline; the pin is safe.";

/**
 * @param {string} text
 * @param {[label: string, action: string]} [remedy]
 */
function excuse(text, remedy) {
  const row = html("div", { class: "rp-row rp-pin-missing" }, html("p", {}, text));
  if (!remedy) return row;
  const [label, action] = remedy;
  row.append(html("button", { type: "button", class: "rp-button", "data-action": action }, label));
  return row;
}

/**
 * A page may follow its title with a heading that says the same.
 * @param {HTMLElement} body
 * @param {string} title
 */
function hideSecondTitle(body, title) {
  const next = part(body, `.rp-excerpt-title + :is(${HEADING})`);
  if (wordsOf(next) === title) next.classList.add("rp-excerpt-title");
}

/**
 * @param {PinRow} row
 * @returns {Promise<Contents>}
 */
async function contentsOf({ address: pinned, pin }) {
  if (!pinned) return { shown: excuse(GONE), isGone: true };
  try {
    const { address, isDoubtful } = await findAgain(pinned, pin.bearings);
    const excerpt = await excerptAt(address, { isWhole: true });
    if (!excerpt) return { shown: excuse(GONE), isGone: true };
    const { body, title } = excerpt;
    for (const heading of parts(body, HEADING)) heading.ariaLevel = "3"; // beneath the pin's own
    if (pin.roll && !keepOnlyRoll(body, pin.roll)) return { shown: excuse(GONE) };
    hideSecondTitle(body, title);
    if (!isDoubtful) return { shown: body, address, title: pin.roll ? "" : title };
    const doubt = `This was pinned as “${pin.title}”, but the book has changed around it, ` +
      "so what follows may be another. Check it in the book, and pin it afresh.";
    return { shown: html("div", {}, excuse(doubt), body) };
  } catch (error) {
    if (error instanceof NoSuchPage) return { shown: excuse(GONE), isGone: true };
    if (error instanceof BookChanged) return { shown: excuse(REBUILT, ["Reload", "reload"]) };
    return { shown: excuse(UNREACHED, ["Try again", "retry"]), isUnfetched: true };
  }
}

/**
 * A page's pins are asked for together, so that it is fetched and parsed once however few pages
 * are kept, and are shown together, so that the board is laid out once for them.
 * @param {PinRow[]} rows
 */
export function fill(rows) {
  for (const path of new Set(rows.map(({ address }) => address?.pathname))) {
    const fellows = rows.filter(({ address }) => address?.pathname === path);
    Promise.all(fellows.map(contentsOf)).then((all) =>
      all.forEach((contents, at) => fellows[at].show(contents))
    );
  }
}
