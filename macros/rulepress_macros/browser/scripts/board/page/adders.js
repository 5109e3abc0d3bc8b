// A part that is not in use takes no room: a button in the board's bar stands in for its own.
import { part } from "../../core/dom.js";

const OPENER = "[data-action=add], [data-action=open]";

/**
 * @param {HTMLElement} adder
 * @param {AbortSignal} leaving
 */
export function standIn(adder, leaving) {
  const whole = part(document, adder.dataset.part ?? "");
  const follow = () => {
    const [isInUse, focused] = [whole.matches(".rp-card"), document.activeElement];
    if (adder.hidden === isInUse) return;
    adder.hidden = isInUse;
    if (isInUse && focused === adder) part(whole, OPENER).focus({ preventScroll: true });
    if (!isInUse && (whole.contains(focused) || focused === document.body)) {
      adder.focus({ preventScroll: true });
    }
  };
  const watcher = new MutationObserver(follow);
  watcher.observe(whole, { attributeFilter: ["class"] });
  leaving.addEventListener("abort", () => watcher.disconnect());
  adder.addEventListener("click", () => part(whole, OPENER).click(), { signal: leaving });
  follow();
}
