// Sends a roll to Python, asking for real dice first if the reader rolls their own.
import { context } from "./characters.js";
import { closest, onAction, part, setText } from "./dom.js";
import { hideResult, record } from "./log.js";
import { notify, TRAY, withdraw } from "./notices.js";
import { options } from "./options.js";
import { ask } from "./runtime.js";

/** @typedef {import("./runtime.js").Message} Message */

const form = part(TRAY, "form");
const faces = part(form, "input");
/** @type {(typed: string | null) => void} */
let reply = () => {};

export function cancelPrompt() {
  form.hidden = true;
  reply(null);
}

/**
 * @param {string} question
 * @returns {Promise<string | null>} null if the reader gives up or starts another roll
 */
function prompt(question) {
  reply(null);
  form.hidden = false;
  setText(part(form, "p"), question);
  faces.focus();
  return new Promise((resolve) => reply = resolve);
}

/**
 * @param {Message} request
 * @returns {Promise<Message>}
 */
async function withTypedDice(request) {
  const origin = /** @type {HTMLElement | null} */ (document.activeElement);
  let answer = await ask({ ...request, typed: "" });
  if (!answer.prompt) return answer;
  faces.value = "";
  hideResult();
  const subject = origin?.ariaLabel ?? origin?.closest("button")?.textContent;
  while (answer.prompt || answer.error) {
    const typed = await prompt(`${subject ? `${subject}. ` : ""}${answer.prompt ?? answer.error}`);
    if (typed === null) return { cancelled: true };
    answer = await ask({ ...request, typed });
    if (answer.prompt && typed) faces.value = `${typed.trim()} `;
  }
  form.hidden = true;
  origin?.focus({ preventScroll: true });
  return answer;
}

/**
 * Makes a request that may roll dice, and logs what it rolled.
 * @param {Message} request
 */
export async function roll(request) {
  const whole = { ...request, options };
  const answer = await (options.typed ? withTypedDice(whole) : ask(whole));
  withdraw("roll");
  if (answer.entry) record(answer.entry);
  return answer;
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  reply(faces.value);
});
onAction(form, {
  cancel: () => {
    cancelPrompt();
    part(TRAY, "[data-action=expand]").focus();
  },
});
document.addEventListener("click", async (event) => {
  const source = closest(event, "[data-roll]");
  if (!source) return;
  const request = JSON.parse(source.dataset.roll ?? "");
  const { error } = await roll({ ...await context(request.class), ...request });
  if (error) notify("roll", error);
});
