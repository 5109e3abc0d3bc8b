// One entry of the log, as it is drawn.
import { parsed } from "../core/addresses.js";
import { fightButtons } from "./creatures.js";
import { html } from "../core/dom.js";
import { drawDie } from "./faces.js";
import { ROOT } from "../core/settings.js";

/**
 * @typedef {object} Piece some of a verdict's words
 * @property {string} text
 * @property {string | null} address where they lead, from the site's root
 * @property {number | null} how_many the 7 of "7 (2d6) goblins"
 * @property {string} [fighter] if they name a creature, its `data-fighter`
 */

/**
 * @typedef {object} Entry
 * @property {string} title
 * @property {string} text the whole entry in one line, for copying
 * @property {import("./faces.js").Die[]} [dice]
 * @property {string} [more] says how many dice are not drawn
 * @property {string} [working]
 * @property {string} [verdict]
 * @property {Piece[]} [pieces] the verdict again, if it has links
 * @property {boolean} [wordy] the verdict is an author's words, of any length
 * @property {boolean | null} [success]
 * @property {string} [chance]
 * @property {string} [chance_of] the chance's label, such as "Chance of this outcome"
 * @property {string} [note] a sentence to end on
 * @property {{text: string, request: object}[]} [buttons] rolls that may follow, such as damage
 * @property {Entry[]} [steps] rolls that this one led to
 * @property {string | number} [id] by which it can be marked as undone
 * @property {boolean} [quiet] logged without being shown, so that the tray keeps its size
 */

/** A wordy verdict of more characters than this is set as plain text. */
const SHORT = 60;

/** @param {Piece} piece */
function drawPiece({ text, address, how_many }) {
  const target = address === null ? null : parsed(address, ROOT);
  if (!target || !/^https?:$/.test(target.protocol)) return text;
  return html("a", { href: target.href, "data-count": how_many }, text);
}

/**
 * @param {Entry} entry
 * @returns {HTMLElement[]}
 */
export function drawEntry(entry) {
  const { title, working, verdict, success, chance, note, wordy } = entry;
  const lengthy = wordy && `${verdict}`.length > SHORT;
  const style = { class: lengthy && "rp-lengthy", "data-success": success?.toString() };
  const flow = wordy ? "rp-outcome rp-running" : "rp-outcome";
  const outcome = [
    ...(entry.dice ?? []).map(drawDie),
    entry.more ?? "",
    verdict ? html("strong", style, ...entry.pieces?.map(drawPiece) ?? [verdict], " ") : "",
  ];
  const details = [
    working ? `${working}. ` : "",
    chance ? `${entry.chance_of || "Chance"}: ${chance}. ` : "",
    note ? `${note} ` : "",
  ];
  const buttons = (entry.buttons ?? []).map(({ text, request }) =>
    html(
      "button",
      { type: "button", class: "rp-button", "data-roll": JSON.stringify(request) },
      text,
    )
  ).concat(fightButtons(entry.pieces));
  return [
    html("p", { class: "rp-title" }, title, " "),
    ...outcome.some(Boolean) ? [html("p", { class: flow }, ...outcome)] : [],
    ...details.some(Boolean) ? [html("p", {}, details.join(""))] : [],
    ...buttons.length ? [html("div", { class: "rp-row" }, ...buttons)] : [],
    ...(entry.steps ?? []).map((step) => html("div", { class: "rp-step" }, ...drawEntry(step))),
  ];
}
