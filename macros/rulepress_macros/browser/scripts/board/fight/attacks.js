// A fighter's own copies of the dice in its entry, which is read from the book as it now stands.
import { parsed } from "../../core/addresses.js";
import { html, parts } from "../../core/dom.js";
import { excerptAt } from "../../reference/excerpts.js";
import { ROOT } from "../../core/settings.js";

/**
 * @typedef {import("../../core/runtime.js").Message} Message
 * @typedef {{label: string, written: string, request: Message}} Attack
 */

/** Other rolls in an entry, such as a save, are a character's to make. */
const ITS_OWN = ["roll_attack", "roll_in_text", "roll_apart"];
/** @type {Map<string, Promise<Attack[] | null>>} */
const known = new Map();

/**
 * Null unless it is in this book.
 * @param {unknown} address from the site's root
 */
export function entryAt(address) {
  const found = address ? parsed(`${address}`, ROOT) : null;
  return found?.href.startsWith(ROOT.href) ? found : null;
}

/** @param {URL} entry */
async function read(entry) {
  const excerpt = await excerptAt(entry);
  if (!excerpt) return null;
  return parts(excerpt.body, "[data-roll]:not([data-is-health])").flatMap((button) => {
    const request = JSON.parse(button.dataset.roll ?? "");
    if (!ITS_OWN.includes(request.action)) return [];
    const label = `${request.title}: `.replace(`${excerpt.title}: `, "").slice(0, -2);
    return [{ label, written: button.textContent, request }];
  });
}

/**
 * @param {Attack} attack
 * @param {string} name
 */
function buttonFor({ label, written, request }, name) {
  const title = label ? `${name}: ${label}` : name;
  const damage = request.damage?.map((/** @type {Message} */ one) => ({ ...one, title }));
  return html("button", {
    type: "button",
    class: "rp-die",
    "data-roll": JSON.stringify({ ...request, title, damage }),
    "aria-label": title.includes(written) ? `Roll ${title}` : `Roll ${title} ${written}`,
  }, written);
}

/**
 * @param {HTMLElement} area
 * @param {URL} entry
 * @param {string} name the fighter's
 */
export async function drawAttacks(area, entry, name) {
  if (area.dataset.whose === name) return;
  area.dataset.whose = name;
  const reading = known.get(entry.href) ?? read(entry);
  known.set(entry.href, reading);
  const attacks = await reading.catch(() => void known.delete(entry.href));
  if (area.dataset.whose !== name) return;
  if (!attacks) {
    const why = attacks === null ? "is no longer in the book" : "could not be loaded";
    return area.replaceChildren(`Its entry ${why}.`);
  }
  area.replaceChildren();
  attacks.forEach((attack, at) => {
    const { label, written } = attack;
    if (label !== attacks[at - 1]?.label) {
      area.append(html("span", {}, label.replace(written, "")));
    }
    area.lastElementChild?.append(buttonFor(attack, name));
  });
}
