// Not a module, for two reasons: it runs before the page is laid out, so Python starts that much
// sooner, and it can still speak when the modules cannot run at all.
(() => {
  const folder = /** @type {HTMLScriptElement} */ (document.currentScript).src;
  const meta = document.querySelector("meta[name=rulepress]");
  const { board, rolls, runtime, rules } = JSON.parse(meta?.getAttribute("content") ?? "{}");
  document.documentElement.classList.toggle("rp-has-board", Boolean(board)); // room for pins
  const { connection } = /** @type {{connection?: {saveData: boolean}}} */ (navigator);
  const savingData = Boolean(connection?.saveData);

  /** A worker, with whatever it says before anyone is listening. */
  function begin() {
    const root = new URL("../../", folder);
    // Told by name, since a message would wait for the page's thread to finish its layout.
    const device = { platform: navigator.platform, maxTouchPoints: navigator.maxTouchPoints };
    const name = JSON.stringify({ runtime: root + runtime, rules: root + rules, device });
    const worker = new Worker(new URL("worker.js", folder), { type: "module", name });
    /** @type {Event[]} */
    const unheard = [];
    worker.onmessage = worker.onerror = (/** @type {Event} */ event) => unheard.push(event);
    return { worker, unheard };
  }

  /** @type {ReturnType<typeof begin> | null} */
  let early = null;
  try {
    if (rolls && !savingData) early = begin();
  } catch {
    // take() tries again, and its caller reports the failure.
  }

  /**
   * @param {(event: MessageEvent) => void} onmessage
   * @param {() => void} onerror
   */
  function take(onmessage, onerror) {
    const { worker, unheard } = early ?? begin();
    early = null;
    Object.assign(worker, { onmessage, onerror });
    queueMicrotask(() =>
      unheard.forEach((one) => one instanceof MessageEvent ? onmessage(one) : onerror())
    );
    return worker;
  }
  Object.assign(globalThis, { rulepressWorker: { savingData, take } });

  /** The theme asks at once for the search's index, which grows with the book and delays Python. */
  function holdSearchIndex() {
    const wanted = new Promise((resolve) => {
      // Reading it would compete with the first roll.
      addEventListener("rp-started", () => setTimeout(resolve, 3000));
      addEventListener("focusin", ({ target }) => {
        if (target instanceof Element && target.closest(".md-search")) resolve(null);
      });
    });
    const { open, send } = XMLHttpRequest.prototype;
    /** @param {[string, string | URL, ...unknown[]]} given */
    XMLHttpRequest.prototype.open = function (...given) {
      const isIndex = `${given[1]}`.endsWith("/search_index.json");
      if (isIndex) this.send = () => wanted.then(() => send.call(this));
      Reflect.apply(open, this, given);
    };
  }
  // An address may hold a query for the theme to answer, or words for it to mark.
  if (early && !/[?&][qh]=/.test(location.search)) holdSearchIndex();

  // A window's listeners run in the order that they were added, and the modules come after the theme.
  addEventListener("popstate", (event) => {
    const isVisit = dispatchEvent(new Event("rp-back", { cancelable: true }));
    if (!isVisit) event.stopImmediatePropagation();
  });

  addEventListener("load", () => {
    const tray = document.querySelector(".rp-tray");
    if (!rolls || customElements.get("rp-form") || !(tray instanceof HTMLElement)) return;
    const cause = location.protocol === "file:"
      ? "the page was opened as a file (file://). Put the site on a web server, or run “rulepress serve”."
      : "its scripts are missing, blocked or not served as JavaScript.";
    const message = Object.assign(document.createElement("p"), {
      role: "alert",
      textContent: `The roller could not start: ${cause}`,
    });
    const retry = Object.assign(document.createElement("button"), {
      className: "rp-button",
      textContent: "Retry",
    });
    retry.addEventListener("click", () => location.reload());
    const row = Object.assign(document.createElement("div"), { className: "rp-row rp-notices" });
    row.append(message, retry);
    tray.replaceChildren(row);
    tray.hidden = false;
  });
})();
