// Boxes to strike out with a pencil.
import { html } from "../../core/dom.js";

const GROUP = 5;
/** Beyond this, a box stands for several points. */
const MOST_BOXES = 100;

/**
 * @param {number} count
 * @param {number} struck
 */
export function drawBoxes(count, struck = 0) {
  const boxes = Array.from({ length: count }, (_, at) => html(at < struck ? "s" : "i"));
  const groups = [];
  while (boxes.length) groups.push(html("span", {}, ...boxes.splice(0, GROUP)));
  return html("div", { class: "rp-boxes" }, ...groups);
}

/**
 * A box that is worth several points is struck only once all of them are lost.
 * @param {number} maximum
 * @param {number} left
 * @returns {HTMLElement[]}
 */
export function drawHitPoints(maximum, left = maximum) {
  const most = Math.max(maximum, left);
  if (!Number.isSafeInteger(most) || most < 1) return [];
  let worth = 1;
  while (most > worth * MOST_BOXES) worth *= `${worth}`.startsWith("1") ? 5 : 2; // 1, 5, 10, 50…
  const count = Math.ceil(most / worth);
  const boxes = drawBoxes(count, left > 0 ? Math.floor((most - left) / worth) : count);
  if (worth === 1) return [boxes];
  const last = most % worth;
  const key = last
    ? `Each box is ${worth} hit points, and the last is ${last}.`
    : `Each box is ${worth} hit points.`;
  boxes.append(html("p", {}, key));
  return [boxes];
}
