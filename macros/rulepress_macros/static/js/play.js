// The play view: every roll as one button, with the prose out of the way.
import { html, part } from "./dom.js";
import { load } from "./runtime.js";
import { thisTab } from "./storage.js";

/** @typedef {import("./panel.js").Panel} Panel */

/** @param {Panel} panel */
export function rememberPlayView(panel) {
  const playing = thisTab.read("playing") === panel.seat.classKey;
  panel.classList.toggle("rp-playing", playing);
  const article = panel.closest("article");
  for (const block of article?.children ?? []) {
    block.classList.toggle("rp-aside", playing && !block.contains(panel) && block.tagName !== "H1");
  }
  part(panel, "[data-action=play]").ariaPressed = `${playing}`;
}

/** @param {Panel} panel */
export function togglePlayView(panel) {
  thisTab.write("playing", panel.classList.contains("rp-playing") ? null : panel.seat.classKey);
  rememberPlayView(panel);
  drawPlayView(panel);
  panel.scrollIntoView();
  if (!panel.view) load();
}

/** @param {Panel} panel */
export function drawPlayView(panel) {
  const area = part(panel, ".rp-play");
  const checks = panel.classList.contains("rp-playing") ? panel.view?.checks ?? [] : [];
  const shown = checks.map((/** @type {{key: string}} */ { key }) => key).join();
  // Figures are updated in place (figures.js), so that a focused button is never replaced.
  if (area.dataset.shown === shown) return;
  area.dataset.shown = shown;
  area.replaceChildren();
  let lastGroup = "";
  for (const { key, group, name, needs, chance } of checks) {
    if (group !== lastGroup) area.append(html("p", {}, lastGroup = group));
    const request = { action: "roll_check", class: panel.seat.classKey, check: key };
    area.append(html(
      "button",
      {
        type: "button",
        "data-roll": JSON.stringify(request),
        "data-class": request.class,
        "data-check": key,
      },
      html("span", { class: "rp-unseen" }, "Roll: "),
      html("span", {}, name, " "),
      html("strong", { "data-live": "needs" }, needs),
      " ",
      html("span", { "data-live": "chance" }, chance),
    ));
  }
}
