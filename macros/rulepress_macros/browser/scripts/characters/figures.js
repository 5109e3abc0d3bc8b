// Keeps every figure on the page true for the character and options in play.
import { seatOnPage } from "./characters.js";
import { parts, setText } from "../core/dom.js";
import { resume } from "./operations.js";
import { altersFigures, options } from "../core/options.js";
import { askWhenReady, latestOnly } from "../core/runtime.js";
import { listen } from "../core/signals.js";

/** @typedef {import("../core/runtime.js").Message} Message */

/**
 * @param {HTMLElement} element
 * @param {Message} view
 * @param {boolean} seated
 */
function show(element, view, seated) {
  const { check, from, to, described, whose } = element.dataset;
  if (check) {
    const figures = view.checks?.find((/** @type {Message} */ one) => one.key === check);
    for (const cell of parts(element, "[data-live]")) {
      setText(cell, figures?.[cell.dataset.live ?? ""] ?? "–");
    }
    for (const button of parts(element, "[data-roll]")) button.disabled = !figures;
  } else if (from) {
    element.ariaCurrent = seated && Number(from) <= view.level && view.level <= Number(to)
      ? "true"
      : null;
  } else if (whose !== undefined) {
    setText(element, view.whose ?? view.error);
    const panels = parts(document, "rp-character").map(({ dataset }) => seatOnPage(dataset.class));
    element.classList.toggle("rp-apart", !panels.includes(seatOnPage(element.dataset.class)));
  } else if (described !== undefined) {
    if (view.described) setText(element, view.described);
  } else {
    element.dispatchEvent(new CustomEvent("view", { detail: view }));
  }
}

const refresh = latestOnly(async () => {
  const live = parts(document, "[data-check], [data-described], [data-whose], rp-character");
  for (const classKey of new Set(live.map(({ dataset }) => dataset.class ?? ""))) {
    const seat = seatOnPage(classKey);
    const view = await askWhenReady({ action: "view", class: classKey, ...seat?.context, options });
    for (const element of parts(document, `[data-class="${CSS.escape(classKey)}"]`)) {
      show(element, view, Boolean(seat));
    }
  }
  delete document.body.dataset.stale;
});

resume();
listen("character", refresh);
listen("excerpt", refresh);
listen("options", refresh);
listen("page", () => {
  // The built figures are the sample's. Until Python answers, they must not pass for the reader's.
  const own = parts(document, "rp-character, [data-whose]").some(({ dataset }) =>
    seatOnPage(dataset.class)?.character
  );
  if (own || altersFigures() || location.search.includes("level=")) {
    document.body.dataset.stale = "";
  }
  refresh();
});
