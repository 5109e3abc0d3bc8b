// The card that a preview is shown in. It lies beside its link, and covers neither that nor the tray.
import { HEADING } from "./cutting.js";
import { html, part, parts } from "../core/dom.js";
import { TRAY } from "../core/notices.js";
import { pinSlot } from "../core/pin-slot.js";

const GAP = 8; // pixels, as are the rest
const TALLEST = 520;
/** With less room than this beside its link, it covers the link instead. */
const SHORTEST = 170;
/** What the tray will grow by if a die in the card is rolled. */
const RESULT = 110;

export class PreviewCard {
  #trayWatcher = new ResizeObserver(() => this.place());
  /** @type {boolean | undefined} settled once, so that a roll never makes the card jump */
  #isBelow;

  /**
   * @param {HTMLAnchorElement} link
   * @param {import("./excerpts.js").Excerpt} excerpt
   * @param {{by: string, line: number, leave: () => void}} manner how it was asked for, at which
   *   line of a link that wraps, and what closes it
   */
  constructor(link, { title, body }, { by, line, leave }) {
    this.link = link;
    this.line = line;
    body.querySelector(".rp-excerpt-title")?.remove(); // the bar says it
    rankHeadings(body);
    const go = html("a", { href: link.href, class: "rp-button rp-primary" });
    go.append(html("span", {}, `Go to ${title}`));
    const close = html("button", { class: "rp-button", "aria-label": "Close the preview" }, "×");
    close.addEventListener("click", leave);
    // Tab past either end leads back to the link, since the card is far from it in the page's order.
    const [start, end] = [html("span", { tabindex: 0 }), html("span", { tabindex: 0 })];
    for (const edge of [start, end]) edge.addEventListener("focus", leave);
    const hint = "Press the down arrow to enter this preview, or Escape to close it.";
    const label = `Preview: ${title}`;
    this.element = html(
      "div",
      { class: "rp-preview", id: "rp-preview", role: "dialog", "aria-label": label, "data-by": by },
      start,
      html("div", { class: "rp-preview-bar" }, go, pinSlot(link.href, title), close),
      html(
        "div",
        { class: "rp-preview-text", tabindex: 0, role: "group", "aria-label": title },
        body,
      ),
      html("p", { class: "rp-preview-hint", role: "status" }),
      end,
    );
    document.body.append(this.element);
    link.setAttribute("aria-details", this.element.id);
    // A screen reader speaks only what is put into a status that is already there.
    if (by === "focus") {
      requestAnimationFrame(() => part(this.element, ".rp-preview-hint").append(hint));
    }
    this.place();
    this.#trayWatcher.observe(TRAY);
  }

  enter() {
    part(this.element, ".rp-preview-bar a").focus({ preventScroll: true });
  }

  remove() {
    this.#trayWatcher.disconnect();
    this.link.removeAttribute("aria-details");
    this.element.remove();
  }

  place() {
    const { style, offsetWidth: width, offsetHeight: height } = this.element;
    const { clientWidth } = document.documentElement;
    const tray = TRAY.getBoundingClientRect();
    const inTray = TRAY.contains(this.link);
    const whole = inTray ? tray : this.link.getBoundingClientRect();
    const isBesideTray = inTray && tray.left > width + 2 * GAP;
    const wanted = isBesideTray
      ? tray.left - GAP - width
      : (this.link.getClientRects()[this.line] ?? whole).left;
    const left = Math.max(GAP, Math.min(wanted, clientWidth - width - GAP));
    const meetsTray = tray.height > 0 && left + width > tray.left;
    const floor = (meetsTray ? tray.top : innerHeight) - GAP;
    const [over, under] = isBesideTray ? [floor, floor] : [whole.top - GAP, whole.bottom + GAP];
    const roomBelow = floor - under - (meetsTray ? RESULT : 0);
    this.#isBelow ??= roomBelow >= Math.min(height, over);
    const top = this.#isBelow ? Math.max(GAP, Math.min(under, floor - SHORTEST)) : GAP;
    const bottom = this.#isBelow ? floor : Math.max(Math.min(over, floor), GAP + SHORTEST);
    style.left = `${left}px`;
    style.top = this.#isBelow ? `${top}px` : "";
    style.bottom = this.#isBelow ? "" : `${innerHeight - bottom}px`;
    style.maxHeight = `${Math.min(bottom - top, TALLEST)}px`;
  }
}

/**
 * Its headings begin afresh, whatever their rank on their own page.
 * @param {Element} body
 */
function rankHeadings(body) {
  const headings = parts(body, HEADING);
  const ranks = [...new Set(headings.map(({ tagName }) => tagName))].sort();
  for (const heading of headings) heading.ariaLevel = `${2 + ranks.indexOf(heading.tagName)}`;
}
