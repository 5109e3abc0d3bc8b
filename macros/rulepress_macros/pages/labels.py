"""Names for the log: “Bog newt: bite” for the 1d4 in a stat block, and a name for each table."""

import re
from bisect import bisect_left
from functools import lru_cache
from itertools import chain
from operator import itemgetter

from rulepress.random_tables.forms import Forms
from rulepress.random_tables.surroundings import without_dice
from rulepress_macros.pages.grid import Grid
from rulepress_macros.pages.outline import Block
from rulepress_macros.pages.tree import Element, Node, Run

Subject = tuple[str, ...]
"""Whom or what some dice belong to, from the widest name to the narrowest."""

_LONGEST_LABEL = 60
_MOST_WORDS = 4
_CLAUSE_BREAK = re.compile(r"[,;:.!?()\[\]|•·—–\n]| - ")
_SMALL_WORDS = {
    *("a", "an", "the", "and", "or", "of", "to", "in", "on", "at", "for", "with", "by", "from"),
    *("is", "are", "has", "have", "if", "as", "per", "each", "when", "that", "it", "its", "but"),
    *("their", "his", "her", "your", "you", "they", "then", "until", "while", "which", "take"),
    *("can", "will", "may", "must", "unless", "instead", "etc", "roll", "rolls", "i", "we"),
}
_OWNER = re.compile(r"(.*[^\W\d])\W*?(?:\([^()]*|\[|:)\s*$", re.DOTALL)
_DOER = re.compile(r"(.*\w) (?:does|do|deals?|inflicts?|causes?)(?: [\w/+-]*\d[\w/+-]*| or)*[ /]$")
_COUNT = re.compile(r"^(?:\W|\d+\b|x\b)+", re.IGNORECASE)
# What the lines of a stat block begin with, which is no one's name.
_FIELD = re.compile(
    r"(?i)(?:(?:no|number)\b.*|att(?:acks?)?|atk|damage|dmg|h[dp]|na|hit (?:dice|points)|ac|armou?r"
    r"(?: class)?|treasure.*|morale|special|notes?|effect|duration|range"
    r"|crit(?:ical)? damage|recharge|roll.*)"
)
_IN_FIELD = re.compile(r"(?s).*\b(?P<field>Att|Atk|NA|HD|Hit Points|Hit Dice)\b:?")
_DIE = re.compile(r"(?i)(?<![^\W\d])d[0-9%]")
_TABLE_NUMBER = re.compile(r"^Table(?: [0-9.-]+)?\s*[:–—-]\s*")
_ROLL = re.compile(r"(?i)\b(?:roll|rolls|table below|following)\b")


def dice_title(subject: Subject, before: str, written: str, after: str) -> str:
    """`before` and `after` are the rest of the line that the dice are written in."""
    field = ""
    if match := _IN_FIELD.match(before):
        field, before = match["field"], before[match.end() :]
    what = _owner(before) or _phrase(before, written, after) or field
    names = [name for name in subject if name]
    what = what.removeprefix(f"{names[-1]} ") if names else what
    if what and not (names and what.casefold() in names[-1].casefold()):
        names.append(what)
    return ": ".join(names[-2:]) or written


def subject_in_prose(heading: str, block: Block, text: Run) -> Subject:
    """A monster may have a heading, or only its name in bold before or above its figures."""
    owners = (_leading_label(one) for one in block.element.lineage() if one.tag == "li")
    titles = map(_whole_label, block.before[:1])
    labels = chain([_label_of_line(block.element, text)], owners, titles)
    return heading, next(
        (one for one in labels if _is_a_name(one) and not _FIELD.fullmatch(one)), ""
    )


def subject_in_cell(heading: str, grid: Grid, cell: Element, text: Run) -> Subject:
    """A cell of bare dice is known by its row and its column, as in “Club: Damage”."""
    if label := _label_of_line(cell, text):
        return heading, label
    if cell not in grid.by_element:
        return (heading,)
    _, down, across, *_ = grid.by_element[cell]
    row, header = grid.results[down], grid.results[0]
    own = next(filter(_is_a_name, row[:across]), "").strip(" :")
    column = next(filter(_is_a_name, header[across : across + 1] if down else []), "")
    if _FIELD.fullmatch(own):
        return (f"{column or heading}: {own}",)
    return (heading, own) if re.search(r"[^\W\d]{3}", row[across]) else (heading, own, column)


