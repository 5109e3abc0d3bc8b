// What counts as a word, and how near one word is to another.
import { plain } from "../scripts/core/letters.js";

/** @typedef {Record<"forms" | "spellings", string[][]> & {small: string[]}} Language */

// In scripts that have no spaces a whole run is one word, and what is typed may lie anywhere in it.
const UNSPACED = ["Han", "Hiragana", "Katakana", "Thai", "Lao", "Khmer", "Myanmar"]
  .map((script) => `\\p{sc=${script}}`).join("") + "ー\\u3099\\u309a";
const HAS_UNSPACED = new RegExp(`[${UNSPACED}]`, "u");
/** The 3 of 3d6 stands alone, so that d6 is found. */
export const WORD = new RegExp(
  `\\d+(?=[dD]\\d)|[${UNSPACED}]+|(?:(?![${UNSPACED}])[\\p{L}\\p{N}\\p{M}])+`,
  "gu",
);
// Firefox has had it only since 125.
const SEGMENTER = Intl.Segmenter && new Intl.Segmenter(undefined, { granularity: "word" });
const PARTICLE = /^\p{sc=Hiragana}{1,2}$/u; // such as の and では

/** How much a word of the book counts, by how it resembles the word that was typed. */
export const SAME = 1, FORM = 0.8;
const BEGUN = 0.5, MISTYPED = 0.4, AKIN = 0.3, WITHIN = 0.2;
const SHORTEST_STEM = 3;

/** @param {string} word */
export const isUnspaced = (word) => HAS_UNSPACED.test(word);

/**
 * The words of a run that was typed without spaces, each of which may then lie anywhere.
 * @param {string} run
 */
export function wordsOfRun(run) {
  if (!SEGMENTER || !isUnspaced(run)) return [run];
  const words = [...SEGMENTER.segment(run.normalize())].map(({ segment }) => segment);
  const telling = words.filter((word) => !PARTICLE.test(word));
  return telling.length ? telling.map(plain) : [run];
}

export class Words {
  /** @param {Language} language @param {string} separator where else the author parts words */
  constructor({ forms, spellings, small }, separator) {
    this.separator = new RegExp(separator, "g");
    this.forms = forms.map((pair) => pair.map(plain));
    this.spellings = Object.fromEntries(spellings.map((pair) => pair.map(plain)));
    this.variants = new RegExp(Object.keys(this.spellings).join("|"), "g");
    this.small = new Set(this.of(small.join(" ")));
  }

  /** In small letters, with no accents and in one spelling. @param {string} text @returns {string[]} */
  of(text) {
    const bare = plain(text.replace(this.separator, " "));
    return bare.replace(this.variants, (variant) => this.spellings[variant]).match(WORD) ?? [];
  }

  /** Without words such as “the”, unless there are no others. @param {string[]} words */
  telling(words) {
    const telling = words.filter((word) => !this.small.has(word));
    return telling.length ? telling : words;
  }

  /** Whatever the word may be a form of: wolves gives wolves, wolve, wolv and wolf. @param {string} word */
  stems(word) {
    const stems = this.forms.filter(([, ending]) => word.endsWith(ending))
      .map(([instead, ending]) => word.slice(0, -ending.length) + instead);
    return [word, ...stems.filter((stem) => stem.length >= SHORTEST_STEM)];
  }

  /**
   * Those of the book's words that resemble one that was typed, and how much each counts.
   * @param {string} typed @param {string[]} vocabulary
   */
  like(typed, vocabulary) {
    const stems = this.stems(typed), mayLieWithin = isUnspaced(typed);
    const isNumbered = /\d/.test(typed);
    /** @param {string} word */
    const nearness = (word) => {
      if (word === typed || (mayLieWithin && word.includes(typed))) return SAME;
      const shared = sharedStart(word, typed);
      if (shared && this.stems(word).some((stem) => stems.includes(stem))) return FORM;
      if (shared === typed.length) return BEGUN;
      if (isNumbered) return 0;
      // Endings that no list has, in any language: encumbered and encumbrance, волка and волков.
      const rest = Math.max(word.length, typed.length) - shared;
      if ((shared >= 4 && rest <= 2) || (shared >= 6 && rest <= shared)) return AKIN;
      return typed.length >= 4 && word.includes(typed) ? WITHIN : 0;
    };
    /** @type {Map<string, number>} */
    const found = new Map();
    for (const word of vocabulary) {
      const near = nearness(word);
      if (near) found.set(word, near);
    }
    if (typed.length < 4 || isNumbered || [...found.values()].some((near) => near >= BEGUN)) {
      return found;
    }
    for (const word of vocabulary) {
      if (isOneSlipFrom(word, typed)) found.set(word, MISTYPED);
    }
    return found;
  }
}

/** @param {string} one @param {string} other */
function sharedStart(one, other) {
  let length = 0;
  while (length < one.length && one[length] === other[length]) length++;
  return length;
}

/** A letter is wrong, missing or extra, or two are swapped. @param {string} word @param {string} typed */
function isOneSlipFrom(word, typed) {
  if (Math.abs(word.length - typed.length) > 1) return false;
  const at = sharedStart(word, typed), meant = word.slice(at), got = typed.slice(at);
  return [got, got.slice(1)].includes(meant.slice(1)) || meant === got.slice(1) ||
    meant === got[1] + got[0] + got.slice(2);
}
