"""What holds for every kind of source."""

from pathlib import PurePosixPath

import pytest

from rulepress_macros.sources.gathering import LONGEST_LINE, gathered
from rulepress_macros.sources.source import Folder
from tests.support import sites


@pytest.fixture
def gather(tmp_path):
    def run(files, only=None):
        for name, text in files.items():
            sites.write(tmp_path / name, text)
        return gathered(Folder(tmp_path, [*map(PurePosixPath, files)], only), lambda _: None)

    return run


def test_a_folder_of_plain_text_is_read_as_markdown_and_says_so(gather):
    book = gather({"a.txt": "# Fen", "b.txt": "*Wet*"})
    assert book.pages == {PurePosixPath("a.md"): "# Fen", PurePosixPath("b.md"): "*Wet*"}
    assert book.remarks[0].startswith("a.txt: It was read as Markdown")


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("Fen\n\n\tRoll 1d6.\n    Then run.\n", "Fen\n\nRoll 1d6.  \nThen run.\n"),
        (
            "Sky\nd4\tWeather\n1-2\tFog\n3-4\t\tRain | hail\nGo.",
            "Sky\n\n| d4 | Weather |\n|--|--|\n| 1-2 | Fog |\n| 3-4 | Rain \\| hail |\n\nGo.",
        ),
        ("- Row.\n\n    Slowly.\n", None),
        ("Fen\n\n    Newt    4\n    Toad    5\n", None),
        ("```\n    Code\na\tb\tc\nd\te\tf\n```\n", None),
    ],
)
def test_plain_text_may_be_indented_or_set_in_columns(gather, typed, plain):
    book = gather({"a.txt": typed})
    assert [*book.pages.values()] == [plain or typed]
    assert ("Tab key" in book.remarks[-1]) == ("d4" in typed)


def test_plain_text_beside_a_document_is_no_page(gather):
    assert [*gather({"a.txt": "Plot", "b.docx": ""}).pages] == []


def test_a_line_has_a_limit_that_a_picture_does_not_count_towards(gather):
    long = "a" * LONGEST_LINE
    pictures = f'![](data:image/png;base64,{long}) <svg><path d="{long}"/></svg>'
    book = gather({"a.md": pictures, "b.md": f"# B\n{long}."})
    assert [*map(str, book.pages)] == ["a.md"]
    assert book.left_out[0][1].startswith("Line 2 is over the limit of 100,000 characters.")


def test_one_empty_file_is_no_book(gather):
    path = PurePosixPath("a.md")
    assert gather({"a.md": " \n"}, path).left_out == [(path, "It has no text.")]


def test_an_author_cannot_type_a_readers_mark(gather):
    assert [*gather({"a.md": "F\ufdd0e\ufde0n"}).pages.values()] == ["Fen"]
