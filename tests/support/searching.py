"""Asks a built site's own search worker, as the search box does."""

import html
import json
import re

ASK = """async (queries) => {
  const { base, search } = JSON.parse(document.getElementById("__config").textContent);
  const index = await (await fetch(`${base}/search/search_index.json`)).json();
  const worker = new Worker(search);
  const ask = (type, data) => new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) => resolve(data.data);
    worker.onerror = ({ message }) => reject(message);
    worker.postMessage({ type, data });
  });
  await ask(0, { ...index, options: {} });
  const answers = [];
  for (const query of queries) {
    const { items } = await ask(2, query);
    const head = (lines) => lines.find(({ location }) => !location.includes("#")) ?? lines.at(-1);
    answers.push(items.slice(0, 5).map((lines) => head(lines).location));
  }
  return answers;
}"""


def answers(page, queries):
    """For each query, where the top lines of its first five results lead."""
    queries = [*queries]
    return dict(zip(queries, page.evaluate(ASK, queries), strict=True))


def places_by_name(site):
    """Every page, section and entry that is searched, under each of its names."""
    index = json.loads((site / "search/search_index.json").read_text(encoding="utf-8"))
    places = {}
    for one in index["docs"]:
        for name in (html.unescape(re.sub("<.*?>", "", one["title"])), *one.get("names", ())):
            places.setdefault(name.strip().lower(), set()).add(one["location"])
    return places
