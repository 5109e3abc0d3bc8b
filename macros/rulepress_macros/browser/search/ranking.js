// Which passages answer a query, and in what order.
import { FORM, isUnspaced, Words, wordsOfRun } from "./words.js";

/**
 * @typedef {object} Passage the top of a page, a section or an entry, as build/search.py writes it
 * @property {string} location
 * @property {string} title HTML, like the text
 * @property {string} text
 * @property {string[]} [names] what else it is called
 * @property {string} [within] where its page lies in the menu
 * @property {string[]} [tags]
 * @property {number} [boost]
 *
 * @typedef {object} Settings
 * @property {import("./words.js").Language} words
 * @property {string} separator
 * @property {Record<string, {boost?: number}>} fields
 *
 * @typedef {object} Term a word that was typed
 * @property {string} word
 * @property {Map<string, number>} like the book's words that resemble it
 * @property {Map<Passage, {score: number, whole: boolean}>} found
 */

/** How a name matches: wholly, but for accents and punctuation, or but for endings, small
 * words and brackets. */
const WRITTEN = 3, SPELT = 2, INFLECTED = 1;
const PAGE_TITLE = 1.5; // against a heading
const BOLD = 2; // a rule sets the term that it defines in bold
const DEFINED = /<strong>[^<]{1,24}<\/strong>/g;
const PHRASE = 3;
const BRACKETS = /\([^()]*\)\s*$/; // as in Spy (NPC)
const USUAL_LENGTH = 100; // words
const ENTITIES = Object.entries({ "&lt;": "<", "&gt;": ">", "&amp;": "&" });

/** @param {string} html */
export function textOf(html) {
  const text = html.replace(/<\/?(strong|code)>/g, "").replace(/<[^>]*>/g, " ");
  return ENTITIES.reduce((text, [entity, sign]) => text.replaceAll(entity, sign), text);
}

/** @param {Passage} passage */
export const pageOf = (passage) => passage.location.split("#")[0];

/** @param {string} name */
const written = (name) => name.normalize().toLowerCase().trim().replace(/\s+/g, " ");

/** @template Key, Value @param {Map<Key, Map<Value, number>>} map @param {Key} key */
function under(map, key) {
  const inner = map.get(key) ?? new Map();
  map.set(key, inner);
  return /** @type {Map<Value, number>} */ (inner);
}

export class Ranking {
  /** @type {Map<string, Map<Passage, number>>} how much each word weighs in each passage */
  weights = new Map();
  /** @type {Map<string, Map<Passage, number>>} how well each name matches each passage */
  names = new Map();
  /** @type {Map<Passage, string>} its words in order, in which to find a phrase */
  wording = new Map();
  /** @type {Map<string, Passage>} the top of each page */
  tops = new Map();

  /** @param {Passage[]} passages @param {Settings} settings */
  constructor(passages, { words, separator, fields }) {
    this.words = new Words(words, separator);
    for (const passage of passages) this.add(passage, fields);
    this.vocabulary = [...this.weights.keys()];
  }

  /** @param {Passage} passage @param {Settings["fields"]} fields */
  add(passage, fields) {
    const isTop = passage.location === pageOf(passage);
    if (isTop) this.tops.set(passage.location, passage);
    /** @param {string} word @param {string} field @param {number} share */
    const weigh = (word, field, share) => {
      const weights = under(this.weights, word), weight = share * (fields[field].boost ?? 1);
      weights.set(passage, (weights.get(passage) ?? 0) + weight);
    };
    const title = textOf(passage.title), text = this.words.of(textOf(passage.text));
    const names = [title, ...passage.names ?? []];
    for (const name of names) {
      for (const [key, match] of this.keysOf(name)) under(this.names, key).set(passage, match);
    }
    const named = new Set(this.words.of(names.join(" ")));
    const share = (0.5 + 0.5 / named.size) * (isTop ? PAGE_TITLE : 1);
    for (const word of named) weigh(word, "title", share);
    for (const word of this.words.of(isTop ? `${passage.tags ?? ""}` : "")) weigh(word, "tags", 1);

    /** @type {Map<string, number>} */
    const counts = new Map();
    for (const word of text) counts.set(word, (counts.get(word) ?? 0) + 1);
    const bold = new Set(this.words.of(textOf(`${passage.text.match(DEFINED) ?? ""}`)));
    // As in BM25, each further mention adds less, and a mention in a long passage is worth less.
    const dilution = 0.6 + 0.6 * text.length / USUAL_LENGTH;
    for (const [word, count] of counts) {
      weigh(word, "text", count / (count + dilution) + (bold.has(word) ? BOLD : 0));
    }
    this.wording.set(passage, ` ${[...this.words.of(title), "|", ...text].join(" ")}`);
  }

