"""What the service worker is told to keep unasked. tests/browser/test_offline.py runs it."""

import json
import re

from rulepress_macros.build.offline import WORKER, write_service_worker
from tests.support import sites
from tests.support.spreadsheets import contents


def test_a_big_book_costs_its_pages_and_no_more_than_an_allowance_of_pictures(tmp_path):
    needed = {"index.html": 900_000, "_notes/a/index.html": 10, "search/search_index.json": 900_000}
    icons = {f"icons/{number}.png": 10_000 for number in range(40)}
    later = {"map.jpg": 50_001, "print/tiny.pdf": 10, "exports/foundry.json": 900_000}
    never = {"CNAME": 10, ".nojekyll": 0, "assets/bundle.js.map": 10}
    for name, size in (needed | icons | later | never).items():
        sites.write(tmp_path / name, "x" * size)

    write_service_worker(tmp_path, serving=False)
    script = (tmp_path / WORKER).read_text(encoding="utf-8")
    files = json.loads(re.search(r"const FILES = .*?(\[\{.*\}\])", script)[1])
    first = {file["name"] for file in files if file["first"]}
    assert {file["name"] for file in files} == {*needed, *icons, *later}
    assert first - set(icons) == set(needed)
    assert len(first & set(icons)) == 30


def test_only_our_pages_are_stamped_and_only_once(tmp_path):
    ours = sites.write(tmp_path / "index.html", "<meta content={} name=rulepress><p>Ours")
    theirs = sites.write(tmp_path / "form.html", '<meta name="rulepress-like"><p>The author’s')
    before = theirs.read_bytes()
    write_service_worker(tmp_path, serving=False)
    once = contents(tmp_path)
    version = re.search(r' data-version="(\w+)">', ours.read_text(encoding="utf-8"))[1]
    assert version.encode() in once[WORKER]
    assert theirs.read_bytes() == before
    write_service_worker(tmp_path, serving=False)
    assert contents(tmp_path) == once
