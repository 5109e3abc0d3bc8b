// What keeps a tap from landing on something that the reader did not aim at.
import { newId } from "./storage.js";

const ONE_BLOW = 2500; // milliseconds from one tap to the next
const DOUBLE_TAP = 400; // milliseconds
const FINGER = 24; // pixels
/** @type {MouseEvent | null} */
let latest = null;
let repeated = false;
let isMouse = true;
/** @type {{button: EventTarget | null, time: number, burst: string} | null} */
let blow = null;

document.addEventListener("pointerdown", (event) => isMouse = event.pointerType === "mouse", true);
addEventListener("click", (event) => {
  if (!event.isTrusted) return;
  // A mouse's clicks are counted for us, but not every phone counts taps.
  repeated = event.detail > 1 || (event.detail > 0 && !isMouse && latest !== null &&
    event.timeStamp - latest.timeStamp < DOUBLE_TAP &&
    Math.hypot(event.clientX - latest.clientX, event.clientY - latest.clientY) < FINGER);
  latest = event;
}, true);

/**
 * Where something that is about to appear near the foot of the screen may end, so as not to lie
 * under the finger. Heights are in pixels from that foot.
 * @param {number} wanted
 * @param {number} height
 */
export function clearOfFinger(wanted, height) {
  const finger = latest?.detail ? innerHeight - latest.clientY : -Infinity;
  const isCovered = wanted - FINGER < finger && finger < wanted + height + FINGER;
  return isCovered ? finger + FINGER : wanted;
}

/** Whether the click being handled is the second half of a double tap. */
export function isSecondTap() {
  return repeated;
}

/**
 * What the taps of one blow share, so that they make one step and one line of the log.
 * @param {Event} tap
 */
export function blowOf({ target: button, timeStamp: time }) {
  const burst = blow?.button === button && time - blow.time <= ONE_BLOW ? blow.burst : newId();
  blow = { button, time, burst };
  return burst;
}

/**
 * Redraws part of the page, keeping whatever was last tapped there where it is on the screen.
 * @param {Element} area
 * @param {() => void} redraw
 */
export function steadily(area, redraw) {
  const target = latest?.target;
  const held = target instanceof Element && area.contains(target) ? target : null;
  const before = held?.getBoundingClientRect();
  redraw();
  const after = held?.getBoundingClientRect();
  if (before?.height && after?.height && before.bottom > 0 && before.top < innerHeight) {
    scrollBy({ top: after.top - before.top, behavior: "instant" });
  }
}
