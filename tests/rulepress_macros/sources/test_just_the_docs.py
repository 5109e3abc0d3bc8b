"""A Just the Docs site's callouts, menu, search and Liquid."""

import json
from pathlib import PurePosixPath

import pytest
import yaml

from rulepress_macros.pages.reading.comments import without_comments
from rulepress_macros.sources import just_the_docs
from rulepress_macros.sources.source import Folder, Gathered
from tests.support import sites
from tests.support.reading import article, words

CONFIG = "theme: just-the-docs\ncallouts:\n  house:\n    title: House rule\n    color: red\n"


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("{: .warning }\nDeep\nwater.\n\nMore.", "> [!warning]\n> Deep\n> water.\n\nMore."),
        ("# Fen\nDeep.\n{: .warning }\nMore.", "# Fen\n> [!warning]\n> Deep.\n\nMore."),
        ("{: .house }\n> One.\n>\n> Two.", "> [!danger] House rule\n> One.\n>\n> Two."),
        ("{: .note-title }\n> Boats\n>\n> They leak.", "> [!note] Boats\n> They leak."),
        ("> Boats\n>\n> They leak.\n{: .house-title }", "> [!danger] Boats\n> They leak."),
        ("{: .note }\n> {: .warning }\n> Deep.", "> [!note]\n> > [!warning]\n> > Deep."),
        ("- Row.\n\n  {: .note }\n  Slowly.", "- Row.\n\n  > [!note]\n  > Slowly."),
        ("{: .note }\nA.\n\n{: .tip }\nB.", "> [!note]\n> A.\n\n> [!tip]\n> B."),
        ("> {: .note }\n  Deep\nwater.\n\nMore.", "> > [!note]\n> > Deep\n> > water.\n\nMore."),
        ("> {: .note }\n> Deep\nwater.", "> > [!note]\n> > Deep\n> > water."),
        ("{: .note }\n> Deep\nwater.", "> [!note]\n> Deep\n> water."),
        ("```\n{: .warning }\nDeep.\n```", None),
        ("Deep.\n{: .text-delta }", None),
    ],
)
def test_callouts(tmp_path, typed, plain):
    (tmp_path / "_config.yml").write_text(CONFIG)
    page = PurePosixPath("a.md")
    book = Gathered(Folder(tmp_path, [page]), {page: typed})
    just_the_docs.adapt(book)
    assert book.pages[page] == (plain or typed)


@pytest.mark.parametrize(
    "typed",
    [
        "Secret\nplot.\n{: .d-none }",
        "{: .fs-2 .d-none }\nSecret.",
        "## Secret\n{: .d-none }",
        "{: .d-none }\n```\nSecret\n\nplot\n```",
        "- Secret\n\n- plot\n{: .d-none }",
        "{: .d-none }\nSecret %% of\n\nthe plot %%",
        "*Secret*{: .d-none }",
        '<p class="a d-none">Secret</p>',
        "{% if false %}Secret\n\nplot{% endif %}",
    ],
)
def test_what_the_site_hides_is_not_shown(tmp_path, typed):
    (tmp_path / "_config.yml").write_text(CONFIG)
    page, wide = PurePosixPath("a.md"), "Wide.\n{: .d-none .d-md-block }"
    book = Gathered(Folder(tmp_path, [page]), {page: f"Fen.\n\n{typed}\n\n{wide}"})
    just_the_docs.adapt(book)
    assert without_comments(book.pages[page]).split() == ["Fen.", *wide.split()]
    assert "hides" in book.remarks[0]


def test_a_site_keeps_its_menu_its_search_and_its_raw_liquid(tmp_path):
    raw = "{{ site.baseurl }} and {% if wet %} in"
    pages = {
        "1": ("title: Zones", f"{{% raw %}}{raw} `{{{{ x }}}}`{{% endraw %}}"),
        "2": ("title: Arms", "Sharp."),
        "3": ("title: Tables\nparent: Zones", "Wide."),
        "4": ("title: Tables\nparent: Arms", "Long."),
        "5": ("title: Weather\nparent: Tables\ngrand_parent: Zones", "Drizzle."),
        "6": ("title: Rust\nparent: Tables\nancestor: Arms\nsearch_exclude: true", "Flaking."),
        "7": ("title: Start\nnav_order: 1", "Here."),
    }
    (tmp_path / "notes/pages").mkdir(parents=True)
    (tmp_path / "notes/_config.yml").write_text(CONFIG)
    (tmp_path / "notes/index.md").write_text("# Fen")
    (tmp_path / "notes/last.md").write_text("---\ntitle: Zzz\n---\nEnd.")
    for name, (settings, text) in pages.items():
        (tmp_path / f"notes/pages/{name}.md").write_text(f"---\n{settings}\n---\n{text}\n")
    sites.run(tmp_path, "new", "book", "--from", "notes")
    book = tmp_path / "book"
    assert yaml.safe_load((book / "mkdocs.yml").read_text())["nav"][:5] == [
        "index.md",
        "pages/7.md",
        {"Arms": ["pages/2.md", {"Tables": ["pages/4.md", "pages/6.md"]}]},
        {"Zones": ["pages/1.md", {"Tables": ["pages/3.md", "pages/5.md"]}]},
        "last.md",
    ]
    sites.run(book, "build", "--strict")
    assert words(article(book / "site", "pages/1").p) == f"{raw} {{{{ x }}}}"
    search = str(json.loads((book / "site/search/search_index.json").read_bytes()))
    assert "Drizzle" in search
    assert "Flaking" not in search
