// Messages in the tray. Each has a name, so that it replaces its own earlier self.
import { button, html, part } from "./dom.js";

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
    notify("copy", `${what} copied.`);
  } catch {
    notify("copy", "This browser will not let the page copy, so copy it from here:");
    const box = html("textarea", { readonly: true, "aria-label": what }, text);
    part(area, "[data-notice=copy] p").after(box);
    /** @type {HTMLTextAreaElement} */ (box).select();
  }
}
