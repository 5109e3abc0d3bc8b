"""Importing a 300-page Word file, beside pandoc alone and an import of its Markdown."""

import re
import subprocess
import time
import zipfile
from functools import partial
from itertools import count
from statistics import median

from tests.benchmarks.results import Result, interleaved
from tests.support import book, sites

ROUNDS = 5
# 150,000 words, which is 300 printed pages.
SIZE = book.Size.of(540)
WORDS_IN_A_RUN = 6
_RUN = re.compile(
    r"<w:r>\s*(?:<w:rPr>((?:(?!</w:r>).)*?)</w:rPr>)?\s*<w:t\b[^>]*>([^<]*)</w:t>", re.S
)
_TYPEFACE = '<w:rFonts w:ascii="Georgia" w:hAnsi="Georgia"/><w:lang w:val="en-GB"/>'


def manuscript():
    """The generated book as one document, with a chapter for each of its sections."""
    chapters = {}
    for path, text in book.pages(SIZE).items():
        text = re.sub(r"\]\([^()#]*#", "](#", re.sub("(?m)^#", "##", text))
        chapters.setdefault(path.rpartition("/")[0], []).append(text)
    return "\n".join(
        f"# Chapter {number}\n\n" + "\n".join(texts)
        for number, texts in enumerate(chapters.values(), 1)
    )


def as_word_saves_it(document):
    """Word cuts text into short runs, each with its own settings, which pandoc's files lack."""

    def cut(run):
        pieces = re.findall(rf"(?:\s*\S+){{1,{WORDS_IN_A_RUN}}}|\s+", run[2])
        start = f'<w:r w:rsidR="00A1B2C3"><w:rPr>{run[1] or ""}{_TYPEFACE}</w:rPr>'
        return "</w:r>".join(f'{start}<w:t xml:space="preserve">{one}</w:t>' for one in pieces)

    return _RUN.sub(cut, document.decode()).encode()


def write_word_file(path):
    path.write_bytes(sites.word_file(manuscript()))
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    parts["word/document.xml"] = as_word_saves_it(parts["word/document.xml"])
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)


def seconds(scratch, *command):
    start = time.perf_counter()
    subprocess.run(command, cwd=scratch, env=sites.QUIET, check=True, capture_output=True)
    return time.perf_counter() - start


def measure(scratch):
    write_word_file(scratch / "marsh.docx")
    numbers = count()

    def imported(source):
        folder = f"book-{next(numbers)}"
        return seconds(scratch, sites.BIN / "rulepress", "new", folder, "--from", source)

    runs = interleaved(
        ROUNDS,
        partial(seconds, scratch, "pandoc", "marsh.docx", "--to=gfm", "--output=marsh.md"),
        partial(imported, "marsh.docx"),
        partial(imported, "marsh.md"),
    )
    tables = [
        sum(page.read_text("utf-8").count("| Result") for page in docs.rglob("*.md"))
        for docs in scratch.glob("book-*/docs")
    ]
    assert set(tables) == {SIZE.tables}
    pandoc, word, markdown = map(median, runs)
    yield Result(
        "Importing 300 pages of Word, to pandoc plus importing its Markdown",
        word / (pandoc + markdown),
        2,
        f"{word:.2f} s against {pandoc:.2f} s and {markdown:.2f} s",
    )
