// What keeps a tap from landing on something that the reader did not aim at.

const DOUBLE_TAP = 450; // milliseconds
const FINGER = 24; // pixels
/** @type {MouseEvent | null} */
let latest = null;
let repeated = false;

document.addEventListener("click", (event) => {
  if (!event.isTrusted) return;
  repeated = latest !== null && event.detail > 0 &&
    event.timeStamp - latest.timeStamp < DOUBLE_TAP &&
    Math.hypot(event.clientX - latest.clientX, event.clientY - latest.clientY) < FINGER;
  latest = event;
}, { capture: true });

/** Whether the click being handled is the second half of a double tap. */
export function isSecondTap() {
  return repeated;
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
