"""Names for the log: “Bog newt: bite” for the 1d4 in a stat block, and a name for each table."""

import re

from rulepress.random_tables.clues import without_dice
from rulepress.random_tables.forms import Forms
from rulepress.random_tables.spans import read_spans
from rulepress_macros.pages.rolls.document import Element, Text
from rulepress_macros.pages.rolls.grids import Grid
from rulepress_macros.pages.rolls.outline import Block

_LONGEST_LABEL = 60
_MOST_WORDS = 4
_CLAUSE_BREAK = re.compile(r"[,;:.!?()\[\]|•·—–\n]| - ")
_SMALL_WORDS = {
    *("a", "an", "the", "and", "or", "of", "to", "in", "on", "at", "for", "with", "by", "from"),
    *("is", "are", "has", "have", "if", "as", "per", "each", "when", "that", "it", "its", "but"),
    *("their", "his", "her", "your", "you", "they", "then", "until", "while", "which", "take"),
}
_OWNER = re.compile(r"(.*[^\W\d])\W*?(?:\([^()]*|\[|:)\s*$", re.DOTALL)
_DOER = re.compile(r"(.*\w) (?:does|do|deals?|inflicts?|causes?)(?: [\w/+-]*\d[\w/+-]*| or)*[ /]$")
_COUNT = re.compile(r"^(?:\W|\d+\b|x\b)+", re.IGNORECASE)
# What the lines of a stat block begin with, which is no one's name.
_FIELD = re.compile(
    r"(?i)(?:(?:no|number)\b.*|att(?:acks?)?|atk|damage|dmg|h[dp]|hit (?:dice|points)|ac|armou?r"
    r"(?: class)?|treasure.*|morale|special|notes?|effect|duration|range|critical damage|roll.*)"
)
_ROLL = re.compile(r"(?i)\b(?:roll|rolls|table below|following)\b")


def dice_title(subject: str, before: str, written: str, after: str) -> str:
    """`before` and `after` are the rest of the line that the dice are written in."""
    what = _owner(before) or _phrase(before, written, after)
    if not what or what.casefold() in subject.casefold():
        return subject or written
    return f"{subject}: {what}" if subject else what


def subject_in_prose(heading: str, paragraph: Element) -> str:
    """A monster may have a heading, or only its name in bold in front of its figures."""
    label = _leading_label(paragraph)
    return label if label and not _FIELD.fullmatch(label) else heading


def subject_in_cell(heading: str, grid: Grid, cell: Element) -> str:
    """A cell of bare dice is known by its row and its column, as “Club, Damage” is."""
    if label := _leading_label(cell):
        return label
    down, across = grid.place_of(cell)
    row = grid.texts[down]
    own = next((text for text in row[:across] if text and not read_spans(text)), "").strip(" :")
    column = grid.texts[0][across] if down and across < len(grid.texts[0]) else ""
    own, column = (text if len(text) <= _LONGEST_LABEL else "" for text in (own, column))
    if _FIELD.fullmatch(own):
        return f"{column or heading}: {own}"
    if re.search(r"[^\W\d]{3}", row[across]):
        return own or heading
    return f"{own or heading}: {column}" if column else own or heading


def _leading_label(element: Element) -> str:
    """The bold or italic words that a paragraph opens with."""
    for node in element.children:
        if isinstance(node, Element):
            is_label = node.tag in ("strong", "b", "em", "i", "a")
            words = node.words().strip(" :.") if is_label else ""
            return words if len(words) <= _LONGEST_LABEL and re.match(r"[^\W\d]", words) else ""
        if isinstance(node, Text) and node.text.strip():
            break
    return ""


def table_name(block: Block, forms: Forms) -> str:
    """Its caption, a label just above it, or its heading."""
    labels = [caption.words() for caption in block.element.elements("caption")]
    for paragraph in block.before[:1]:
        label = _leading_label(paragraph)
        is_all = without_dice(paragraph.words(inline=True), forms) == without_dice(label, forms)
        if is_all or paragraph in block.element.lineage():
            labels.append(label)
    labels = [without_dice(label, forms) for label in labels]
    if name := next((label for label in labels if label and not _ROLL.search(label)), ""):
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
    leading = _trimmed(_CLAUSE_BREAK.split(before)[-1].split()[-2:], ends=False)
    trailing = []
    for word in _CLAUSE_BREAK.split(after)[0].split()[:2]:
        if word.lower() in _SMALL_WORDS or not word[0].isalpha():
            break
        trailing.append(word)
    leading = [word for word in leading if not re.search(r"\d", word)]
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
