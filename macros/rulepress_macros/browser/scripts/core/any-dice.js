// The tray's field, which rolls what is typed and offers the last few again.
import { button, closest, onAction, part } from "./dom.js";
import { mention, TRAY } from "./notices.js";
import { rollFor } from "./rolling.js";
import { prepare } from "./runtime.js";
import { listen } from "./signals.js";
import { lasting } from "./storage.js";
import { isSecondTap } from "./taps.js";

const KEY = "recent-dice";
const MOST_RECENT = 5;
const field = part(TRAY, "[name=any-dice]");
const recentRow = part(TRAY, ".rp-recent");

/** @returns {string[]} newest first */
function recent() {
  const kept = lasting.read(KEY);
  return Array.isArray(kept) ? kept.filter((dice) => typeof dice === "string") : [];
}

/** @param {string} dice */
async function rollDice(dice) {
  const request = () => Promise.resolve({ action: "roll_dice", dice });
  const answer = await rollFor(field, request, { subject: dice });
  if (answer.error) mention("roll", answer.error);
  return answer;
}

function offerRecent() {
  recentRow.replaceChildren(
    ...recent().map((dice) => {
      const made = button(dice, () => rollDice(dice));
      made.ariaLabel = `Roll ${dice} again`;
      return made;
    }),
  );
}

const foldRecent = () => recentRow.replaceChildren();

async function rollTyped() {
  const dice = field.value.trim();
  if (!dice) return field.focus();
  if (document.activeElement === field) field.select(); // Enter repeats it, and typing replaces it
  const { entry, error } = await rollDice(dice);
  field.ariaInvalid = error ? "true" : null;
  if (error && field.value.trim() === dice) field.selectionStart = field.value.length;
  if (!entry) return;
  lasting.write(KEY, [...new Set([dice, ...recent()])].slice(0, MOST_RECENT));
  if (recentRow.hasChildNodes() || document.activeElement === field) offerRecent();
}

field.addEventListener("focus", () => {
  prepare();
  offerRecent();
});
field.addEventListener("input", () => field.ariaInvalid = null);
field.addEventListener("keydown", ({ key }) => key === "Enter" && rollTyped());
onAction(TRAY, { "roll-typed": rollTyped });
// Not on blur: Safari gives a tapped button no focus, so the row would go before the tap landed.
document.addEventListener("click", (event) => {
  if (!closest(event, ".rp-tray :is(.rp-row, form)") && !isSecondTap()) foldRecent();
});
TRAY.addEventListener("keydown", ({ key }) => key === "Escape" && foldRecent());
listen("page", foldRecent);
