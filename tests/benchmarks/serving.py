"""How soon `serve` shows an edit to a book of 300 pages, beside Material's own server."""

from functools import partial
from statistics import median

from tests.benchmarks.builds import reload
from tests.benchmarks.results import interleaved, ratio
from tests.support import book, sites

ROUNDS = 7


def measure(scratch):
    plain = book.write_plain_site(scratch / "plain")
    ours = book.write_book(scratch / "ours", **book.AS_IN_A_NEW_BOOK)
    page = list(book.pages())[1].removesuffix(".md")
    with sites.serving(ours) as first, sites.serving(plain, "mkdocs") as second:
        runs = interleaved(
            ROUNDS, partial(reload, ours, first, page), partial(reload, plain, second, page)
        )
    name = "300 pages: reload after a one-line edit, to plain Material"
    yield ratio(name, *map(median, runs), 0.15, "s")
