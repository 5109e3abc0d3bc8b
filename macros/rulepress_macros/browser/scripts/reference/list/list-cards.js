// The entries that a list shows, as cards to cut out.
import { pieceOf, pieceSaying } from "../../printing/copy.js";
import { excerptAt } from "../excerpts.js";
import { Preview } from "../../printing/preview.js";

/** @import { Piece } from "../../printing/copy.js" */
/** @import { Row } from "./rows.js" */

const MOST_ENTRIES = 400;
const AT_ONCE = 4;

/**
 * @param {Row[]} rows
 * @param {Preview} preview
 * @returns {Promise<Map<Row, Piece>>} those that could be had
 */
async function fetched(rows, preview) {
  const pieces = new Map();
  // Page by page, since few pages are kept.
  const waiting = rows.toSorted((a, b) => a.link.pathname.localeCompare(b.link.pathname));
  while (waiting.length && preview.isOpen) {
    preview.show(`Fetching the entries: ${rows.length - waiting.length} of ${rows.length}…`);
    await Promise.all(
      waiting.splice(0, AT_ONCE).map(async (row) => {
        const excerpt = await excerptAt(new URL(row.link.href), { isWhole: true }).catch(() =>
          null
        );
        if (excerpt) pieces.set(row, pieceOf(excerpt.body, row.name));
      }),
    );
  }
  return pieces;
}

/**
 * @param {string} name of the list
 * @param {Row[]} rows
 */
export async function previewCards(name, rows) {
  const preview = new Preview(`${name} as cards`);
  if (rows.length > MOST_ENTRIES) {
    preview.show("");
    return preview.warn(
      `At most ${MOST_ENTRIES} entries print as cards at once, and ${rows.length} are shown. ` +
        "Filter the list, and print it in parts.",
    );
  }
  const found = await fetched(rows, preview);
  if (!preview.isOpen) return;
  const pieces = rows.flatMap((row) => found.get(row) ?? []);
  const missing = rows.filter((row) => !found.has(row)).map((row) => row.name);
  if (missing.length) {
    const words = `These could not be fetched, and have no card: ${missing.join("; ")}.`;
    preview.warn(`${words} Go online, reload the page and try again.`);
    if (!pieces.length) return preview.show("");
    pieces.push(pieceSaying("Not printed", words));
  }
  const draw = () => preview.showCards(pieces, large.checked ? 2 : 3);
  const large = preview.offer("Large cards", { type: "checkbox" }, draw);
  await draw();
}
