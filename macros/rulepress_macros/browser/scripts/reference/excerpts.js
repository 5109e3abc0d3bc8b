// A part of any page of the book, to show on this one. It is cut from the page itself, which the
// service worker keeps, so a site needs no file for each entry.
import { nameIn, parsed } from "../core/addresses.js";
import { cut, HEADING, itemInList, WIDGETS, wordsOf } from "./cutting.js";
import { html, parts } from "../core/dom.js";
import { pageAt } from "./fetched-pages.js";
import { TRAY } from "../core/notices.js";
import { prepare } from "../core/runtime.js";
import { send, Widget } from "../core/signals.js";

/**
 * @typedef {object} Excerpt
 * @property {string} title
 * @property {HTMLElement} body a fresh copy, whose links and dice work here. If a heading gave the
 *   title, that is in it too, with the class rp-excerpt-title.
 */

const ROLLS = "[data-roll], [data-roll-table], rp-form";
const ADDRESSES = ["href", "src", "poster", "data-shelf"];
const ID_LISTS = ["id", "for", "headers", "aria-controls", "aria-describedby", "aria-labelledby"];
let copies = 0;
let isAnnouncing = false;

/** Once for all that come or go together, since those who listen measure the page. */
function announce() {
  if (isAnnouncing) return;
  isAnnouncing = true;
  queueMicrotask(() => {
    isAnnouncing = false;
    send("excerpt");
  });
}

/** Once it is shown, the page treats what it holds as its own. */
class ExcerptBody extends Widget {
  /** @override @param {AbortSignal} leaving */
  start(leaving) {
    if (this.querySelector(ROLLS)) {
      TRAY.hidden = false;
      prepare();
    }
    announce();
    leaving.addEventListener("abort", announce);
  }
}
customElements.define("rp-excerpt", ExcerptBody);

/**
 * The heading that a block stands under.
 * @param {Element} article
 * @param {Element | null} place
 */
function headingOver(article, place) {
  return parts(article, HEADING).findLast((heading) =>
    place && heading.compareDocumentPosition(place) & Node.DOCUMENT_POSITION_FOLLOWING
  );
}

/**
 * Puts the footnotes that it cites beneath it, where no link is needed to reach them.
 * @param {Element} body
 * @param {Element} article
 */
function bringFootnotes(body, article) {
  const marks = parts(body, "a.footnote-ref");
  const cited = new Set(marks.map((mark) => mark.getAttribute("href")));
  const notes = parts(article, ".footnote li[id]").filter(({ id }) => cited.has(`#${id}`));
  marks.forEach((mark) => mark.replaceWith(mark.textContent));
  if (!notes.length) return;
  body.appendChild(html("div", { class: "footnote" })).append(...notes.map(itemInList));
}

/**
 * A table may lead to others of its page, or by that page's shelf to those of the whole book.
 * @param {Element} body
 * @param {Element} article
 */
function bringTables(body, article) {
  if (!body.querySelector("[data-roll-table]")) return;
  for (const { dataset } of parts(article, "[data-record], [data-shelf]")) {
    const { key, record, shelf } = dataset;
    body.append(html("data", { "data-key": key, "data-record": record, "data-shelf": shelf }));
  }
}

/**
 * Figures that follow the reader's character at home do so here too, and say whose they are.
 * @param {Element} body
 * @param {Element} article
 */
function bringCharacter(body, article) {
  for (const source of parts(article, "rp-character, [data-whose]")) {
    const key = source.dataset.class ?? "";
    const ofClass = `[data-class="${CSS.escape(key)}"]`;
    if (!body.querySelector(ofClass) || body.querySelector(`[data-whose]${ofClass}`)) continue;
    const whose = (source.querySelector(".rp-whose") ?? source).textContent;
    body.append(html("p", { class: "rp-note", "data-class": key, "data-whose": true }, whose));
  }
}

/**
 * Makes its addresses work from any page, and its ids its own.
 * @param {Element} body
 * @param {URL} base
 */
function rehouse(body, base) {
  const prefix = `rp-copy-${++copies}-`;
  /** @param {string} address */
  const resolved = (address) => parsed(address, base)?.href ?? address;
  for (const element of body.querySelectorAll("*")) {
    const isGrouped = element.matches("[type=radio], details, a");
    for (const attribute of element.attributes) {
      const { localName: name, value } = attribute;
      if (ID_LISTS.includes(name) || (name === "name" && isGrouped)) {
        attribute.value = value.replace(/\S+/g, `${prefix}$&`);
      } else if (element instanceof SVGElement && /^#\S|url\(#/.test(value)) {
        attribute.value = value.replace(name === "href" ? /^#/ : /url\(#/g, `$&${prefix}`);
      } else if (ADDRESSES.includes(name)) {
        attribute.value = resolved(value);
      } else if (name === "srcset") {
        attribute.value = value.replace(/(?<=^\s*|,\s+)[^\s,]\S*/g, resolved);
      }
    }
  }
}

/**
 * As the theme does for a page's own tables, so that a wide one scrolls.
 * @param {Element} body
 */
function frameTables(body) {
  for (const table of parts(body, "table:not([class])")) {
    const inner = html("div", { class: "md-typeset__table" });
    table.replaceWith(html("div", { class: "md-typeset__scrollwrap" }, inner));
    inner.append(table);
  }
}

/**
 * @param {URL} address of a page, a heading, a table, a row, or any block with an id
 * @param {{isWhole?: boolean}} [extent] a very long one is otherwise cut short
 * @returns {Promise<Excerpt | null>} null if its page has no such place. Fails if the page cannot
 *   be had, or is of a newer build: the thing to do then is to follow the link.
 */
export async function excerptAt(address, extent) {
  const { article, base } = await pageAt(address);
  const name = nameIn(address);
  const cutting = cut(article, name, extent);
  if (!cutting) return null;
  const { blocks, named, isCutShort } = cutting;
  const place = article.ownerDocument.getElementById(name);
  const title = place?.dataset.name || wordsOf(named ?? headingOver(article, place)) ||
    article.ownerDocument.title;
  // It is made in the fetched page, where no picture loads until its address has been put right.
  const body = article.ownerDocument.createElement("rp-excerpt");
  body.className = "md-typeset";
  body.dataset.address = address.href;
  body.append(...blocks);
  if (named?.matches(HEADING) && blocks[0]?.matches(HEADING)) {
    blocks[0].classList.add("rp-excerpt-title");
  }
  /** @param {string} words */
  const wayThere = (words) =>
    html("p", { class: "rp-way-there no-preview" }, html("a", { href: address.href }, words));
  for (const widget of parts(body, `rp-board, ${WIDGETS}`)) {
    widget.replaceWith(wayThere("Use this on its own page"));
  }
  if (isCutShort) body.append(wayThere("Read the rest on its own page"));
  bringFootnotes(body, article);
  parts(body, "script, .headerlink, .footnote-backref").forEach((one) => one.remove());
  bringTables(body, article);
  bringCharacter(body, article);
  rehouse(body, base);
  frameTables(body);
  if (body.querySelector("[data-fighter]")) {
    const enlisting = await import("../board/enlisting/from-excerpts.js").catch(() => null);
    enlisting?.offerFight(body);
  }
  return { title, body: document.adoptNode(body) };
}
