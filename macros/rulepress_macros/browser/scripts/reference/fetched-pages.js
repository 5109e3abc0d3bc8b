// Other pages of the book, fetched to cut excerpts from. The service worker has them offline.
import { FIRST_PAGE, ROOT } from "../core/settings.js";

/**
 * @typedef {object} FetchedPage
 * @property {Element} article
 * @property {URL} base where it was found, after any redirect
 */

/** A parsed page takes many times its size in memory. The latest few stay, whatever their size. */
const MOST_CHARACTERS = 2_000_000, FEWEST_KEPT = 4;
/** @type {Map<string, number>} */
const sizes = new Map();
/** @type {Map<string, Promise<FetchedPage>>} the least recently used first */
const kept = new Map();

/** The host was reached, and has no such page. */
export class NoSuchPage extends Error {}
/** The page is of another build than the one that asks for it. */
export class BookChanged extends Error {}

/**
 * The menu and the tray may be most of a page.
 * @param {string} text
 */
function withoutFrame(text) {
  const [head, start] = [text.indexOf("</head>"), text.indexOf("<article")];
  const end = text.lastIndexOf("</article>");
  return 0 < head && head < start && start < end
    ? text.slice(0, head) + text.slice(start, end)
    : text;
}

/** @param {URL} address */
async function download(address) {
  const response = await fetch(address);
  const base = response.redirected ? new URL(response.url) : address;
  const text = withoutFrame(await response.text());
  sizes.set(address.pathname, text.length);
  const page = new DOMParser().parseFromString(text, "text/html");
  /** @param {string} selector @param {string} name */
  const stated = (selector, name) => page.querySelector(selector)?.getAttribute(name) ?? "";
  const article = page.querySelector("article");
  // A host may answer for a missing page with its first, whose way to the root is then wrong.
  const root = new URL(".", new URL(stated("link[rel=manifest]", "href"), base));
  const isAnother = response.ok && stated("meta[name=rulepress]", "content") &&
    root.href !== ROOT.href;
  if (isAnother || [404, 410].includes(response.status)) throw new NoSuchPage();
  if (!response.ok || !article || root.href !== ROOT.href) throw new Error("No answer.");
  // A page of a newer build must not be worked by the old rules.
  const { version } = JSON.parse(stated("meta[name=rulepress]", "content"));
  if (version !== FIRST_PAGE.version) throw new BookChanged();
  return { article, base };
}

/**
 * @param {URL} address
 * @returns {Promise<FetchedPage>} fails unless that is a page of this very build
 */
export function pageAt({ origin, pathname }) {
  const page = kept.get(pathname) ?? download(new URL(origin + pathname));
  kept.delete(pathname);
  kept.set(pathname, page);
  let size = 0;
  [...kept.keys()].reverse().forEach((path, age) => {
    size += sizes.get(path) ?? 0;
    if (age >= FEWEST_KEPT && size > MOST_CHARACTERS) kept.delete(path);
  });
  page.catch(() => kept.delete(pathname));
  return page;
}
