// The log of results. Closed, it is scrolled so that only the newest shows.
import { html, onAction, part } from "./dom.js";
import { drawDie } from "./faces.js";
import { copy, TRAY, withdraw } from "./notices.js";
import { thisTab } from "./storage.js";

/**
 * @typedef {object} Entry
 * @property {string} title
 * @property {import("./faces.js").Die[]} dice
 * @property {string} more
 * @property {string} working
 * @property {string} verdict
 * @property {boolean | null} success
 * @property {string} chance
 * @property {Entry[]} steps
 * @property {string} text
 */

const MOST_ENTRIES = 50;
const region = part(TRAY, "[role=log]");
const list = part(region, "ol");
const expander = part(TRAY, "[data-action=expand]");
/** @type {Entry[]} */
let entries = [];
let showing = false;

/**
 * @param {Entry} entry
 * @returns {HTMLElement[]}
 */
function draw({ title, dice, more, working, verdict, success, chance, steps }) {
  return [
    html("p", { class: "rp-title" }, title, " "),
    html(
      "p",
      { class: "rp-outcome" },
      ...dice.map(drawDie),
      more,
      html("strong", { "data-success": `${success}` }, verdict, " "),
    ),
    html("p", {}, working && `${working}. `, chance && html("span", {}, `Chance: ${chance}. `)),
    ...steps.map((step) => html("div", { class: "rp-step" }, ...draw(step))),
  ];
}

function fit() {
  const open = expander.ariaExpanded === "true";
  const newest = /** @type {HTMLElement | null} */ (list.lastElementChild);
  const height = showing && newest ? newest.offsetHeight : 0;
  region.style.height = open ? "" : `${height}px`;
  region.tabIndex = newest && (open || showing) ? 0 : -1;
  region.style.overflowY = region.tabIndex ? "hidden" : "";
  region.scrollTop = open ? region.scrollHeight : newest?.offsetTop ?? 0;
  part(TRAY, "[data-action=dismiss]").hidden = open || !height;
}

/** @param {Entry} entry */
function append(entry) {
  list.append(html("li", {}, ...draw(entry)));
  entries.push(entry);
  if (entries.length > MOST_ENTRIES) {
    entries.shift();
    list.firstElementChild?.remove();
  }
}

/** @param {Entry} entry */
export function record(entry) {
  withdraw("copy");
  TRAY.hidden = false;
  append(entry);
  showing = true;
  fit();
  thisTab.write("log", entries);
}

export function hasEntries() {
  return entries.length > 0;
}

function clear() {
  entries = [];
  list.replaceChildren();
  thisTab.remove("log");
}

/** @param {boolean} open */
function expand(open) {
  expander.ariaExpanded = `${open}`;
  part(TRAY, "#rp-more").hidden = !open;
  fit();
}

export function hideResult() {
  showing = false;
  expand(false);
}

function dismiss() {
  hideResult();
  expander.focus({ preventScroll: true });
}

onAction(TRAY, {
  expand: () => expand(expander.ariaExpanded !== "true"),
  copy: () => copy(entries.map(({ text }) => text).join("\n"), "Log"),
  clear,
  dismiss,
});
TRAY.addEventListener("keydown", ({ key }) => key === "Escape" && dismiss());
// The page keeps room for the tray, so that nothing at its foot is out of reach.
new ResizeObserver(() => {
  // Set directly: a custom property would restyle every element.
  document.body.style.paddingBottom = `${TRAY.offsetHeight}px`;
  document.documentElement.style.scrollPaddingBottom = `${TRAY.offsetHeight + 8}px`;
}).observe(TRAY);
addEventListener("resize", fit);

try {
  /** @type {Entry[]} */ (thisTab.read("log") ?? []).forEach(append);
} catch {
  clear(); // a log that cannot be drawn is not worth a message
}
region.style.cssText = "height: 0; overflow-y: hidden";
region.tabIndex = -1;
