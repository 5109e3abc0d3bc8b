// Messages in the tray. Each has a name, so that it replaces its own earlier self.
import { button, html, part } from "./dom.js";
import { listen } from "./signals.js";

export const TRAY = part(document, ".rp-tray");
const area = part(TRAY, ".rp-notices");

/**
 * @param {string} name
 * @param {string} text
 * @param {Record<string, () => void>} [choices] buttons; by default, one that closes the notice
 */
export function notify(name, text, choices = { OK: () => withdraw(name) }) {
  withdraw(name);
  const buttons = Object.entries(choices).map(([label, act]) => button(label, act));
  area.append(
    html("div", { class: "rp-row", "data-notice": name }, html("p", {}, text), ...buttons),
  );
  TRAY.hidden = false;
}

/**
 * Tells how the reader's latest act went. Unlike a warning, it goes when there is later news.
 * @param {string} name
 * @param {string} text
 * @param {Record<string, () => void>} [choices]
 */
export function mention(name, text, choices) {
  moveOn();
  notify(name, text, choices);
  const notice = part(area, `[data-notice=${name}]`);
  notice.dataset.passing = "";
  return notice;
}

/** Withdraws what was only mentioned. */
export function moveOn() {
  area.querySelector("[data-passing]")?.remove();
}

listen("page", moveOn);

/** @param {string} name */
export function withdraw(name) {
  area.querySelector(`[data-notice=${name}]`)?.remove();
}

/**
 * Copies text or, where the browser will not, shows it ready to copy.
 * @param {string} text
 * @param {string} what
 */
export async function copy(text, what) {
  try {
    await navigator.clipboard.writeText(text);
    mention("copy", `${what} copied.`);
  } catch {
    mention("copy", "This browser will not let the page copy, so copy it from here:");
    const box = html("textarea", { readonly: true, "aria-label": what }, text);
    part(area, "[data-notice=copy] p").after(box);
    /** @type {HTMLTextAreaElement} */ (box).select();
  }
}
