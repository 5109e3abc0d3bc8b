import json

from tests.support import sites

PAGE = """# Goblins

They bite for {{ dice("1d6") }} damage.<del> Or more.</del> <button>Tap me</button>

<div data-search-exclude><div>Secret</div>Still secret</div>

| Name | Blank | Notes |
|--|--|--|
| Snag | | Sly<br>Quick |

Lair
:   A cave
:   A ruin

{{ dice_box("3d6") }}

<h2 id="hidden" data-search-exclude>Hidden</h2>

Nothing.
"""


def test_the_index_holds_a_page_s_words_and_none_of_its_controls(starter):
    sites.without_pdfs(starter)
    sites.write(starter / "docs/index.md", PAGE)
    sites.run(starter, "build")
    index = json.loads((starter / "site/search/search_index.json").read_text(encoding="utf-8"))
    [text] = [one["text"] for one in index["docs"] if one["location"].partition("#")[0] == ""]
    assert " ".join(text.replace("<p>", " ").replace("</p>", " | ").split()).split(" |") == [
        "They bite for 1d6 damage.",
        " Name · Blank · Notes",
        " Snag · Sly Quick",
        " Lair: A cave: A ruin",
        "",
    ]


def test_a_given_language_overrides_the_guess_and_a_pipeline_is_warned_of(starter):
    sites.without_pdfs(starter)
    settings = "- search: {lang: de, pipeline: [stemmer]}"
    sites.edit(starter / "mkdocs.yml", "- search", settings)
    assert "pipeline has no effect" in sites.run(starter, "build")
    index = json.loads((starter / "site/search/search_index.json").read_text(encoding="utf-8"))
    assert {"der", "the"} <= {*index["config"]["words"]["small"]}
