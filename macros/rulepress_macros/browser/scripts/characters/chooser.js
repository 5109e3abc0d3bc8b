// The panel's list of characters to choose from.
import { GUEST, SAMPLE } from "./characters.js";
import { html, part } from "../core/dom.js";
import * as stored from "./character-store.js";

/** @param {Iterable<string[]>} labels */
function options(labels) {
  return [...labels].map(([value, text]) => html("option", { value }, text));
}

/**
 * @param {string} label
 * @param {HTMLElement[]} members
 */
function group(label, members) {
  return members.length ? [html("optgroup", { label }, ...members)] : [];
}

/** @param {import("./panel.js").Panel} panel */
export function drawChooser(panel) {
  const { seat } = panel;
  const chooser = part(panel, "[name=character]");
  const classes = ["", ...Object.keys(JSON.parse(panel.dataset.classes ?? "{}"))];
  /**
   * A class that has been removed has no panel of its own, so every panel lists its characters.
   * @param {{deleted?: boolean}} [which]
   */
  const strays = (which) =>
    new Map([...stored.everyone(which)].filter(([, one]) => !classes.includes(one.class)));
  const guest = `${seat.guest?.record?.name || "Unnamed"} (from a link, not kept)`;
  const gone = { deleted: true };
  const deleted = options(stored.labels(new Map([...seat.party(gone), ...strays(gone)])));
  deleted.forEach((option) => option.append(" (deleted)"));
  chooser.replaceChildren(
    /** @type {Element} */ (chooser.firstElementChild),
    ...options(stored.labels(seat.party())),
    ...options(seat.guest ? [[GUEST, guest]] : []),
    ...group("Of a class that is not in these rules", options(stored.labels(strays()))),
    ...group("Deleted", deleted),
  );
  chooser.value = seat.record || seat.chosen === GUEST ? seat.chosen : SAMPLE;
}
