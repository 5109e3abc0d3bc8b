// The part of a passage that shows why it was found, with the words marked.
import { textOf } from "./ranking.js";
import { FORM, isUnspaced, SAME, WORD } from "./words.js";

const LONGEST = 240, LEAD = 60; // characters

/** @param {string} text */
export const escaped = (text) => text.replace(/[&<"]/g, (sign) => `&#${sign.charCodeAt(0)};`);

export class Excerpts {
  /** @param {import("./words.js").Words} words @param {import("./ranking.js").Term[]} terms */
  constructor(words, terms) {
    this.words = words;
    this.terms = terms;
    /** @type {Map<string, import("./ranking.js").Term | undefined>} */
    this.known = new Map();
  }

  /** The words of the text that were looked for. @param {string} text */
  hitsIn(text) {
    return [...text.matchAll(WORD)].flatMap(({ 0: word, index }) => {
      if (!this.known.has(word)) {
        const parts = this.words.of(word);
        this.known.set(word, this.terms.find(({ like }) => parts.some((one) => like.has(one))));
      }
      const term = this.known.get(word);
      if (!term) return [];
      const nearness = term.like.get(this.words.of(word)[0]) ?? 0;
      const inner = isUnspaced(word) ? this.hitsInRun(word, index) : [];
      return inner.length ? inner : [{ term, nearness, word, at: index }];
    });
  }

  /** A run without spaces may hold several. @param {string} run @param {number} start */
  hitsInRun(run, start) {
    const hits = this.terms.flatMap((term) => {
      const word = term.word.normalize(), at = run.indexOf(word);
      return at < 0 ? [] : [{ term, nearness: SAME, word, at: start + at }];
    });
    let end = 0;
    return hits.sort((one, other) => one.at - other.at).filter(({ word, at }) => {
      if (at < end) return false;
      end = at + word.length;
      return true;
    });
  }

  /** As HTML. @param {string} text */
  marked(text) {
    let html = "", done = 0;
    for (const { word, at } of this.hitsIn(text)) {
      html += `${escaped(text.slice(done, at))}<mark>${escaped(word)}</mark>`;
      done = at + word.length;
    }
    return html + escaped(text.slice(done));
  }

  /**
   * The paragraph, item or row that has most of the words that the title lacks, or else the opening.
   * @param {string} html @param {string} title
   */
  best(html, title) {
    const inTitle = this.hitsIn(title).map(({ term }) => term);
    const terms = this.terms.filter((term) => !inTitle.includes(term));
    const blocks = html.split(/<\/?(?:p|li|pre)>/).map((block) => textOf(block).trim())
      .filter(Boolean);
    let best = { worth: 0, text: blocks.join(" "), at: 0 };
    for (const text of blocks) {
      if (best.worth >= FORM * terms.length) break;
      const hits = this.hitsIn(text);
      const worth = terms.reduce((sum, term) => (
        sum + Math.max(0, ...hits.filter((hit) => hit.term === term).map((hit) => hit.nearness))
      ), 0);
      if (worth > best.worth) best = { worth, text, at: hits[0].at };
    }
    return around(best.text, best.at);
  }
}

/** Cut between words, where there are spaces. @param {string} text @param {number} at */
function around(text, at) {
  const start = at > LONGEST - LEAD ? at - LEAD : 0, end = start + LONGEST;
  let part = text.slice(start, end);
  if (start) part = part.replace(/^(\S{0,20} )?/, "…");
  return end < text.length ? part.replace(/( \S{0,20})?$/, "…") : part;
}
