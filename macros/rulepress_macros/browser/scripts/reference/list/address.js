// Keeps a list's query in the page's address, with no step of history for each change.
import { changeQuery } from "../../core/addresses.js";
import { parts } from "../../core/dom.js";

/** @import { Query } from "./query.js" */

/** @type {Set<HTMLAnchorElement>} */
let placesOnPage = new Set();
let returning = { address: "", y: 0 };

/** Whether the page opens some way down, as it does after Back, and not at its top. */
export function isResumed() {
  return Boolean(returning.address === location.href ? returning.y : history.state?.y);
}

/**
 * Material fixes each link to a place on this page with the query that the page opened with.
 * Following one would bring that back, so those links are told of each change.
 */
export function notePlaces() {
  const here = location.href.split("#")[0];
  const links = [...document.querySelectorAll("a")];
  placesOnPage = new Set(links.filter(({ href }) => href.startsWith(`${here}#`)));
}

/**
 * The list's key, numbered if an earlier list on the page has that too.
 * @param {HTMLElement} list
 */
export function keyOnPage(list) {
  const fellows = parts(document, "rp-list").filter((one) =>
    one.dataset.list === list.dataset.list
  );
  const place = fellows.findIndex((one) => one === list) + 1;
  return place > 1 ? `${list.dataset.list}~${place}` : `${list.dataset.list}`;
}

/** @param {Query} query */
export function remember(query) {
  changeQuery((search) => query.written(search));
}

// Noted at once, since Material may store another place before the page has come.
addEventListener("popstate", () => returning = { address: location.href, y: history.state?.y });

addEventListener("click", ({ target }) => {
  const link = target instanceof Element && target.closest("a");
  if (link && placesOnPage.has(link)) link.search = location.search;
}, { capture: true });
