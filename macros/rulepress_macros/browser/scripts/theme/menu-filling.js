// Fills in what a large book's page leaves out of its menu, from the first page of that section.
import { closest, parts } from "../core/dom.js";
import { listen } from "../core/signals.js";

/** The whole of the list that a link stands in for. @param {Element} stub */
async function listFor(stub) {
  const address = stub.querySelector("a")?.href;
  if (!address) return null;
  const key = stub.closest("[data-section]")?.getAttribute("data-section");
  const response = await fetch(address).catch(() => null); // with no signal, the link remains
  const page = new DOMParser().parseFromString(await response?.text() ?? "", "text/html");
  const list = page.querySelector(key ? `[data-section="${key}"] > ul` : ".rp-menu > ul");
  if (!list) return null;
  list.querySelector(".rp-here > details")?.remove();
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  for (const inner of parts(list, ".rp-within > details")) inner.removeAttribute("open");
  for (const item of parts(list, "li")) item.removeAttribute("class");
  for (const link of list.querySelectorAll("a")) {
    link.href = new URL(link.getAttribute("href") ?? "", address).href;
  }
  return list;
}

/** @param {Element} stub stands for the items before a page's neighbours, or for those after */
async function fillGap(stub) {
  const list = await listFor(stub);
  const frame = stub.closest(".md-sidebar__scrollwrap");
  const neighbour = stub.nextElementSibling ?? stub.previousElementSibling;
  if (!list || !frame || !neighbour) return;
  const [from, to] = (stub.getAttribute("data-more") ?? "").split(" ").map(Number);
  const items = [...list.children].slice(from, to), hadFocus = stub.matches(":focus-within");
  const { top } = neighbour.getBoundingClientRect();
  stub.replaceWith(...items);
  frame.scrollTop += neighbour.getBoundingClientRect().top - top;
  if (hadFocus) parts(items[from ? 0 : items.length - 1], "a, summary")[0]?.focus();
  watchGaps();
}

const gaps = new IntersectionObserver((changes) => {
  for (const { target } of changes.filter((change) => change.isIntersecting)) fillGap(target);
});

function watchGaps() {
  gaps.disconnect();
  for (const stub of parts(document, ".rp-menu [data-more]")) gaps.observe(stub);
}

document.addEventListener("toggle", async (event) => {
  const section = closest(event, "[data-section]");
  const stub = section === event.target && section?.querySelector(":scope[open] > [data-rest]");
  if (stub) stub.replaceWith(await listFor(stub) ?? stub);
}, { capture: true });
// A frame later, by when the menu has left its top for the reader's page.
listen("page", () => requestAnimationFrame(() => requestAnimationFrame(watchGaps)));
