"""A Just the Docs site's callouts, menu, search and Liquid."""

from pathlib import PurePosixPath

import pytest

from rulepress_macros.sources import just_the_docs
from rulepress_macros.sources.source import Folder, Gathered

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
