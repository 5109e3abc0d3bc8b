// The panel that sends a board as a link or a file, and takes one in.
import { LINK, openFile, openLink } from "./arriving.js";
import { askInTurn } from "./asking.js";
import { chosenId, everyBoard } from "../board-store.js";
import { onAction, part, parts, saveFile, setText } from "../../core/dom.js";
import { copy, mention, notify, withdraw } from "../../core/notices.js";
import { load } from "../../core/runtime.js";
import { listen, Widget } from "../../core/signals.js";
import { isSecondTap } from "../../core/taps.js";

const CHAT_MESSAGE = 2000; // characters
const LONG_LINK = "This link is longer than some chat programs allow. If it is cut, send a file.";

/** @param {string[]} warnings */
function warn(...warnings) {
  const text = warnings.join(" ").trim();
  if (text) notify("sharing", text);
  else withdraw("sharing");
}

class Sharing extends Widget {
  /** The board that the boxes were ticked for. */
  #ticked = "";

  /**
   * @override
   * @param {AbortSignal} signal
   */
  start(signal) {
    const picker = part(this, "[type=file]");
    /** @param {() => unknown} act */
    const once = (act) => () => isSecondTap() || act();
    onAction(this, {
      open: once(() => this.#toggle()),
      link: once(() => copy(this.#link(), "Link")),
      file: once(() => this.#saveFile()),
      export: once(() => this.#export()),
      import: once(() => picker.click()),
    });
    picker.addEventListener("change", () => {
      if (picker.files?.length) openFile(this, picker.files[0]);
      picker.value = "";
    }, { signal });
    listen("board", () => this.#draw(), signal);
    addEventListener("hashchange", () => openLink(this), { signal });
    openLink(this);
  }

  get #boxes() {
    return parts(this, "[type=checkbox]");
  }

  #toggle() {
    const card = part(this, ".rp-card");
    card.hidden = !card.hidden;
    part(this, "[data-action=open]").ariaExpanded = `${!card.hidden}`;
    this.#ticked = "";
    this.#draw();
    card.scrollIntoView({ block: "nearest" });
  }

  /** Consent to send notes or the fight is for one board, and for this once. */
  #draw() {
    if (part(this, ".rp-card").hidden) return;
    if (this.#ticked !== chosenId()) this.#boxes.forEach((box) => box.checked = false);
    this.#ticked = chosenId();
    const name = everyBoard().get(chosenId())?.name;
    setText(
      part(this, ".rp-going"),
      name ? `The board’s pins go along, and so does its name, “${name}”.` : "Nothing is pinned.",
    );
  }

  /** @param {boolean} isLink */
  #pack(isLink) {
    const id = chosenId();
    const asked = Object.fromEntries(this.#boxes.map(({ name, checked }) => [name, checked]));
    load();
    return askInTurn(this, () => ({
      action: "share_board",
      board: everyBoard().get(id) ?? null,
      is_link: isLink,
      ...asked,
    }));
  }

  /** Or "", once the reader has been told why there is none. */
  async #link() {
    const page = location.origin + location.pathname;
    const { error, text, problems } = await this.#pack(true);
    if (error) {
      mention("sharing", error);
      return "";
    }
    const link = page + LINK + text;
    warn(problems, link.length > CHAT_MESSAGE ? LONG_LINK : "");
    return link;
  }

  async #saveFile() {
    save(await this.#pack(false), "board.json", "Saved this board to board.json.");
  }

  async #export() {
    load();
    const request = () => ({ action: "export_boards", here: Object.fromEntries(everyBoard()) });
    const done = "Saved the boards in this browser to boards-backup.json, notes and all.";
    save(await askInTurn(this, request), "boards-backup.json", done);
  }
}

/**
 * @param {import("../../core/runtime.js").Message} answer
 * @param {string} name
 * @param {string} done
 */
function save({ error, text, problems }, name, done) {
  if (error) return mention("sharing", error);
  saveFile(name, text);
  warn(problems);
  mention("saved", done);
}

customElements.define("rp-board-sharing", Sharing);
