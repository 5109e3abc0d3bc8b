// The situational modifier and roll options, which hold in every tab until changed.
import { closest, html, onAction, part, parts, setText } from "./dom.js";
import { TRAY } from "./notices.js";
import { listen, send } from "./signals.js";
import { lasting, PREFIX, thisTab } from "./storage.js";

/** @typedef {{modifier: number, [option: string]: number | boolean}} Options */

const FORMAT = 1;
const input = part(TRAY, "[name=situation]");
const limit = Number(input.max);

/** @param {unknown} value */
function withinLimit(value) {
  return Math.max(-limit, Math.min(limit, Math.trunc(Number(value)) || 0));
}

/** @returns {Options} */
function stored() {
  const kept = /** @type {{version?: number, chosen?: Options} | null} */ (lasting.read("options"));
  // Before the options had a format, each tab kept its own.
  const chosen = Object(kept?.version === FORMAT ? kept.chosen : thisTab.read("options"));
  return { ...chosen, modifier: withinLimit(chosen.modifier) };
}

export const options = stored();

function show() {
  if (document.activeElement !== input) input.value = `${options.modifier}`;
  part(TRAY, "[data-action=reset]").hidden = !options.modifier;
  TRAY.classList.toggle("rp-modified", Boolean(options.modifier));
  for (const box of parts(document, "[data-option]")) {
    box.checked = Boolean(options[box.dataset.option ?? ""]);
  }
  const chosen = parts(TRAY, "[data-option]:checked").map((box) => box.parentElement?.textContent);
  setText(part(TRAY, ".rp-chosen"), chosen.join(" · "));
  // The tray is not printed, so paper has to be told what its figures include.
  const included = [
    ...options.modifier ? [`a modifier of ${options.modifier}`] : [],
    ...options.alternative_dice ? ["the alternative dice"] : [],
  ];
  document.querySelector(".rp-included")?.remove();
  if (included.length && document.querySelector("[data-live]")) {
    const text = `The numbers needed and chances on this page include ${included.join(" and ")}.`;
    document.querySelector("article h1")?.after(
      html("p", { class: "rp-included paper-only" }, text),
    );
  }
}

function adopt() {
  const now = stored();
  for (const name of Object.keys(options)) options[name] = false;
  Object.assign(options, now);
  show();
  send("options");
}

/**
 * @param {string} name
 * @param {number | boolean} value
 */
function choose(name, value) {
  lasting.write("options", { version: FORMAT, chosen: { ...stored(), [name]: value } });
  adopt();
}

/** @param {number} value */
function setModifier(value) {
  choose("modifier", withinLimit(value));
}

input.addEventListener("input", () => setModifier(Number(input.value)));
input.addEventListener("blur", () => input.value = `${options.modifier}`);
onAction(TRAY, {
  lower: () => setModifier(options.modifier - 1),
  raise: () => setModifier(options.modifier + 1),
  reset: () => {
    setModifier(0);
    part(TRAY, "[data-action=raise]").focus(); // this button is about to vanish
  },
});
document.addEventListener("change", (event) => {
  const box = closest(event, "[data-option]");
  if (box) choose(box.dataset.option ?? "", box.checked);
});
addEventListener("storage", ({ key }) => {
  if (key !== null && key !== `${PREFIX}options`) return;
  adopt();
  input.value = `${options.modifier}`;
  if (options.modifier) TRAY.hidden = false;
});
addEventListener("pageshow", ({ persisted }) => persisted && adopt());
listen("page", show);
