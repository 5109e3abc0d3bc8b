"""Reading built pages and PDFs back."""

import pdfplumber
from bs4 import BeautifulSoup


def article(site, page):
    html = (site / page / "index.html").read_text(encoding="utf-8")
    return BeautifulSoup(html, "html.parser").article


def words(tag):
    return " ".join(tag.get_text().split())


def rows(table):
    """The text of each body row, without the cells that only a screen shows."""
    cells = (
        row.select("th:not(.screen-only), td:not(.screen-only)") for row in table.select("tbody tr")
    )
    return [[words(cell) for cell in row] for row in cells]


def table_called(tag, caption):
    return next(
        table for table in tag.select("table") if table.caption and caption in words(table.caption)
    )


def squeezed(text):
    return "".join(text.replace("\u200b", "").replace("\xad", "").split())


def pdf_pages(path):
    """Each page's text in the order that it was set, without spaces."""
    with pdfplumber.open(path) as pdf:
        return [squeezed("".join(letter["text"] for letter in page.chars)) for page in pdf.pages]


def printed_words(path):
    """Each page's words, with their places."""
    with pdfplumber.open(path) as pdf:
        return [page.extract_words(use_text_flow=True) for page in pdf.pages]


def inside_margins(path, *, across, down):
    """All the text that lies at least so many millimetres from its page's edges, without spaces.

    Hyphens go too, since any word may have been broken with one.
    """
    across, down = (millimetres * 72 / 25.4 - 1 for millimetres in (across, down))
    with pdfplumber.open(path) as pdf:
        letters = [
            letter["text"]
            for page in pdf.pages
            for letter in page.chars
            if across <= letter["x0"]
            and letter["x1"] <= page.width - across
            and down <= letter["bottom"] - letter["height"] / 2 <= page.height - down
        ]
    return squeezed("".join(letters)).replace("-", "")
