// On a phone an open entry fills the screen, so Back closes it: it has a step in the history.
// A preview may take its own step on top of this one.

/** @type {{list: Element, address: string, onBack: (isClosed: boolean) => void} | null} */
let step = null;
let isRetracing = false;

/**
 * @param {Element} list
 * @param {(isClosed: boolean) => void} onBack told whether the entry was closed some other way
 */
export function addStep(list, onBack) {
  if (step?.list.isConnected) return;
  const place = { x: scrollX, y: scrollY };
  history.scrollRestoration = "manual"; // the page stays where it is
  history.replaceState(place, "");
  history.pushState(place, "");
  isRetracing = false;
  step = { list, address: location.href, onBack };
}

/** @param {Element} list whose entry has closed */
export function removeStep(list) {
  if (step?.list !== list || isRetracing) return;
  // After a link to a place on the page, the step is no longer the last.
  isRetracing = new URL(step.address).hash === location.hash;
  if (isRetracing) history.back();
  else step = null;
}

// head-start.js sends this at a popstate, before the theme hears of it.
addEventListener("rp-back", (event) => {
  if (!step?.list.isConnected || step.address !== location.href) return;
  const [{ onBack }, isClosed] = [step, isRetracing];
  [step, isRetracing] = [null, false];
  event.preventDefault(); // the theme would draw the page anew
  onBack(isClosed);
});
