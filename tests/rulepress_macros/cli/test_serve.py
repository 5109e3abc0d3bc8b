"""`rulepress serve` writes only what is asked for, and must never show what is out of date."""

from urllib.error import HTTPError

import pytest

from tests.support import sites


def test_a_save_reaches_every_page_that_depends_on_it(starter):
    docs = starter / "docs"
    sites.write(docs / "a.md", '# A\n\n[[b]] needs {{ rule("task_roll.target") }}.')
    sites.write(docs / "plot.md", "---\nprivate: true\n---\nCockatrice")
    sites.edit(starter / "mkdocs.yml", "  - index.md\n", "  - index.md\n  - a.md\n")
    with sites.serving(starter) as address:
        sites.wait_for(f"{address}a/", "<a>b</a> needs 22.")
        sites.write(docs / "b.md", "Newts")
        sites.wait_for(f"{address}a/", '<a href="../b/">b</a>')
        assert b"Newts" in sites.fetch(f"{address}search/search_index.json")
        assert b"Cockatrice" in sites.fetch(f"{address}search/search_index.json")
        sites.edit(starter / "rules" / "rulebook.toml", "target = 22", "target = 23")
        sites.wait_for(f"{address}a/", "needs 23.")
        (docs / "b.md").unlink()
        sites.edit(docs / "a.md", "# A", "# Renamed")
        sites.wait_for(address, "Renamed")
        assert b"Newts" not in sites.fetch(f"{address}search/search_index.json")
        with pytest.raises(HTTPError, match="404"):
            sites.fetch(f"{address}b/")


def test_a_slip_in_the_settings_shows_in_the_page_until_it_is_mended(starter):
    config = starter / "mkdocs.yml"
    good = config.read_text(encoding="utf-8")
    slips = {
        good.replace("nav:", "nav: ["): "line",
        good.replace("name: material", "name: materal"): "materal",
        good.replace("name: material", "name: mkdocs"): "needs the Material theme",
        "site_name: Mine": "does not use Rulepress",
    }
    sites.write(config, f"{good}\n\t- tab")
    with sites.serving(starter) as address:
        sites.wait_for(address, "Fix this, save")
        for text, advice in slips.items():
            sites.write(config, good)
            sites.wait_for(f"{address}scout/", "Advancement")
            sites.write(config, text)
            page = sites.wait_for(f"{address}scout/", "Fix this, save")
            assert advice in page.partition("<script>")[0]
            assert "livereload" in page
    assert "Traceback" not in (starter / "serve.log").read_text(encoding="utf-8")
