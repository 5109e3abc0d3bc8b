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
 * Safari copies only in answer to a tap, so it is told at once of text that is yet to come.
 * @param {Promise<string>} coming
 */
async function promiseToClipboard(coming) {
  const type = "text/plain";
  const blob = coming.then((text) => text ? new Blob([text], { type }) : Promise.reject());
  blob.catch(() => {}); // a browser that refuses outright never looks at it
  await navigator.clipboard.write([new ClipboardItem({ [type]: blob })]);
}

/**
 * Copies text or, where the browser will not, shows it ready to copy.
 * @param {string | Promise<string>} coming a promise may come to "", for nothing to copy
 * @param {string} what
 */
export async function copy(coming, what) {
  const isCopied = typeof coming !== "string" &&
    await promiseToClipboard(coming).then(() => true, () => false);
  const text = await coming;
  if (!text && typeof coming !== "string") return;
  try {
    if (!isCopied) await navigator.clipboard.writeText(text);
    mention("copy", `${what} copied.`);
  } catch {
    mention("copy", "This browser will not let the page copy, so copy it from here:");
    const box = html("textarea", { readonly: true, "aria-label": what }, text);
    part(area, "[data-notice=copy] p").after(box);
    /** @type {HTMLTextAreaElement} */ (box).select();
  }
}
