// Draws the lab's charts from the values that Python returns, in the built charts' colours.
import { html, svg } from "../core/dom.js";

/**
 * @typedef {object} Bars
 * @property {string} title
 * @property {{name: string, slot: number, percent: number, text: string}[]} bars
 */

/**
 * @typedef {object} Lines
 * @property {string} title
 * @property {number[]} totals
 * @property {{name: string, slot: number, percents: number[]}[]} series
 */

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [300, 190, 40, 286, 8, 158];
const DASHES = ["", "7 3", "2 3", "9 3 2 3"];
const MOST_MARKERS = 45;

/**
 * Round numbers that span a range.
 * @param {number} low
 * @param {number} high
 * @param {number} most
 * @param {number} smallest
 */
function ticks(low, high, most, smallest) {
  const rough = Math.max((high - low) / most, smallest);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((times) => times * power >= rough) ?? 10);
  const [first, last] = [Math.floor(low / step), Math.ceil(high / step)];
  return Array.from(
    { length: last - first + 1 },
    (_, index) => Number(((first + index) * step).toPrecision(12)),
  );
}

/** @param {number} slot */
function stroke(slot) {
  return {
    class: `rp-series-${slot + 1}`,
    fill: "none",
    "stroke-width": 1.8,
    "stroke-dasharray": DASHES[slot],
  };
}

/** @param {Bars | Lines} chart */
export function drawChart(chart) {
  const content = "bars" in chart ? drawBars(chart) : drawLines(chart);
  return html("figure", { class: "rp-chart" }, html("figcaption", {}, chart.title), ...content);
}

/** @param {Bars} chart */
function drawBars({ bars }) {
  return bars.map(({ name, slot, percent, text }) => {
    const bar = svg("rect", { width: `${percent}%`, height: "100%" });
    return html(
      "div",
      { class: `rp-lab-bar rp-series-${slot + 1}` },
      html("span", {}, name),
      html("strong", {}, text),
      svg("svg", { "aria-hidden": "true" }, bar),
    );
  });
}

/** @param {Lines} chart */
function drawLines({ title, totals, series }) {
  const [low, high] = [totals[0] - 0.5, totals[totals.length - 1] + 0.5];
  const heights = ticks(0, Math.max(1e-6, ...series.flatMap(({ percents }) => percents)), 5, 0);
  /** @param {number} total */
  const x = (total) => LEFT + (RIGHT - LEFT) * (total - low) / (high - low);
  /** @param {number} percent */
  const y = (percent) => BOTTOM - (BOTTOM - TOP) * percent / heights[heights.length - 1];
  const across = ticks(low, high, Math.max(high, -low) > 9999 ? 4 : 8, 1).filter((tick) =>
    low <= tick && tick <= high
  );
  const axes = [
    ...heights.flatMap((tick) => [
      svg("path", { d: `M${LEFT} ${y(tick)}H${RIGHT}`, class: tick ? "rp-grid" : "rp-axis" }),
      svg("text", { x: LEFT - 5, y: y(tick) + 3.5, "text-anchor": "end" }, `${tick}%`),
    ]),
    ...across.map((tick) =>
      svg(
        "text",
        { x: x(tick), y: BOTTOM + 14, "text-anchor": "middle" },
        tick.toLocaleString("en").replace("-", "−"),
      )
    ),
    svg("text", { x: (LEFT + RIGHT) / 2, y: HEIGHT - 3, "text-anchor": "middle" }, "Total"),
  ];
  const lines = series.map(({ slot, percents }) => {
    const points = totals.map((total, row) => [x(total), y(percents[row])]).slice(
      percents.findIndex(Boolean),
      percents.findLastIndex(Boolean) + 1,
    );
    const markers = points.length > MOST_MARKERS
      ? []
      : points.map(([cx, cy]) => svg("circle", { cx, cy, r: 1.3, "stroke-dasharray": "none" }));
    return svg("g", stroke(slot), svg("polyline", { points: points.join(" ") }), ...markers);
  });
  const key = series.map(({ name, slot }) =>
    html(
      "span",
      {},
      svg(
        "svg",
        { viewBox: "0 0 22 4", "aria-hidden": "true" },
        svg("path", { d: "M0 2H22", ...stroke(slot) }),
      ),
      name,
    )
  );
  const picture = {
    viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
    role: "img",
    "aria-label": `${title}. The table that follows has the figures.`,
  };
  return [svg("svg", picture, ...axes, ...lines), html("p", { class: "rp-key" }, ...key)];
}
