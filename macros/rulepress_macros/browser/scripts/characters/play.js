// How much of the panel shows: a line, its form, or the play view, which has a button for each roll
// and puts the prose out of the way.
import { closest, html, part } from "../core/dom.js";
import { load } from "../core/runtime.js";
import { thisTab } from "../core/storage.js";
import { steadily } from "../core/taps.js";

/** @typedef {import("./panel.js").Panel} Panel */

const SHORT_CHANCE = "cannot succeed".length;

/**
 * @param {Panel} panel
 * @param {boolean} playing
 */
function setPlaying(panel, playing) {
  thisTab.write("playing", playing ? panel.seat.classKey : null);
  panel.classList.toggle("rp-playing", playing);
  for (const block of panel.closest("article")?.children ?? []) {
    const isProse = !block.matches("h1, .rp-card") && !block.contains(panel);
    block.classList.toggle("rp-aside", playing && isProse);
  }
  part(panel, "[data-action=play]").ariaPressed = `${playing}`;
  if (playing) setEditing(panel, false);
  drawPlayView(panel);
}

/**
 * @param {Panel} panel
 * @param {boolean} editing
 */
function setEditing(panel, editing) {
  panel.classList.toggle("rp-open", editing);
  part(panel, "[data-action=edit]").ariaExpanded = `${editing}`;
}

/** @param {Panel} panel */
export function toggleEditing(panel) {
  steadily(panel, () => {
    setPlaying(panel, false);
    setEditing(panel, !panel.classList.contains("rp-open"));
  });
}

/**
 * The view lasts from page to page, but gives way to a link to a section.
 * @param {Panel} panel
 * @param {AbortSignal} signal
 */
export function followPlayView(panel, signal) {
  setPlaying(panel, thisTab.read("playing") === panel.seat.classKey && !location.hash);
  document.addEventListener("click", (event) => {
    if (closest(event, "a[href*='#']")) setPlaying(panel, false);
  }, { capture: true, signal });
}

/** @param {Panel} panel */
export function togglePlayView(panel) {
  history.replaceState(history.state, "", location.pathname + location.search);
  setPlaying(panel, !panel.classList.contains("rp-playing"));
  panel.scrollIntoView();
  load();
}

/** @param {Panel} panel */
export function drawPlayView(panel) {
  const area = part(panel, ".rp-play");
  const checks = panel.classList.contains("rp-playing") ? panel.view?.checks ?? [] : [];
  /** @param {Record<string, string>} check */
  const isWordy = ({ chance }) => chance.length > SHORT_CHANCE;
  const shown = checks.map((/** @type {Record<string, string>} */ one) => one.key + isWordy(one))
    .join();
  // Figures are updated in place (figures.js), so that a focused button is never replaced.
  if (area.dataset.shown === shown) return;
  area.dataset.shown = shown;
  area.replaceChildren();
  let lastGroup = "";
  for (const { key, group, name, needs, dice, chance } of checks) {
    if (group !== lastGroup) area.append(html("p", {}, lastGroup = group));
    const request = { action: "roll_check", class: panel.seat.classKey, check: key };
    area.append(html(
      "button",
      {
        type: "button",
        class: isWordy({ chance }) && "rp-outcomes",
        "data-roll": JSON.stringify(request),
        "data-class": request.class,
        "data-check": key,
      },
      html("span", { class: "rp-unseen" }, "Roll: "),
      html("span", {}, name, " ", html("small", { "data-live": "dice" }, dice), " "),
      html("strong", { "data-live": "needs" }, needs),
      " ",
      html("span", { "data-live": "chance" }, chance),
    ));
  }
}
