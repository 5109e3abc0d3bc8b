// The situational modifier and roll options, which hold in every tab until changed.
import { closest, html, onAction, part, parts, setText } from "./dom.js";
import { TRAY } from "./notices.js";
import { listen, send } from "./signals.js";
import { lasting, PREFIX, thisTab } from "./storage.js";

/**
 * Beside these, each switch is true or false under its own name.
 * @typedef {Record<string, unknown> & {modifier: number, answers: Record<string, number>}} Options
 */

const FORMAT = 1;
const modifier = part(TRAY, "[name=situation]");
/** What changes from roll to roll: numbers that the rules ask for, and switches for one roll. */
const nextRoll = part(TRAY, ".rp-next-roll");
const questions = parts(nextRoll, "[data-question]");

/**
 * @param {HTMLInputElement} field
 * @param {unknown} value
 */
function withinLimits(field, value) {
  const number = Math.trunc(parseFloat(`${value}`));
  if (Number.isNaN(number)) return Number(field.defaultValue);
  return Math.max(Number(field.min), Math.min(Number(field.max), number));
}

/** @param {HTMLInputElement} field */
const labelOf = (field) => field.dataset.question ?? "";

/** @returns {Options} */
function stored() {
  const kept = /** @type {{version?: number, chosen?: Options} | null} */ (lasting.read("options"));
  // Before the options had a format, each tab kept its own.
  const chosen = Object(kept?.version === FORMAT ? kept.chosen : thisTab.read("options"));
  const answers = questions.map((field) => {
    const label = labelOf(field);
    return [label, withinLimits(field, chosen.answers?.[label])];
  });
  return {
    ...chosen,
    modifier: withinLimits(modifier, chosen.modifier),
    answers: Object.fromEntries(answers),
  };
}

export const options = stored();

/** @param {string} selector */
function ticked(selector) {
  return parts(TRAY, selector).filter(({ dataset }) => options[dataset.option ?? ""]);
}

/** @param {HTMLInputElement[]} boxes */
function namesOf(boxes) {
  return boxes.map((box) => box.parentElement?.textContent ?? "");
}

/** Whether the figures that a page was built with could be wrong under these options. */
export function altersFigures() {
  return Boolean(options.modifier) ||
    ticked("[data-option]:not([data-option=typed])").length > 0 ||
    questions.some((field) => options.answers[labelOf(field)] !== Number(field.defaultValue));
}

/** The tray is not printed, so paper has to be told what its figures include. */
function tellPaper() {
  const included = [
    ...options.modifier ? [`a modifier of ${options.modifier}`] : [],
    ...options.alternative_dice ? ["the alternative dice"] : [],
    ...namesOf(ticked("[data-once]")).map((name) => name.toLowerCase()),
    ...questions.filter((field) => !field.closest("label[hidden]"))
      .map((field) => `${labelOf(field)} ${options.answers[labelOf(field)]}`),
  ];
  document.querySelector(".rp-included")?.remove();
  if (!included.length || !document.querySelector("[data-live]")) return;
  const text = `The numbers needed and chances on this page include ${included.join(" and ")}.`;
  document.querySelector("article h1")?.after(html("p", { class: "rp-included paper-only" }, text));
}

/** @param {Element | null} [typing] a field to leave as it is */
function show(typing) {
  if (typing !== modifier) modifier.value = `${options.modifier}`;
  for (const field of questions) {
    if (typing !== field) field.value = `${options.answers[labelOf(field)]}`;
  }
  part(TRAY, "[data-action=reset]").hidden = !options.modifier;
  TRAY.classList.toggle("rp-modified", Boolean(options.modifier));
  for (const box of parts(document, "[data-option]")) {
    box.checked = Boolean(options[box.dataset.option ?? ""]);
  }
  setText(part(TRAY, ".rp-chosen"), namesOf(ticked("#rp-more [data-option]")).join(" · "));
  tellPaper();
}

/** Offers only what the classes that roll on this page have a use for. */
function offerNextRoll() {
  const classes = [
    ...parts(document, "[data-check], rp-character").map(({ dataset }) => dataset.class),
    ...parts(document, "[data-roll]").map(({ dataset }) => JSON.parse(dataset.roll ?? "").class),
  ].filter((key) => key !== undefined);
  for (const field of questions) {
    const others = field.dataset.notFor?.split(" ").filter(Boolean) ?? [];
    field.closest("label")?.toggleAttribute("hidden", classes.every((key) => others.includes(key)));
  }
  const wanted = classes.length || ticked("[data-once]").length;
  nextRoll.hidden = !wanted || !nextRoll.querySelector("label:not([hidden])");
}

/** @param {Element} [typing] */
function adopt(typing) {
  const now = stored();
  for (const name of Object.keys(options)) delete options[name];
  Object.assign(options, now);
  if (options.modifier) TRAY.hidden = false;
  show(typing);
  send("options");
}

/**
 * @param {Record<string, unknown>} changes
 * @param {Element} [typing]
 */
function choose(changes, typing) {
  lasting.write("options", { version: FORMAT, chosen: { ...stored(), ...changes } });
  adopt(typing);
}

/** Turns off the switches that were for one roll. */
export function spendSwitches() {
  const spent = ticked("[data-once]").map(({ dataset }) => [dataset.option, false]);
  if (spent.length) choose(Object.fromEntries(spent));
}

modifier.addEventListener("input", () => choose({ modifier: modifier.value }, modifier));
for (const field of questions) {
  field.addEventListener(
    "input",
    () => choose({ answers: { ...stored().answers, [labelOf(field)]: field.value } }, field),
  );
}
for (const field of [modifier, ...questions]) field.addEventListener("blur", () => show());
onAction(TRAY, {
  lower: () => choose({ modifier: options.modifier - 1 }),
  raise: () => choose({ modifier: options.modifier + 1 }),
  reset: () => {
    choose({ modifier: 0 });
    part(TRAY, "[data-action=raise]").focus(); // this button is about to vanish
  },
});
document.addEventListener("change", (event) => {
  const box = closest(event, "[data-option]");
  if (box) choose({ [box.dataset.option ?? ""]: box.checked });
});
addEventListener("storage", ({ key }) => (key === null || key === `${PREFIX}options`) && adopt());
addEventListener("pageshow", ({ persisted }) => persisted && adopt());
listen("page", () => {
  offerNextRoll();
  show();
});
