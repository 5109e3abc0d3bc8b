// Answers Material's search box, in place of its own worker.
import { escaped, Excerpts } from "./excerpts.js";
import { pageOf, Ranking, textOf } from "./ranking.js";

/** @typedef {ReturnType<Ranking["search"]>["ranked"][number]} Found */

const SETUP = 0, READY = 1, RESULT = 3; // the kinds of Material's messages
const MOST_EXCERPTS = 100; // passages; any others show just their titles
/** @type {Ranking} */
let ranking;
/** @type {import("./ranking.js").Passage[]} */
let passages;

addEventListener("message", ({ data: { type, data } }) => {
  if (type !== SETUP) return postMessage({ type: RESULT, data: answer(data) });
  passages = data.docs;
  ranking = new Ranking(passages, data.config);
  postMessage({ type: READY });
});

/** One item for each page, which is led by the best of its passages. @param {string} query */
function answer(query) {
  const { terms, ranked } = ranking.search(query);
  const excerpts = new Excerpts(ranking.words, terms);
  /** @type {Map<string, ReturnType<typeof lineFor>[]>} */
  const pages = new Map();
  ranked.forEach((found, place) => {
    const lines = pages.get(pageOf(found.passage)) ?? [];
    lines.push(lineFor(found, place, !lines.length, excerpts));
    pages.set(pageOf(found.passage), lines);
  });
  // Material heads an item with the line whose address has no #, or else with its last.
  const items = [...pages.values()].map(([best, ...others]) =>
    best.location.includes("#") ? [...others, best] : [best, ...others]
  );
  const title = textOf(ranked[0]?.passage.title ?? "").toLowerCase();
  const begun = query.split(/[\s-]/).pop() ?? "";
  return { items, suggest: title.split(/[\s-]/).filter((word) => word.startsWith(begun)) };
}

/** @param {Found} found @param {number} place @param {boolean} leads @param {Excerpts} excerpts */
function lineFor({ passage, missing }, place, leads, excerpts) {
  const top = ranking.tops.get(pageOf(passage)) ?? passage, isTop = passage === top;
  const name = textOf(passage.title);
  const excerpt = place < MOST_EXCERPTS
    ? excerpts.best(passage.text || textAfter(passage), name)
    : "";
  const text = excerpt && `<p>${excerpts.marked(excerpt)}</p>`;
  let title = excerpts.marked(name);
  if (leads) {
    const within = [top.within, isTop ? "" : top.title].filter(Boolean).join(" / ");
    if (within) title += `<span data-within="${escaped(textOf(within))}"></span>`;
    if (!isTop) title += text; // Material gives a heading line no text, unless it is a page's top
  }
  return {
    location: isTop && !leads ? `${passage.location}#` : passage.location,
    title,
    text,
    tags: isTop ? passage.tags?.map(escaped) : undefined,
    score: -place, // Enter follows the line with the highest
    // Material lists those that are missing, and under search.highlight marks the rest on the page.
    terms: Object.fromEntries([
      ...excerpts.hitsIn(`${name} ${excerpt}`).map(({ word }) => [word, true]),
      ...missing.map((word) => [word, false]),
    ]),
  };
}

/** A heading that has no text of its own shows the next one's. @param {Found["passage"]} passage */
function textAfter(passage) {
  const next = passages[passages.indexOf(passage) + 1];
  return next && pageOf(next) === pageOf(passage) ? next.text : "";
}
