// A move or a save in the text. It rolls for the character in play, and a form takes other scores.
import { characterInPlay } from "./characters.js";
import { button, closest, html, part, parts, setText, valueOf } from "../core/dom.js";
import { showAnswer } from "../core/form.js";
import { hideResult } from "../log/log.js";
import { mention, TRAY } from "../core/notices.js";
import { options } from "../core/options.js";
import { cancelPrompt, rollFor } from "../core/rolling.js";
import { ask, latestOnly } from "../core/runtime.js";
import { listen } from "../core/signals.js";
import { isSecondTap } from "../core/taps.js";

/**
 * @typedef {import("../core/runtime.js").Message} Message
 * @typedef {{source: HTMLElement, request: Message}} Move
 */

const title = html("p", { class: "rp-title", id: "rp-move-title" });
const fields = html("div", { class: "rp-row" });
const odds = html("output");
const roller = html("button", { class: "rp-button rp-primary" }, "Roll");
const useOwn = button("Use my character", () => {
  isForAnother = false;
  draw().then(() => roller.focus());
});
const form = html(
  "form",
  { class: "rp-move", novalidate: true, "aria-labelledby": title.id },
  title,
  odds,
  fields,
);
const buttons = [roller, useOwn, button("Close", () => close()?.focus({ preventScroll: true }))];

/** @type {Move | null} the one that the form is for */
let move = null;
/** Once a score is typed, the page's moves ask first: a GM is rolling for a monster. */
let isForAnother = false;
/** @type {Map<string, string>} the scores typed on this page */
const typed = new Map();

function close() {
  const source = move?.source;
  move = null;
  form.remove();
  return source;
}

/** @param {Message} field an Input of rulepress/mechanics/inputs.py */
function drawField(field) {
  const { name, label, default: start, lowest, highest, choices, is_score, keeps_sign } = field;
  if (typeof start === "boolean") {
    const box = html("input", { type: "checkbox", name, checked: start });
    return html("label", { class: "rp-check" }, box, label);
  }
  const value = `${start === "" ? typed.get(name) ?? "" : start}`;
  const shared = { name, "data-score": is_score };
  /** @param {[number, string]} choice */
  const option = ([one, text]) =>
    html("option", { value: one, selected: `${one}` === value }, text);
  const control = choices.length
    ? html("select", shared, ...choices.map(option))
    // A number field would drop the plus that tells a modifier from a score.
    : keeps_sign
    ? html("input", { ...shared, type: "text", size: 4, value, autocomplete: "off" })
    // A phone's numeric keypad has no minus sign.
    : html("input", {
      ...shared,
      type: "number",
      value,
      min: lowest,
      max: highest,
      inputmode: lowest >= 0 && "numeric",
      autocomplete: "off",
    });
  return html("label", { class: "rp-field" }, html("span", {}, label), control);
}

/**
 * @param {Move} asked
 * @param {string} action
 */
async function message({ request }, action) {
  const values = Object.fromEntries(parts(form, "[name]").map((one) => [one.name, valueOf(one)]));
  const character = isForAnother ? null : await characterInPlay();
  return { ...request, action, character, values, options };
}

const showOdds = latestOnly(async () => {
  if (!move || !form.isConnected) return;
  const answer = await ask(await message(move, "move_odds"));
  const isBlank = parts(form, "[data-score]").some(({ value }) => !value);
  showAnswer(odds, isBlank ? { text: answer.error } : answer);
});

/** @returns {Promise<Message | undefined>} nothing if the form is not wanted after all */
async function draw() {
  const asked = move;
  if (!asked) return;
  const answer = await ask(await message(asked, "move_form"));
  useOwn.hidden = !isForAnother || !await characterInPlay();
  if (asked !== move) return;
  if (answer.error) return void mention("roll", answer.error);
  setText(title, answer.title);
  setText(odds, "");
  fields.replaceChildren(...answer.fields.map(drawField), ...buttons);
  roller.ariaLabel = `Roll: ${answer.title}`;
  form.toggleAttribute("data-own", answer.is_own);
  if (!form.isConnected) part(TRAY, ".rp-notices").before(form);
  await showOdds();
  return answer;
}

async function roll() {
  const asked = move;
  if (!asked) return;
  // Real dice take a while, in which the form may go on to another move.
  const request = await message(asked, "roll_move");
  const answer = await rollFor(roller, () => Promise.resolve(request));
  if (answer.error) showAnswer(odds, answer);
  if (!answer.entry) return;
  if (asked === move) setText(odds, ""); // the result gives them
}

/** @param {Move} tapped */
async function begin(tapped) {
  move = tapped;
  const answer = await draw();
  if (!answer) return;
  if (answer.is_ready) return roll();
  cancelPrompt();
  hideResult();
  part(form, "[name]").focus();
}

// Ahead of the listener that would roll it as it stands.
document.addEventListener("click", (event) => {
  const source = closest(event, "[data-roll]");
  if (!source) return;
  const request = JSON.parse(source.dataset.roll ?? "");
  if (request.action !== "roll_move") return void close();
  event.stopPropagation();
  if (!(isSecondTap() && move)) begin({ source, request });
}, true);

form.addEventListener("input", async (event) => {
  const score = closest(event, "[data-score]");
  if (score) {
    for (const { name, value } of parts(form, "[data-score]")) typed.set(name, value);
    if (form.hasAttribute("data-own") && move) {
      isForAnother = true;
      form.removeAttribute("data-own");
      useOwn.hidden = false;
      const { title: words } = await ask(await message(move, "move_form"));
      setText(title, words);
      roller.ariaLabel = `Roll: ${words}`;
    }
  }
  showOdds();
});
// The form may have opened under the first half of a double tap.
form.addEventListener("click", (event) => {
  if (!isSecondTap() || !closest(event, "button")) return;
  event.preventDefault();
  event.stopPropagation();
}, true);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  roll();
});
form.addEventListener("keydown", (event) => {
  if (event.key !== "Escape") return;
  event.stopPropagation();
  close()?.focus({ preventScroll: true });
});
listen("options", showOdds);
listen("character", () => isForAnother || draw());
listen("page", () => {
  close();
  isForAnother = false;
  typed.clear();
});
