// A character leaving or entering the panel: as a link, a file or a printed sheet.
import { GUEST } from "./characters.js";
import { html, part } from "./dom.js";
import { copy } from "./notices.js";
import { printSheet } from "./paper.js";
import { ask, askWhenReady } from "./runtime.js";
import { send } from "./signals.js";
import * as stored from "./stored.js";

/**
 * @typedef {import("./panel.js").Panel} Panel
 * @typedef {import("./stored.js").Character} Character
 */

const MOST_FILE_BYTES = 2_000_000;

/** @param {Record<string, string>} fields */
function addressWith(fields) {
  return `${location.origin}${location.pathname}${
    Object.keys(fields).length ? "?" : ""
  }${new URLSearchParams(fields)}`;
}

/**
 * A link's character is only ever a guest, so it cannot overwrite a stored one.
 * @param {Panel} panel
 */
export function openLink(panel) {
  const { seat } = panel;
  const pairs = [...new URLSearchParams(location.search)];
  const names = [...panel.querySelectorAll("input[name]")].map((field) =>
    field.getAttribute("name")
  );
  if (!pairs.some(([key]) => names.includes(key.toLowerCase()))) return;
  if (!location.hash) panel.scrollIntoView();
  seat.inTurn(async () => {
    const { record, problems, error } = await askWhenReady({
      action: "open_link",
      class: seat.classKey,
      pairs,
    });
    const faults = problems ?? [error];
    panel.linkProblems = faults.length
      ? [
        "This link is not quite right.",
        ...faults,
        ...record ? ["Ordinary values stand in for those."] : [],
      ]
      : [];
    seat.guest = record ?? null;
    if (record) seat.choose(GUEST);
    else send("character");
  });
}

/**
 * The address holds the guest's edits, so that a reload keeps them, and no one else's.
 * @param {Panel} panel
 */
export function keepLinkCurrent({ seat, view, linkProblems }) {
  if (!seat.guest || (seat.id === GUEST && linkProblems.length)) return;
  history.replaceState(
    history.state,
    "",
    addressWith(seat.id === GUEST ? view?.link : {}) + location.hash,
  );
}

/**
 * @param {Character} record
 * @param {Character[]} known
 */
function isNew(record, known) {
  const fields = Object.entries(record);
  return !known.some((one) => fields.every(([key, value]) => one[key] === value));
}

/** @param {Panel} panel */
export function sharingActions(panel) {
  const { seat } = panel;
  const picker = part(panel, "[type=file]");
  /** @param {string} action */
  const about = (action) => seat.inTurn(() => ask({ action, ...seat.context }));

  picker.addEventListener("change", async () => {
    const [file] = picker.files ?? [];
    if (!file) return;
    const text = await file.slice(0, MOST_FILE_BYTES + 1).text();
    picker.value = "";
    const { records, error } = await ask({ action: "import_file", text });
    if (error) return panel.news.say(error);
    const known = [...stored.everyone().values()];
    const arrivals = /** @type {Character[]} */ (records).filter((one) => isNew(one, known));
    const hasNamesake = known.some((one) =>
      one.name && arrivals.some(({ name }) => name === one.name)
    );
    const ids = arrivals.map(stored.add);
    if (!ids.length) return panel.news.say("Everyone in that file is here already.");
    seat.choose(ids.find((id) => seat.party.has(id)) ?? seat.id);
    const count = ids.length === 1 ? "1 character" : `${ids.length} characters`;
    const caution = hasNamesake ? " Your other copy with that name is still in the list." : "";
    panel.news.say(`Imported ${count}.${caution}`, {
      name: "import",
      run: () => {
        ids.forEach(stored.remove);
        send("character");
      },
    });
  });

  return {
    import: () => picker.click(),
    keep: () => {
      const guest = seat.guest;
      seat.guest = null;
      panel.linkProblems = [];
      history.replaceState(history.state, "", addressWith({}));
      if (guest) seat.choose(stored.add(guest));
      panel.news.say("Kept in this browser.");
      part(panel, "[name=character]").focus();
    },
    share: async () => {
      const { link, error } = await about("view");
      return error ? panel.news.say(error) : copy(addressWith(link), "Link");
    },
    print: async () => {
      const sheet = await about("sheet");
      return sheet.error ? panel.news.say(sheet.error) : printSheet(sheet);
    },
    export: async () => {
      const characters = [...stored.everyone().values(), ...seat.guest ? [seat.guest] : []];
      if (!characters.length) {
        return panel.news.say("There is nothing to export yet. Fill in a character first.");
      }
      const { text } = await ask({ action: "export_file", characters });
      const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
      html("a", { href, download: "characters.json" }).click();
      panel.news.say("Saved every character in this browser to characters.json.");
    },
  };
}
