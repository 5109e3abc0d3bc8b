// A character leaving or entering the panel: as a link, a file or a printed sheet.
import { GUEST } from "./characters.js";
import { part, parts, saveFile } from "../core/dom.js";
import { copy } from "../core/notices.js";
import { inTurn, operate, unlessFinished } from "./operations.js";
import { options } from "../core/options.js";
import { printSheet } from "../core/paper.js";
import { ask } from "../core/runtime.js";
import { send } from "../core/signals.js";
import { newId } from "../core/storage.js";
import * as stored from "./character-store.js";

/**
 * @typedef {import("./panel.js").Panel} Panel
 * @typedef {import("./character-store.js").Character} Character
 */

const MOST_FILE_BYTES = 2_000_000;
const CHANGED_SINCE = "This is your character as it is now. The link’s earlier version is under " +
  "“My character”.";

/**
 * A link's character is only a guest, so it cannot overwrite a stored one.
 * @param {Panel} panel
 */
export function openLink(panel) {
  const { seat } = panel;
  const link = [...new URLSearchParams(location.search)];
  const keys = parts(panel, "[data-key]").map(({ dataset }) => dataset.key);
  if (!link.some(([key]) => keys.includes(key.toLowerCase()))) return;
  if (!location.hash) panel.scrollIntoView();
  seat.guest = { link };
  seat.choose(GUEST);
  recogniseGuest(panel);
}

/**
 * Reads the guest's link. One of a character that is kept here leads to that, and not to a copy.
 * @param {Panel} panel
 */
function recogniseGuest({ seat, news }) {
  return inTurn(async () => {
    const { guest } = seat;
    if (!guest || guest.owner) return;
    const here = Object.fromEntries(seat.party());
    const answer = await ask({
      action: "open_link",
      class: seat.classKey,
      pairs: guest.link,
      here,
    });
    Object.assign(guest, answer);
    if (!answer.owner || seat.guest !== guest || seat.chosen !== GUEST) return send("character");
    if (!answer.outdated) seat.guest = null;
    dropLink();
    seat.choose(answer.owner);
    news.say(answer.outdated ? CHANGED_SINCE : "This link is of a character that you keep here.");
  });
}

/**
 * Python may not have read the link yet, or another tab may have kept its character since. A reader
 * who leaves meanwhile may gain a copy, but loses nothing.
 * @param {Panel} panel
 * @param {object[]} changes what is about to be done to the guest
 */
export function recogniseBeforeKeeping(panel, ...changes) {
  const { classKey, guest } = panel.seat;
  const operations = [{ kind: "keep", link: guest?.link }, ...changes];
  const forClass = operations.map((operation) => ({ ...operation, class_key: classKey }));
  return unlessFinished(recogniseGuest(panel), forClass);
}

function dropLink() {
  history.replaceState(history.state, "", location.pathname + location.hash);
}

/**
 * Stores the guest as a new character, and takes the link out of the address.
 * @param {Panel} panel
 */
export function keepGuest({ seat }) {
  const id = newId();
  const kept = operate(id, { kind: "keep", class_key: seat.classKey, link: seat.guest?.link });
  seat.guest = null;
  dropLink();
  seat.choose(id);
  return kept;
}

/**
 * @param {Panel} panel
 * @param {File} file
 */
async function importFile(panel, file) {
  const { seat, news } = panel;
  const text = await file.slice(0, MOST_FILE_BYTES + 1).text();
  const { records, message, error } = await inTurn(() =>
    ask({ action: "import_file", text, here: [...stored.everyone().values()] })
  );
  if (error) return news.say(error);
  const arrivals = /** @type {Character[]} */ (records).map(async (value) => {
    const id = newId();
    const { step } = await operate(id, { kind: "import", value });
    return /** @type {[string, string]} */ ([id, step]);
  });
  const steps = await Promise.all(arrivals);
  const own = steps.find(([id]) => stored.read(id)?.class === seat.classKey);
  if (own) panel.choose(own[0]);
  news.say(message, steps.length ? { steps } : {});
}

/** @param {Panel} panel */
async function exportFile({ seat, news }) {
  const characters = await inTurn(() => [...stored.everyone().values()]);
  if (seat.guest?.record) characters.push(seat.guest.record);
  if (!characters.length) {
    return news.say("There is nothing to export yet. Fill in a character first.");
  }
  const { text } = await ask({ action: "export_file", characters });
  saveFile("characters.json", text);
  news.say("Saved every character in this browser to characters.json.");
}

/** @param {Panel} panel */
export function sharingActions(panel) {
  const { seat, news } = panel;
  const picker = part(panel, "[type=file]");
  /** @param {string} action */
  const about = (action) => inTurn(() => ask({ action, ...seat.context, options }));

  picker.addEventListener("change", async () => {
    const [file] = picker.files ?? [];
    if (file) await importFile(panel, file);
    picker.value = "";
  });

  /** Or "", once the reader has been told why there is none. */
  async function linkToCharacter() {
    const { link, error } = await about("view");
    if (error) {
      news.say(error);
      return "";
    }
    if (stored.read(seat.chosen)) operate(seat.chosen, { kind: "share" });
    return `${location.origin}${location.pathname}?${new URLSearchParams(link)}`;
  }

  return {
    import: () => picker.click(),
    export: () => exportFile(panel),
    keep: async () => {
      if (seat.party().size) await recogniseBeforeKeeping(panel);
      if (seat.chosen !== GUEST) return;
      const kept = keepGuest(panel);
      part(panel, "[data-action=edit]").focus();
      const { error, message } = await kept;
      news.say(error ?? message);
    },
    share: () => copy(linkToCharacter(), "Link"),
    print: async () => {
      const sheet = await about("sheet");
      return sheet.error ? news.say(sheet.error) : printSheet(sheet);
    },
  };
}