  /** Two names match if they share one of these. @param {string} name @returns {[string, number][]} */
  keysOf(name) {
    const words = this.words.of(name);
    const telling = this.words.telling(this.words.of(name.replace(BRACKETS, "")));
    /** @type {[string, number][]} */
    const keys = words.length ? [[words.join(""), SPELT]] : [];
    for (const stem of telling.slice(-1).flatMap((last) => this.words.stems(last))) {
      keys.push([telling.slice(0, -1).join("") + stem, INFLECTED]);
    }
    keys.push([written(name), WRITTEN]);
    return keys.map(([key, match]) => [`${match} ${key}`, match]);
  }

  /** @param {string} word @returns {Term} */
  term(word) {
    const like = this.words.like(word, this.vocabulary);
    /** @type {Term["found"]} */
    const found = new Map();
    for (const [other, nearness] of like) {
      for (const [passage, weight] of under(this.weights, other)) {
        const { score = 0, whole = false } = found.get(passage) ?? {};
        const hit = { score: weight * nearness, whole: nearness >= FORM };
        if (hit.whole === whole ? hit.score > score : hit.whole) found.set(passage, hit);
      }
    }
    return { word, like, found };
  }

  /** The words that were looked for, and the passages that have any, best first. @param {string} query */
  search(query) {
    const typed = this.words.of(query);
    const sought = new Set(this.words.telling(typed).flatMap(wordsOfRun));
    const terms = [...sought].map((word) => this.term(word));
    const phrase = (isUnspaced(query) ? "" : " ") + typed.join(" ");
    /** @type {Map<Passage, number>} */
    const named = new Map(
      this.keysOf(query).flatMap(([key]) => [...this.names.get(key) ?? []])
        .sort(([, one], [, other]) => one - other),
    );
    const passages = new Set([...named.keys(), ...terms.flatMap(({ found }) => [...found.keys()])]);
    const ranked = [...passages].map((passage) => (
      { passage, ...this.judge(passage, named.get(passage) ?? 0, terms, phrase) }
    ));
    ranked.sort(({ merits }, other) => {
      const at = merits.findIndex((merit, at) => merit !== other.merits[at]);
      return at < 0 ? 0 : other.merits[at] - merits[at];
    });
    return { terms, ranked };
  }

  /**
   * Each of a passage's merits decides only between passages that are level on those before it.
   * @param {Passage} passage @param {number} name @param {Term[]} terms @param {string} phrase
   */
  judge(passage, name, terms, phrase) {
    const top = this.tops.get(pageOf(passage)) ?? passage, { boost = 1 } = passage;
    const missing = [], title = this.wording.get(top)?.split("|", 1)[0];
    let score = 0, wholeWords = 0;
    for (const { word, found } of terms) {
      // The page's title speaks for its sections, so “goblin actions” finds the Goblin's Actions.
      const hit = found.get(passage) ?? (title?.includes(` ${word}`) ? found.get(top) : null);
      if (!hit) missing.push(word);
      score += (hit?.score ?? 0) * Math.log(1 + this.wording.size / (found.size || 1));
      wholeWords += Number(hit?.whole ?? false);
    }
    const isPhrase = terms.length > 1 || phrase.includes(" ", 1);
    if (isPhrase && this.wording.get(passage)?.includes(phrase)) score *= PHRASE;
    const isTop = passage === top, isLowered = boost < 1;
    // A page that the author has lowered is first for its own title, and for nothing less.
    const naming = isLowered && !(isTop && name >= SPELT) ? 0 : name;
    const merits = [
      naming,
      Number(isTop && naming > 0),
      -missing.length,
      isLowered ? 0 : wholeWords,
      score * boost,
    ];
    return { merits, missing };
  }
}
