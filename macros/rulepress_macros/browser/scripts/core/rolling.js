// Sends a roll to Python, asking for real dice first if the reader rolls their own.
import { context } from "../characters/characters.js";
import { closest, onAction, part, parts, setText } from "./dom.js";
import { hideResult, record } from "../log/log.js";
import { mention, moveOn, TRAY } from "./notices.js";
import { options } from "./options.js";
import { ask } from "./runtime.js";
import { listen } from "./signals.js";
import { spendAfter, spendNow } from "./spending.js";
import { isSecondTap } from "./taps.js";

/**
 * @typedef {import("./runtime.js").Message} Message
 * @typedef {{subject: string, reply: (typed: string | null) => void}} Question
 */

const form = part(TRAY, "form");
const faces = part(form, "input");
/** @type {Question | null} the one that the reader has yet to answer */
let waiting = null;

/** @param {string | null} typed */
function reply(typed) {
  waiting?.reply(typed);
  waiting = null;
}

/**
 * Gives up on a roll that waits for real dice, and says so.
 * @param {string} [successor] what is to be rolled instead; the same roll again is no loss
 */
export function cancelPrompt(successor) {
  if (!waiting) return;
  if (!waiting.subject) {
    mention("roll", `Left unrolled, so nothing has changed: “${part(form, "p").textContent}”`);
  } else if (waiting.subject !== successor) {
    mention("roll", `Left unrolled: ${waiting.subject}.`);
  }
  form.hidden = true;
  reply(null);
}

/**
 * @param {string} subject
 * @param {string} question
 * @param {string} draft
 * @returns {Promise<string | null>} null if the reader gives up or starts another roll
 */
function prompt(subject, question, draft) {
  cancelPrompt(subject);
  hideResult();
  form.hidden = false;
  setText(part(form, "p"), subject ? `${subject}. ${question}` : question);
  faces.value = draft;
  faces.focus();
  return new Promise((resolve) => waiting = { subject, reply: resolve });
}

/**
 * Each prompt takes its own dice, or those of later prompts too. Python is sent all so far.
 * @param {(typed: string) => Promise<Message>} attempt
 * @param {string} subject
 * @returns {Promise<Message>}
 */
async function withTypedDice(attempt, subject) {
  const origin = /** @type {HTMLElement | null} */ (document.activeElement);
  let answer = await attempt("");
  if (!answer.prompt) return answer;
  let [taken, draft] = ["", ""];
  while (answer.prompt) {
    const sentences = [answer.error, answer.prompt, taken && `So far you have typed ${taken}.`];
    const typed = await prompt(subject, sentences.filter(Boolean).join(" "), draft);
    if (typed === null) return { cancelled: true };
    const all = `${taken} ${typed}`.trim();
    answer = await attempt(all);
    const { error } = answer;
    [taken, draft] = error ? [taken, typed] : [all, ""];
    if (!error) continue;
    // The faces are at fault only if dice are still wanted: another tab may have seen to it.
    answer = await attempt(taken);
    if (answer.error && taken) answer = await attempt(taken = "");
    if (answer.prompt) answer = { ...answer, error };
  }
  if (!waiting) { // else a later roll has the prompt by now
    form.hidden = true;
    origin?.focus({ preventScroll: true });
  }
  return answer;
}

/**
 * Makes a request that may roll dice, and logs what it rolled.
 * @param {Message | (() => Message | Promise<Message>)} request a function is called afresh when
 *   real dice are typed, since much can change while they are being rolled
 * @param {{subject?: string, button?: Element, action?: string}} [about] what the dice are for,
 *   what was tapped, and the request's action
 * @returns {Promise<Message>} Python's answer, or `{cancelled: true}`
 */
export async function roll(request, { subject = "", button, action = "" } = {}) {
  /**
   * @param {Message} chosen
   * @param {string} [typed]
   */
  const attempt = async (chosen, typed) => {
    const fresh = typeof request === "function" ? await request() : request;
    action = fresh.action;
    return ask({ ...fresh, options: chosen, typed });
  };
  let answer;
  if (options.typed) {
    answer = await withTypedDice((typed) => attempt(options, typed), subject);
    if (button) spendAfter(action, answer);
  } else {
    answer = await (button ? spendNow(() => action, attempt) : attempt(options));
  }
  if (answer.entry) record(answer.entry, button);
  return answer;
}

/** @param {Element} button */
function subjectOf(button) {
  const name = button.getAttribute("aria-label") ?? button.textContent ?? "";
  return name.replace(/^Roll(: | (?=[A-Z]))/, "").trim();
}

/**
 * Rolls for a button, in place of any roll that still waits for its dice.
 * @param {Element} button
 * @param {() => Promise<Message>} request
 * @param {{subject?: string, action?: string}} [about] what the dice are for, if the button's name
 *   does not say; and the action, if it may be a check
 */
export function rollFor(button, request, { subject = subjectOf(button), action } = {}) {
  moveOn();
  cancelPrompt(subject);
  return roll(request, { subject, button, action });
}

/**
 * Whether dice in the text are the damage of one of the page's attacks.
 * @param {Message} request
 */
function isDamage({ dice, title }) {
  return parts(document, ".md-typeset [data-roll*=roll_attack]")
    .flatMap(({ dataset }) => JSON.parse(dataset.roll ?? "").damage ?? [])
    .some((damage) => damage.dice === dice && damage.title === title);
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (faces.value.trim()) reply(faces.value);
  else faces.focus();
});
onAction(form, {
  cancel: () => {
    form.hidden = true;
    reply(null);
    part(TRAY, "[data-action=expand]").focus();
  },
});
// On another page the same request could mean another character.
listen("page", () => cancelPrompt());
document.addEventListener("click", async (event) => {
  const source = closest(event, "[data-roll]");
  // A button in a result may have come up under the finger since the first tap.
  if (!source || (TRAY.contains(source) && isSecondTap())) return;
  const request = JSON.parse(source.dataset.roll ?? "");
  if (isDamage(request)) request.is_damage = true;
  const { error } = await rollFor(
    source,
    async () => ({ ...await context(request.class), ...request }),
    { action: request.action },
  );
  if (error) mention("roll", error);
});
