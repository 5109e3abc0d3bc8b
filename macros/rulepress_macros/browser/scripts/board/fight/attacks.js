// A fighter's leading figures and its own copies of its dice, from its entry as that now stands.
import { findAgain } from "../bearings.js";
import { html, part, parts } from "../../core/dom.js";
import { excerptAt } from "../../reference/excerpts.js";

/**
 * @typedef {import("../../core/runtime.js").Message} Message
 * @typedef {{label: string, written: string, request: Message}} Attack
 */

/** Other rolls in an entry, such as a save, are a character's to make. */
const ITS_OWN = ["roll_attack", "roll_in_text", "roll_apart"];
const DOUBT = "The book has changed around its entry, so these dice may be another’s.";
/** @type {Map<string, ReturnType<typeof read>>} */
const known = new Map();

/**
 * @param {URL} entry
 * @param {string} bearings
 */
async function read(entry, bearings) {
  const { address, isDoubtful } = await findAgain(entry, bearings);
  const excerpt = await excerptAt(address);
  return excerpt &&
    { address, isDoubtful, attacks: attacksIn(excerpt), figures: figuresIn(excerpt.body) };
}

/**
 * @param {HTMLElement} body
 * @returns {Map<string, string>} by name, since creatures that share a table share an address
 */
function figuresIn(body) {
  const marked = parts(body, "[data-figures]");
  return new Map(
    marked.map(({ dataset }) => [JSON.parse(dataset.fighter ?? "").name, dataset.figures ?? ""]),
  );
}

/**
 * @param {import("../../reference/excerpts.js").Excerpt} excerpt
 * @returns {Attack[]}
 */
function attacksIn(excerpt) {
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
 * @param {HTMLElement} row
 * @param {URL} entry
 * @param {{name: string, kind: string, bearings: string}} fighter
 */
export async function drawAttacks(row, entry, { name, kind, bearings }) {
  const area = part(row, ".rp-attacks");
  if (area.dataset.drawnFor === name) return;
  area.dataset.drawnFor = name;
  const key = entry.href + bearings;
  const reading = known.get(key) ?? read(entry, bearings);
  known.set(key, reading);
  const found = await reading.catch(() => void known.delete(key));
  if (area.dataset.drawnFor !== name) return;
  if (found === null) return area.replaceChildren("Its entry is no longer in the book.");
  if (!found) return area.replaceChildren("Its entry could not be loaded.");
  const { address, isDoubtful, attacks, figures } = found;
  part(row, ".rp-leading").textContent = isDoubtful ? "" : figures.get(kind) ?? "";
  part(row, ".rp-name").setAttribute("href", address.href);
  area.replaceChildren(isDoubtful ? html("p", {}, DOUBT) : "");
  attacks.forEach((attack, at) => {
    const { label, written } = attack;
    if (label !== attacks[at - 1]?.label) {
      area.append(html("span", {}, label.replace(written, "")));
    }
    area.lastElementChild?.append(buttonFor(attack, name));
  });
}

/**
 * What a fighter's row has from its entry, as lines of text.
 * @param {string} id
 */
export function statisticsOf(id) {
  const row = part(document, `rp-fight li[data-id="${CSS.escape(id)}"]`);
  const lines = row ? [part(row, ".rp-leading"), ...part(row, ".rp-attacks").childNodes] : [];
  return lines.map((line) => {
    const words = line.hasChildNodes() ? [...line.childNodes] : [line];
    return words.map(({ textContent }) => textContent?.trim()).join(" ").trim();
  }).filter(Boolean);
}
