// A link or a file coming in. Its boards are stored as new ones, and its options are only offered.
import { askInTurn } from "./asking.js";
import { choose, everyBoard, MOST_BOARDS, write } from "../board-store.js";
import { askToKeep } from "../../core/keeping.js";
import { notify, withdraw } from "../../core/notices.js";
import { load } from "../../core/runtime.js";
import { lasting, newId } from "../../core/storage.js";
import { offerOptions, QUESTION } from "./table-options.js";

/**
 * @typedef {import("../board-store.js").Board} Board
 * @typedef {{record: Board, twin: string | null}} Arrival
 */

export const LINK = "#board=";
const MOST_FILE_BYTES = 30_000_003; // more than the most characters that Python takes, of any script
const NEWS = "arrival";
const NO_ROOM = `This browser keeps ${MOST_BOARDS} boards for a book, so there is no room for ` +
  "more. Delete some, and open this again.";

/**
 * @param {Board} record
 * @returns {string} its id, or "" if there is no room
 */
function keep(record) {
  if (everyBoard().size >= MOST_BOARDS) return "";
  const id = newId();
  write(id, record);
  askToKeep();
  return id;
}

/**
 * Looks for an earlier arrival only now, since another tab may have opened the same link.
 * @param {Arrival} arrival
 */
function settle({ record, twin }) {
  const here = everyBoard();
  const earlier = [...here.keys()].findLast((id) =>
    here.get(id)?._arrived_as === record._arrived_as
  );
  const id = twin && here.has(twin) ? twin : earlier;
  if (!id) return { id: keep(record), record, name: record.name, state: "new" };
  const { name, _history: steps } = here.get(id) ?? {};
  return { id, record, name, state: id !== twin && steps?.length ? "changed" : "same" };
}

/** @param {ReturnType<typeof settle>[]} settled */
function sentences(settled) {
  if (settled.length === 1) {
    const [{ name, state }] = settled;
    if (state === "new") return [`“${name}” has arrived as a new board.`];
    if (state === "same") return [`You have this board already, as “${name}”.`];
    return [`You have this board already, as “${name}”, and have changed it since.`];
  }
  /** @param {string} wanted */
  const many = (wanted) => settled.filter(({ state }) => state === wanted).length;
  return [
    many("new") && `New boards: ${many("new")}.`,
    many("same") && `Here already: ${many("same")}.`,
    many("changed") && `Here already, and changed since: ${many("changed")}.`,
  ];
}

/**
 * @param {HTMLElement} panel
 * @param {{text: string, is_link: boolean}} source
 * @param {() => void} finish called when the source has nothing more to give
 */
async function receive(panel, source, finish = () => {}) {
  load();
  const { error, arrivals, options, problems } = await askInTurn(panel, () => ({
    action: "open_boards",
    here: Object.fromEntries(everyBoard()),
    ...source,
  }));
  [NEWS, QUESTION].forEach(withdraw);
  if (error) return notify(NEWS, error);
  const settled = /** @type {Arrival[]} */ (arrivals).map(settle).filter(({ id }) => id);
  const isCrowded = settled.length < arrivals.length;
  const shown = settled.find(({ state }) => state === "new") ?? settled[0];
  if (shown) choose(shown.id);
  const agreed = options && !options.question && !arrivals.length && !problems &&
    "Your options are the table’s already.";
  const news = [...sentences(settled), agreed, isCrowded && NO_ROOM, problems].filter(Boolean).join(
    " ",
  );
  const changed = settled.filter(({ state }) => state === "changed");
  const addAfresh = () => {
    const ids = changed.map(({ record }) => keep(record));
    if (ids[0]) choose(ids[0]);
    if (ids.includes("")) notify(NEWS, NO_ROOM);
    else withdraw(NEWS);
  };
  const choices = { "Add it as it was sent": addAfresh, OK: () => withdraw(NEWS) };
  const isOneNotice = options?.question && !changed.length;
  if (news && !isOneNotice) notify(NEWS, news, changed.length ? choices : undefined);
  offerOptions(options, isOneNotice ? news : "", () => isCrowded || finish());
}

/** The link that Python is reading, since one visit can announce it more than once. */
let opening = "";

/**
 * The link stays in the address until its board is safe and its question answered, so that a
 * reload loses neither.
 * @param {HTMLElement} panel
 */
export async function openLink(panel) {
  const { hash, pathname, search } = location;
  if (!hash.startsWith(LINK) || hash === opening) return;
  opening = hash;
  await receive(panel, { text: hash.slice(LINK.length), is_link: true }, () => {
    if (location.hash !== hash || lasting.hasUnsaved) return;
    history.replaceState(history.state, "", pathname + search);
  });
  opening = "";
}

/**
 * @param {HTMLElement} panel
 * @param {File} file
 */
export function openFile(panel, file) {
  const reader = new FileReader(); // unlike text(), it follows a UTF-16 file's byte order mark
  reader.onload = () => receive(panel, { text: `${reader.result}`, is_link: false });
  reader.onerror = () => notify(NEWS, "This file could not be opened. Choose it again.");
  reader.readAsText(file.slice(0, MOST_FILE_BYTES));
}
