// Timing from inside the page. Freezes are gaps in a timer: the Long Tasks API misses some.

/** @param {string} selector */
const find = (selector) => /** @type {HTMLInputElement} */ (document.querySelector(selector));

/**
 * @param {() => unknown} test
 * @returns {Promise<void>}
 */
function until(test) {
  return new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      if (!test()) return;
      observer.disconnect();
      resolve();
    });
    observer.observe(document, { childList: true, subtree: true });
  });
}

function painted() {
  return new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
}

const ROLL = "[data-check] [data-roll], rp-table [data-roll-table]";
const BURST = 25;
let freeze = 0;
let timer = 0;
const probe = {
  pythons: 0,
  pythonStarts() {
    probe.pythons++;
    // The page's own parsing and first layout are not Python's doing, so watching starts after them.
    const watch = () => {
      let last = performance.now();
      timer = setInterval(() => {
        freeze = Math.max(freeze, performance.now() - last);
        last = performance.now();
      }, 4);
    };
    if (!document.querySelector("meta[name=rulepress]")) return watch();
    addEventListener("load", () => requestAnimationFrame(() => setTimeout(watch)));
  },
  firstRoll: until(() => find("[role=log] li")).then(async () => {
    const seconds = performance.now() / 1000;
    await new Promise((resolve) => setTimeout(resolve, 10));
    clearInterval(timer);
    return { seconds, freeze };
  }),
  tap(times = 1) {
    const newest = find("[role=log] li:last-child");
    for (let tapped = 0; tapped < times; tapped++) find(ROLL).click();
    return until(() => find(`[role=log] li:nth-last-child(${times + 1})`) === newest);
  },
  /**
   * In bursts, since waiting out a frame for each of 10,000 rolls takes minutes.
   * @param {number} rolls
   */
  async play(rolls) {
    for (let rolled = 0; rolled < rolls; rolled += BURST) await probe.tap(BURST);
  },
  changeLevel() {
    const [field, cell] = [
      find("[data-key=level]"),
      find("[data-check='stealth.open'] [data-live=chance]"),
    ];
    const before = cell.textContent;
    field.value = field.value === "1" ? "7" : "1";
    field.dispatchEvent(new Event("input", { bubbles: true }));
    return until(() => cell.textContent !== before);
  },
  /** @type {Promise<number>[]} From each key going down until the frame after it is painted. */
  keystrokes: [],
  timeKeys() {
    addEventListener("keydown", ({ timeStamp }) => {
      const typed = new Promise((resolve) => addEventListener("input", resolve, { once: true }));
      probe.keystrokes.push(typed.then(painted).then(() => performance.now() - timeStamp));
    });
  },
  /**
   * By a finger, since a mouse is made to rest on the link first.
   * @param {Element} link
   */
  async preview(link) {
    const start = performance.now();
    const shown = until(() => find(".rp-preview"));
    link.dispatchEvent(new PointerEvent("pointerdown", { pointerType: "touch", bubbles: true }));
    link.dispatchEvent(new MouseEvent("click", { detail: 1, bubbles: true, cancelable: true }));
    await shown.then(painted);
    return performance.now() - start;
  },
  /**
   * From a tap on the way there until the board is painted with all that it holds.
   * @param {Element} link
   * @param {number} pins
   * @param {number} fighters
   */
  async openBoard(link, pins, fighters) {
    const start = performance.now();
    const count = (/** @type {string} */ selector) => document.querySelectorAll(selector).length;
    const shown = until(() =>
      count("rp-pins rp-excerpt") === pins && count("rp-fight li") === fighters
    );
    link.dispatchEvent(new MouseEvent("click", { detail: 1, bubbles: true, cancelable: true }));
    await shown.then(painted);
    return performance.now() - start;
  },
  /**
   * Damage and healing take turns, so that each is a step of its own.
   * @param {string} action
   */
  strike(action) {
    const points = find("rp-fight li [data-action=open]");
    const before = points.textContent;
    find(`rp-fight li [data-action=${action}]`).click();
    return until(() => points.textContent !== before);
  },
  /**
   * @param {() => Promise<void>} step
   * @param {number} times
   */
  async repeat(step, times) {
    const taken = [];
    while (taken.length < times) {
      const start = performance.now();
      await step();
      await new Promise(requestAnimationFrame);
      taken.push(performance.now() - start);
      await new Promise((resolve) => setTimeout(resolve, 50));
    }
    return taken;
  },
};

Object.assign(globalThis, {
  probe,
  Worker: class extends Worker {
    /** @param {ConstructorParameters<typeof Worker>} given */
    constructor(...given) {
      super(...given);
      if (`${given[0]}`.endsWith("/worker.js")) probe.pythonStarts();
    }
  },
});
// The reader taps as soon as the page can hear it.
customElements.whenDefined("rp-form").then(() => (find(ROLL) ?? find(".rp-die"))?.click());
