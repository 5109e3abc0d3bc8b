/**
 * What the build told this page.
 * @typedef {object} Settings
 * @property {string} version changes whenever the rules or the scripts do
 * @property {boolean} rolls whether the page has anything to roll
 * @property {boolean} trayEverywhere whether a page with nothing to roll has the tray too
 * @property {boolean} previews whether a link shows where it leads
 * @property {string} board the address of the board from the site's root, if there is one
 * @property {boolean} serving whether this is the live preview
 * @property {string} storedAs the author's name for what readers store, if any
 * @property {string} runtime the folder of Python
 * @property {string} rules the folder of the rules module and the rulebook
 * @property {number} bytes
 */

/** @returns {Settings} those of the page now shown, since pages swap in place */
export function pageSettings() {
  return JSON.parse(
    document.querySelector("meta[name=rulepress]")?.getAttribute("content") ?? "{}",
  );
}

/** The site's root, wherever it is served: the bundle lies two folders below it. */
export const ROOT = new URL("../../", import.meta.url);
export const FIRST_PAGE = pageSettings();
/** Tells apart the books on one origin: by their path, unless the host changes it on each upload. */
export const STORED_AS = FIRST_PAGE.storedAs || ROOT.pathname;
