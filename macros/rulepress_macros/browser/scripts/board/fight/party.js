// Stored characters in a fight. Their hit points are read from, and changed in, their own records.
import { read } from "../../characters/character-store.js";
import { operate } from "../../characters/operations.js";
import { tell } from "../changing.js";
import { roll } from "../../core/rolling.js";
import { askWhenReady } from "../../core/runtime.js";

/**
 * @typedef {import("../../core/runtime.js").Message} Message
 * @typedef {import("../board-store.js").Thing} Thing
 */

export class Party {
  /** @type {Record<string, Message>} what Python says of each, by its id */
  #standings = {};

  /** @param {string[]} ids */
  async refresh(ids) {
    const present = ids.flatMap((id) => {
      const record = read(id);
      return record ? [[id, { ...record, _history: null, _applied: null }]] : [];
    });
    const request = { action: "view_fight", characters: Object.fromEntries(present) };
    const { characters = {} } = await askWhenReady(request);
    const gone = { remark: "This character has been deleted.", is_gone: true };
    this.#standings = Object.fromEntries(ids.map((id) => [id, characters[id] ?? gone]));
  }

  /** Those who take no turn. */
  get down() {
    return Object.keys(this.#standings)
      .filter((id) => this.#standings[id].is_fallen || this.#standings[id].is_gone);
  }

  /**
   * A fighter as its row shows it, whether its hit points are on the board or in a character.
   * @param {Thing} fighter
   * @returns {Thing}
   */
  shown(fighter) {
    const { character, maximum, hit_points } = fighter;
    if (character) return { ...fighter, hit_points: null, ...this.#standings[character] };
    if (!maximum) return { ...fighter, hit_points: null, maximum: null };
    return { ...fighter, is_fallen: hit_points <= 0 };
  }

  /**
   * @param {string} id
   * @param {Message} operation on the track that damage comes off, or on its maximum
   * @param {boolean} [isMaximum]
   */
  async change(id, operation, isMaximum = false) {
    const { key, maximum_key, name } = this.#standings[id] ?? {};
    if (!key || !read(id)) return;
    const answer = await operate(id, { ...operation, key: isMaximum ? maximum_key : key }, {
      prompting: roll,
    });
    const { error, step } = answer;
    const undo = async () => {
      const undone = await operate(id, { kind: "undo", value: step });
      tell(undone.error ?? undone.message);
    };
    const news = error ?? `${name}: ${answer.record._history.at(-1)?.text}`;
    if (error || step) tell(news, step ? { undo } : {});
  }
}
