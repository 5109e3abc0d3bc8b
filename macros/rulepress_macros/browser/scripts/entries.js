// One entry of the log, as it is drawn.
import { html } from "./dom.js";
import { drawDie } from "./faces.js";

/**
 * @typedef {object} Entry
 * @property {string} title
 * @property {string} text the whole entry in one line, for copying
 * @property {import("./faces.js").Die[]} [dice]
 * @property {string} [more] says how many dice are not drawn
 * @property {string} [working]
 * @property {string} [verdict]
 * @property {boolean | null} [success]
 * @property {string} [chance]
 * @property {string} [chance_of] the chance's label, such as "Chance of going unseen"
 * @property {string} [note] a sentence to end on
 * @property {Entry[]} [steps] rolls that this one led to
 * @property {string | number} [id] by which it can be marked as undone
 * @property {boolean} [quiet] logged without being shown, so that the tray keeps its size
 */

/**
 * @param {Entry} entry
 * @returns {HTMLElement[]}
 */
export function drawEntry(entry) {
  const { title, working, verdict, success, chance, note } = entry;
  const outcome = [
    ...(entry.dice ?? []).map(drawDie),
    entry.more ?? "",
    verdict ? html("strong", { "data-success": success?.toString() }, verdict, " ") : "",
  ];
  const details = [
    working ? `${working}. ` : "",
    chance ? `${entry.chance_of || "Chance"}: ${chance}. ` : "",
    note ? `${note} ` : "",
  ];
  return [
    html("p", { class: "rp-title" }, title, " "),
    ...outcome.some(Boolean) ? [html("p", { class: "rp-outcome" }, ...outcome)] : [],
    ...details.some(Boolean) ? [html("p", {}, details.join(""))] : [],
    ...(entry.steps ?? []).map((step) => html("div", { class: "rp-step" }, ...drawEntry(step))),
  ];
}
