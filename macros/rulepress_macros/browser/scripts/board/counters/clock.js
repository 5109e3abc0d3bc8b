// A clock as a circle of segments, filled clockwise from the top.
import { svg } from "../../core/dom.js";

/**
 * @param {number} count
 * @param {number} segments
 */
export function drawClock(count, segments) {
  /** @param {number} at */
  const rim = (at) => {
    const angle = 2 * Math.PI * at / segments;
    return `${(20 * Math.sin(angle)).toFixed(2)} ${(-20 * Math.cos(angle)).toFixed(2)}`;
  };
  const wedges = Array.from({ length: segments }, (_, at) =>
    svg("path", {
      d: `M0 0L${rim(at)}A20 20 0 0 1 ${rim(at + 1)}Z`,
      class: at < count && "rp-filled",
    }));
  const label = `${count} of ${segments}`;
  const picture = { class: "rp-clock", viewBox: "-22 -22 44 44", role: "img", "aria-label": label };
  return svg("svg", picture, ...wedges, svg("circle", { r: 20 }));
}
