import shutil

import pdfplumber

from rulepress_macros.build.assets import STATIC
from tests.support import sites
from tests.support.reading import pdf_pages, squeezed
from tests.support.tables import LONG_TABLE, WIDE_TABLE, cells_of

ORDINARY = r"""
# Ordinary

Typed: \# $ @ < \* \_ \\ #let ≥ → Ł. A note[^1], `code`, the note again[^1] and [a link](#lists).

## Lists {#lists}

1. first item
    - nested item

Term
:   its meaning

> quoted words

!!! warning "Mind"
    inside a note, {{ chance("d4=1") }}

    {{ distribution_table("d3") }}

??? note "Folded"
    inside a fold

=== "Tab one"
    first tab

=== "Tab two"
    second tab

```python
print("code # as $ typed")
```

![A die](die.png)

[^1]: footnote words
"""


def add_page(folder, text):
    sites.write(folder / "docs" / "extra.md", text)
    sites.edit(folder / "mkdocs.yml", "  - scout.md\n", "  - extra.md\n  - scout.md\n")


def test_ordinary_markdown_and_large_tables_print_whole(starter):
    shutil.copy(STATIC / "icon-192.png", starter / "docs" / "die.png")
    add_page(starter, f"{ORDINARY}\n{WIDE_TABLE}\n\n{LONG_TABLE}")
    sites.run(starter, "build", "--strict")
    path = starter / "site" / "print" / "booklet-a4.pdf"
    pages = pdf_pages(path)
    wanted = [
        ("# $ @ < * _ \\ #let ≥ → Ł"),
        "first item",
        "nested item",
        "its meaning",
        ("quoted words"),
        "Mind",
        ("inside a note, 25%"),
        "1 33.33%",
        "inside a fold",
        "Tab two",
        "second tab",
        ('print("code # as $ typed")'),
        "footnote words",
        *cells_of(WIDE_TABLE),
        *cells_of(LONG_TABLE),
    ]
    assert [text for text in wanted if squeezed(text) not in "".join(pages)] == []
    assert all("Entry" in page for page in pages if "row" in page and "left" in page)
    with pdfplumber.open(path) as pdf:
        assert sum(len(page.images) for page in pdf.pages) == 1
        assert all(letter["x1"] < page.width - 30 for page in pdf.pages for letter in page.chars)


def test_what_cannot_print_gets_a_warning_with_page_and_remedy(starter):
    sites.write(starter / "docs" / "broken.png", "not a picture")
    add_page(
        starter,
        "# Extra\n\n龍 <video></video> ![far](https://example.invalid/a.png) ![bad](broken.png)",
    )
    with (starter / "docs" / "gm-screen.md").open("a", encoding="utf-8") as screen:
        screen.write(f"\n{LONG_TABLE}\n" * 6)
    lines = sites.run(starter, "build").splitlines()
    for page, fault, remedy in (
        ("extra.md", "龍 (U+9F8D)", "folder called fonts"),
        ("extra.md", "<video>", "screen-only"),
        ("extra.md", "a.png", "docs folder"),
        ("extra.md", "broken.png", "PNG, JPEG or SVG"),
        ("gm-screen.md", "should take one", "Leave something out"),
    ):
        assert any(page in line and fault in line and remedy in line for line in lines), fault
