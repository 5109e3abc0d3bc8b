// On a phone, Back closes whatever lies over the page. So a preview has a step in the history.

/** @type {{address: string, onBack: () => void} | null} */
let step = null;
/** @type {Promise<void> | null} while the step is being taken back */
let retracing = null;

/** @param {() => void} onBack */
export function addStep(onBack) {
  const place = { x: scrollX, y: scrollY };
  history.scrollRestoration = "manual"; // the page stays where it is
  history.replaceState(place, "");
  history.pushState(place, "");
  step = { address: location.href, onBack };
}

/** @returns {Promise<void> | null} null if the history is already as it was */
export function removeStep() {
  if (!step || retracing) return retracing;
  const { address } = step;
  retracing = new Promise((onBack) => step = { address, onBack });
  history.back();
  return retracing;
}

// head-start.js sends this at a popstate, before the theme hears of it.
addEventListener("rp-back", (event) => {
  const taken = step;
  step = retracing = null;
  // The theme would take it for a visit, and draw the page anew.
  if (taken?.address === location.href) event.preventDefault();
  taken?.onBack();
});
