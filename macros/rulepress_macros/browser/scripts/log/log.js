// The log of results. Closed, it holds the latest few, scrolled so that only one shows.
import "./clearance.js";
import { html, onAction, part, parts, setText } from "../core/dom.js";
import { drawEntry } from "./entries.js";
import * as store from "./log-store.js";
import { copy, moveOn, notify, TRAY, withdraw } from "../core/notices.js";
import { thisTab } from "../core/storage.js";

/**
 * @typedef {import("./entries.js").Entry} Entry
 * @typedef {import("./log-store.js").Kept} Kept
 */

/** How many entries a closed log holds, and how many an opening one draws in a frame. */
const FEW = 50;
/** After a pause of this many milliseconds, the next entry begins a sitting and is dated. */
const LONG_PAUSE = 3 * 60 * 60 * 1000;
const region = part(TRAY, "[role=log]");
const list = part(region, "ol");
const expander = part(TRAY, "[data-action=expand]");
/** @type {HTMLElement | null} the result that the closed tray shows */
let shown = null;
/** @type {HTMLElement | null} the first in view: that result, or the one whose button rolled it */
let leading = null;
let redraws = 0;

const isOpen = () => expander.ariaExpanded === "true";
const room = () => isOpen() ? store.MOST_ENTRIES : FEW;

function fullNotice() {
  const most = store.MOST_ENTRIES.toLocaleString("en");
  return `The log is full at ${most} entries, so each new one drops the oldest.`;
}

/** @param {Kept} kept */
function drawItem({ key, entry }) {
  return html("li", { "data-key": key, "data-id": entry.id }, ...drawEntry(entry));
}

/**
 * @param {HTMLElement} item
 * @param {boolean} undone
 */
function showUndone(item, undone) {
  if (item.classList.contains("rp-undone") === undone) return;
  item.classList.toggle("rp-undone", undone);
  if (undone) item.append(html("p", { class: "rp-undone-mark" }, "Undone"));
  else part(item, ".rp-undone-mark").remove();
}

/**
 * @param {Kept} kept
 * @param {Kept | undefined} before
 */
function dateIfNewSitting({ time }, before) {
  if (before && time - before.time < LONG_PAUSE) return "";
  return new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}

function fit() {
  const open = isOpen();
  const top = (leading?.isConnected ? leading : shown)?.offsetTop ?? 0;
  const height = shown?.isConnected ? shown.offsetTop + shown.offsetHeight - top : 0;
  region.style.height = open ? "" : `${height}px`;
  region.tabIndex = height || (open && hasEntries()) ? 0 : -1;
  // Closed, the log scrolls only to let a reader finish a result that is too tall for it.
  region.style.overflowY = open || height > region.clientHeight ? "" : "hidden";
  if (!open) {
    region.scrollTop = Math.min(shown?.offsetTop ?? 0, top + height - region.clientHeight);
  }
  // The keyboard must not reach a button or a link that is scrolled out of sight.
  for (const control of parts(list, "button, a")) {
    control.inert = !open && !(height && leading?.contains(control));
  }
  part(TRAY, "[data-action=dismiss]").hidden = open || !height;
}

/** Brings the list into line with what is kept, from the newest back, a few entries to a frame. */
async function redraw() {
  const turn = ++redraws;
  const records = await store.newest(room());
  if (turn !== redraws) return;
  const items = new Map(parts(list, "li").map((item) => [item.dataset.key, item]));
  const wanted = new Set(records.map(({ key }) => key));
  items.forEach((item, key) => wanted.has(key ?? "") || item.remove());
  setText(part(TRAY, ".rp-log-limit"), records.length < store.MOST_ENTRIES ? "" : fullNotice());
  if (records.length) TRAY.hidden = false;
  region.ariaLive = "off"; // none of this is news
  /** @type {HTMLElement | null} */
  let later = null;
  for (let end = records.length; end > 0 && turn === redraws; end -= FEW) {
    const fromFoot = region.scrollHeight - region.scrollTop;
    for (let at = end - 1; at >= Math.max(0, end - FEW); at--) {
      const kept = records[at];
      later = items.get(kept.key) ?? list.insertBefore(drawItem(kept), later);
      showUndone(later, kept.undone);
      later.dataset.date = isOpen() ? dateIfNewSitting(kept, records[at - 1]) : "";
    }
    region.scrollTop = region.scrollHeight - fromFoot;
    fit();
    await new Promise(requestAnimationFrame);
  }
  if (turn !== redraws) return;
  region.ariaLive = null;
  fit();
}

