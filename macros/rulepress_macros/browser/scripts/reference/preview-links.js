// Which links have a preview.
import { closest, parts } from "../core/dom.js";
import { ROOT } from "../core/settings.js";

const IN_TEXT = ":is(.md-content .md-typeset, .rp-tray [role=log]) a[href]";
const LEFT_ALONE = "[data-no-preview], .no-preview, nav, .toc, .tabbed-labels, .headerlink, " +
  ".footnote-backref, .md-content__button, .md-tag, .md-button, .rp-button, .btn, " +
  "a[download], a[target], a[hreflang], a[role=button]";
/** A list of at least so many links, which are this share of its text, is there to lead away. */
const CONTENTS = { links: 3, share: 0.8 };

/**
 * The link that an event happened to, if it has a preview.
 * @param {Event} event
 */
export function linkOf(event) {
  const link = closest(event, IN_TEXT);
  if (!(link instanceof HTMLAnchorElement) || link.closest(LEFT_ALONE)) return null;
  const { href, pathname, search, hash } = link;
  const isPage = href.startsWith(ROOT.href) && /(\/|\.html)$/.test(pathname);
  // A character, dice for the lab or a filtered list is made from the address, and is in no page.
  const isMade = search || hash.includes("=");
  const isTop = !hash && pathname === location.pathname;
  return isPage && !isMade && !isTop && link.textContent.trim() ? link : null;
}

/** @param {Element} element */
function lettersIn({ textContent }) {
  return textContent.match(/\p{Letter}/gu)?.length ?? 0;
}

/**
 * Whether it is in a table of contents, where a tap is meant to go there.
 * @param {Element} link
 */
export function isAmongContents(link) {
  if (link.closest(".rp-random, .rp-tray")) return false;
  return [link.closest("p"), link.closest("ul, ol, table"), link.closest("article")].some((all) => {
    const links = all ? parts(all, "a[href]:not(.headerlink, .rp-term)") : [];
    if (!all || links.length < CONTENTS.links) return false;
    return links.reduce((sum, one) => sum + lettersIn(one), 0) >= CONTENTS.share * lettersIn(all);
  });
}
