// A die as a picture: pips on a d6, a number on any other.
import { html, svg } from "../core/dom.js";

/** Places on a three-by-three grid, for each face. */
const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** @typedef {{sides: number | string, face: number, mark?: string}} Die */

/** @param {Die} die */
export function drawDie({ sides, face, mark }) {
  const number = `${face}`.replace("-", "−");
  const name = `d${sides} showing ${number}${mark ? `, ${mark}` : ""}`;
  const attributes = { class: "rp-face", "data-mark": mark, role: "img", "aria-label": name };
  if (sides !== 6 || !PIPS[face - 1]) return html("span", attributes, number);
  const pips = PIPS[face - 1].map((at) =>
    svg("circle", { cx: 2 + at % 3 * 2, cy: 2 + Math.floor(at / 3) * 2, r: 0.8 })
  );
  return html(
    "span",
    attributes,
    svg("svg", { viewBox: "0 0 8 8", "aria-hidden": "true" }, ...pips),
  );
}
