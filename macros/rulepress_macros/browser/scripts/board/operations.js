// The one way to change a board. Pinning does not start Python: the order waits until something does.
import { notify, withdraw } from "../core/notices.js";
import { Operations, STORAGE_FULL } from "../core/operations.js";
import { askWhenReady } from "../core/runtime.js";
import { send } from "../core/signals.js";
import { lasting, PREFIX } from "../core/storage.js";
import * as store from "./board-store.js";

const WAITING = "board-waiting:";
/** Kept until the reader has seen it, since the tab that hears of a refusal may be out of sight. */
const REFUSED = "board-refused";

export const { inTurn, leave, operate, resume, waiting } = new Operations({
  name: "board",
  action: "change_board",
  waitingKey: WAITING,
  ask: askWhenReady,
  store,
  refused,
});

/** @returns {{titles: string[], reason: string}} */
function refusals() {
  const { titles, reason } = Object(lasting.read(REFUSED));
  return { titles: Array.isArray(titles) ? titles : [], reason: reason ? `${reason}` : "" };
}

/**
 * @param {import("../core/runtime.js").Message} operation
 * @param {string} reason
 */
function refused({ kind, value }, reason) {
  if (kind === "unpin" && reason !== STORAGE_FULL) return; // it has gone already, as was wanted
  const titles = [...refusals().titles, ...kind === "pin" ? [`“${value?.title}”`] : []];
  lasting.write(REFUSED, { titles, reason });
  showRefusals();
}

function showRefusals() {
  const { titles, reason } = refusals();
  if (!reason) return withdraw(REFUSED);
  const text = titles.length
    ? `Not pinned: ${titles.join(", ")}. ${reason}`
    : `A change to the board was not made. ${reason}`;
  notify(REFUSED, text, {
    OK: () => {
      lasting.remove(REFUSED);
      withdraw(REFUSED);
    },
  });
}

addEventListener("storage", ({ key }) => {
  if (key === PREFIX + REFUSED) showRefusals();
  if (!key?.startsWith(PREFIX + WAITING)) return;
  resume({ onlyLeft: true });
  send("board");
});
// A page that comes back from the browser's history has heard nothing meanwhile.
addEventListener("pageshow", ({ persisted }) => persisted && send("board"));
showRefusals();
resume();