def _is_a_name(text: str) -> bool:
    return (
        len(text) <= _LONGEST_LABEL
        and bool(re.match(r"\W*[^\W\d]", text))
        and not _DIE.search(text)
    )


def _label(node: Node) -> str:
    if not isinstance(node, Element) or node.tag not in ("strong", "b", "em", "i", "a"):
        return ""
    words = node.words().strip(" :.")
    return words if len(words) <= _LONGEST_LABEL else ""


def _leading_label(element: Element) -> str:
    """The bold or italic words that a paragraph opens with."""
    for node in element.children:
        if isinstance(node, Element):
            return _leading_label(node) if node.tag == "p" else _label(node)
        if isinstance(node, str) and node.strip():
            break
    return ""


@lru_cache(maxsize=1)
def _whole_label(paragraph: Element) -> str:
    label = _leading_label(paragraph)
    return label if label == paragraph.words(inline=True).strip(" :.") else ""


def _label_of_line(element: Element, text: Run) -> str:
    """The last name to open a line before the text, since one paragraph may list many monsters."""
    labels = _line_labels(element)
    within = (one for one in text.parent.lineage() if one.parent is element)
    position = text.position if text.parent is element else _positions(element)[next(within)]
    index = bisect_left(labels, position, key=itemgetter(0))
    return labels[index - 1][1] if index else ""


@lru_cache(maxsize=1)  # asked for each of a paragraph's dice in turn
def _line_labels(element: Element) -> list[tuple[int, str]]:
    """Each with its position among the children."""
    labels, opens_line = [], True
    for position, node in enumerate(element.children):
        if isinstance(node, Element):
            if opens_line and _is_a_name(name := _label(node)) and not _FIELD.fullmatch(name):
                labels.append((position, name))
            opens_line = node.tag == "br"
        elif isinstance(node, str):
            ends_line = node.rstrip(" ").endswith("\n")
            opens_line = ends_line or (opens_line and node.isspace())
    return labels


@lru_cache(maxsize=1)
def _positions(element: Element) -> dict[Node, int]:
    return {node: position for position, node in enumerate(element.children)}


def table_name(block: Block, forms: Forms) -> str:
    """Its caption, a label just above it, or its heading."""
    labels = [caption.words() for caption in block.element.elements("caption")]
    for paragraph in block.before[:1]:
        label = _leading_label(paragraph)
        is_all = without_dice(paragraph.words(inline=True), forms) == without_dice(label, forms)
        if is_all or paragraph in block.element.lineage():
            labels.append(label)
    labels = [_TABLE_NUMBER.sub("", without_dice(label, forms)) for label in labels]
    if name := next(
        (label for label in labels if _is_a_name(label) and not _ROLL.search(label)), ""
    ):
        return _capitalised(name)
    headings = (without_dice(section.heading, forms) for section in block.section.lineage())
    return _capitalised(next(filter(None, headings), "Table"))


def _capitalised(name: str) -> str:
    return name[:1].upper() + name[1:]


def _owner(before: str) -> str:
    """The bite of “bite (1d4)”, “Bite: 1d4” and “the bite does 1d4”."""
    match = _DOER.match(before) or _OWNER.match(before)
    words = _COUNT.sub("", _CLAUSE_BREAK.split(match[1])[-1]).split() if match else []
    last_small = max((at for at, word in enumerate(words[:-1]) if _joins(word)), default=-1)
    return " ".join(_trimmed(words[last_small + 1 :][-_MOST_WORDS:]))


def _phrase(before: str, written: str, after: str) -> str:
    """The dice with a word or two on each side, as in “regenerate within 1d4 days”."""
    nearest = _CLAUSE_BREAK.split(before)[-1].split()[-2:]
    leading = _trimmed([word for word in nearest if not re.search(r"\d", word)], ends=False)
    trailing = []
    for word in _CLAUSE_BREAK.split(after)[0].split()[:2]:
        if word.lower() in _SMALL_WORDS or not word[0].isalpha():
            break
        trailing.append(word)
    return " ".join([*leading, written, *trailing]) if leading or trailing else ""


def _joins(word: str) -> bool:
    """Unlike the “of” in “wand of sparks”, which is part of a name."""
    return word.lower() in _SMALL_WORDS - {"of", "the"}


def _trimmed(words: list[str], *, ends: bool = True) -> list[str]:
    while words and words[0].lower() in _SMALL_WORDS:
        words = words[1:]
    while ends and words and words[-1].lower() in _SMALL_WORDS:
        words = words[:-1]
    return words