/**
 * @param {string} name
 * @param {string} text
 */
function sayOnce(name, text) {
  if (!thisTab.read(name)) notify(name, text);
  thisTab.write(name, true);
}

/** @param {Kept} kept */
async function keep(kept) {
  const { saved, full } = await store.add(kept);
  if (!saved) {
    sayOnce("log-unsaved", "This browser will not store the log, so a reload will empty it.");
  }
  if (full) sayOnce("log-full", fullNotice());
}

/**
 * @param {Entry} entry
 * @returns {Kept}
 */
function stamped(entry) {
  return { key: Math.random().toString(36).slice(2), time: Date.now(), undone: false, entry };
}

/**
 * @param {Entry} entry
 * @param {Element} [button] what was tapped for it
 */
export function record(entry, button) {
  const kept = stamped(entry);
  const item = drawItem(kept);
  moveOn();
  TRAY.hidden = false;
  region.ariaLive = null;
  list.append(item);
  const detail = { item, title: entry.title };
  button?.dispatchEvent(new CustomEvent("rolled", { bubbles: true, detail }));
  while (list.childElementCount > room()) list.firstElementChild?.remove();
  if (!entry.quiet) {
    shown = item;
    if (!leading?.contains(button ?? null)) leading = item;
  }
  fit();
  if (isOpen()) region.scrollTop = region.scrollHeight;
  keep(kept);
}

/**
 * Strikes out the entries that have this id, in every tab.
 * @param {string | number} id
 * @param {boolean} [undone] false puts them back in force
 */
export async function markUndone(id, undone = true) {
  await store.setUndone(id, undone);
  await redraw();
}

/**
 * Takes out the entry that has this id, if there is one, in every tab.
 * @param {string} id
 */
export async function retract(id) {
  const item = list.querySelector(`[data-id="${CSS.escape(id)}"]`);
  if (!item) return;
  item.remove();
  await store.remove(id);
  await redraw();
}

export function hasEntries() {
  return list.childElementCount > 0;
}

async function copyAll() {
  const records = await store.newest(store.MOST_ENTRIES);
  const lines = records.map(({ entry, undone }) => undone ? `${entry.text} (undone)` : entry.text);
  copy(lines.join("\n"), "Log");
}

async function clear() {
  const putBack = await store.clear();
  await redraw();
  if (!putBack) return;
  thisTab.remove("log-full");
  withdraw("log-full");
  notify("log-cleared", "The log is cleared.", {
    "Bring it back": async () => {
      withdraw("log-cleared");
      await putBack();
      await redraw();
    },
    OK: () => withdraw("log-cleared"),
  });
}

/** @param {boolean} open */
function expand(open) {
  const changed = open !== isOpen();
  expander.ariaExpanded = `${open}`;
  part(TRAY, "#rp-more").hidden = !open;
  fit();
  if (open) region.scrollTop = region.scrollHeight;
  if (changed) redraw();
}

export function hideResult() {
  shown = null;
  expand(false);
}

function dismiss() {
  hideResult();
  expander.focus({ preventScroll: true });
}

onAction(TRAY, { expand: () => expand(!isOpen()), copy: copyAll, clear, dismiss });
TRAY.addEventListener("keydown", ({ key }) => key === "Escape" && dismiss());
addEventListener("resize", fit);
store.onChangeElsewhere(redraw);

// Before the log had a format of its own, it was a list that each tab kept for itself.
const inherited = thisTab.read("log");
if (Array.isArray(inherited)) {
  inherited.filter((entry) => entry?.title).map(stamped).forEach(keep);
}
thisTab.remove("log");
region.style.cssText = "height: 0; overflow-y: hidden";
region.tabIndex = -1;
redraw();
