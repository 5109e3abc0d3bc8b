"""Reads small books as far as their entries, with no build."""

from rulepress_macros.pages.entries.facets import finished
from rulepress_macros.pages.entries.guessing.front_matter_lists import front_matter_lists
from rulepress_macros.pages.entries.guessing.guessed_lists import guessed_lists
from rulepress_macros.pages.entries.members import chosen
from rulepress_macros.pages.finders.entries import candidates_in
from rulepress_macros.pages.index import findings_in
from rulepress_macros.pages.page import Page, PageOptions
from rulepress_macros.pages.parsing import parse
from rulepress_macros.pages.reading.conversion import EXTENSIONS, Converter
from rulepress_macros.pages.reading.front_matter import FrontMatter

CONVERTER = Converter((*EXTENSIONS, "toc"), {}, lambda *_: False)


def candidates(pages, reference=True):
    found = []
    for path, text in pages.items():
        front = FrontMatter.read(text)
        tree = parse(CONVERTER.convert(path, text[front.length :], front.settings).html)
        title = path.rpartition("/")[2].removesuffix(".md")
        options = PageOptions(reference=reference)
        page = Page(path, "", title, tree, settings=front.settings, options=options)
        found += candidates_in(page, findings_in(page))
    return found


def with_fields(text):
    return [one for one in candidates({"Fen.md": text}) if one.entry.fields]


def texts(found):
    return {label: field.text for label, field in found.entry.fields.items()}


def guessed(pages):
    """Each list as a build would make it from the guess, by its name."""
    book = candidates(pages)
    guesses = guessed_lists(book) or front_matter_lists(book)
    return {one.name: finished(chosen(one, book)) for one in guesses}
