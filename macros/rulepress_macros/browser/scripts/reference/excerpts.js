// A part of any page of the book, to show on this one. It is cut from the page itself, which the
// service worker keeps, so a site needs no file for each entry.
import { html, parts } from "../core/dom.js";

/**
 * @typedef {object} Excerpt
 * @property {string} title
 * @property {HTMLElement} body a fresh copy, whose links and dice work here
 */

/** @type {Map<string, Promise<Document>>} */
const pages = new Map();

/** @param {URL} address */
function pageAt({ origin, pathname }) {
  const page = pages.get(pathname) ??
    fetch(origin + pathname)
      .then((response) => response.text())
      .then((text) => new DOMParser().parseFromString(text, "text/html"));
  pages.set(pathname, page);
  page.catch(() => pages.delete(pathname));
  return page;
}

/** @param {Element} first */
function sectionFrom(first) {
  const section = [first];
  const isHeading = (/** @type {Element} */ one) => /^H\d$/.test(one.tagName);
  for (let next = first.nextElementSibling; next; next = next.nextElementSibling) {
    if (!isHeading(first) || (isHeading(next) && next.tagName <= first.tagName)) break;
    section.push(next);
  }
  return section;
}

/**
 * @param {URL} address
 * @returns {Promise<Excerpt | null>} null if the book has no such place. Fails without the page.
 */
export async function excerptAt(address) {
  const page = await pageAt(address);
  const name = decodeURIComponent(address.hash.slice(1));
  const place = name ? page.getElementById(name) : page.querySelector("article");
  if (!place) return null;
  const copies = sectionFrom(place).map((one) => document.importNode(one, true));
  const body = html("div", { class: "md-typeset" }, ...copies);
  for (const link of parts(body, "a[href]")) {
    link.setAttribute("href", new URL(link.getAttribute("href") ?? "", address).href);
  }
  return { title: (body.querySelector("h1, h2, h3, h4, h5, h6") ?? body).textContent ?? "", body };
}
