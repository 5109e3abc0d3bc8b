// The situational modifier and roll options, which hold for every roll until changed.
import { closest, html, onAction, part, parts, setText } from "./dom.js";
import { TRAY } from "./notices.js";
import { listen, send } from "./signals.js";
import { thisTab } from "./storage.js";

const input = part(TRAY, "[name=situation]");
const limit = Number(input.max);

/** @type {{modifier: number, [option: string]: number | boolean}} */
export const options = Object.assign({ modifier: 0 }, thisTab.read("options"));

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

function changed() {
  thisTab.write("options", options);
  show();
  send("options");
}

/** @param {number} value */
function setModifier(value) {
  options.modifier = Math.max(-limit, Math.min(limit, Math.trunc(value) || 0));
  changed();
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
  if (!box) return;
  options[box.dataset.option ?? ""] = box.checked;
  changed();
});
listen("page", show);
