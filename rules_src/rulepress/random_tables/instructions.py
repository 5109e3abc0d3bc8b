"""Words that say more of how to roll than the dice do: “two d6”, “with advantage”, “twice”."""

import re

from rulepress.prose.die_letters import LETTERS
from rulepress.text.words import ANY_LANGUAGE, LANGUAGES, NUMBERS

_said, _finder = ANY_LANGUAGE.pattern, ANY_LANGUAGE.finder
_COUNT = rf"(?:[2-9]|{_said(*NUMBERS[1:])})"
_DIE = rf"\b1?[d{LETTERS}](?P<sides>[0-9]+)"
_OFTEN = rf"(?P<often>{_said('twice', 'thrice')}|{_said('times', number=_COUNT)})\b"
_EDGE = rf"(?:(?P<higher>{_said('twice_for_higher')})|{_said('twice_for_lower')})\b"
_VERB = rf"\b{_said('roll', 'doubtful_roll', 'rolls_it')}\b"

_COUNTED = re.compile(rf"(?i)\b(?P<often>{_said(*NUMBERS[1:])}) {_DIE}(?:['’]?s)?\b")
_REPEATED = (
    re.compile(rf"(?i){_DIE} {_OFTEN}"),
    re.compile(rf"(?i)\b{_OFTEN} (?:{_said('articles')} )?{_DIE}\b"),
)
_WITH_AN_EDGE = re.compile(rf"(?i){_DIE}(?:,? | \()(?:{_said('again')} )?{_EDGE}")
_ANY_EDGE = re.compile(rf"(?i)\b{_EDGE}")
_WITHOUT_DICE = re.compile(rf"(?i){_VERB}(?: {_said('again')})?(?= (?:{_OFTEN}|{_EDGE}))")
_POOL = re.compile(rf"(?i)(?<![\w+])([2-9])[d{LETTERS}]([0-9]+)\b")
_ORDERED = re.compile(rf"(?i){_VERB}(?: {_said('articles')})? $")
_ANY_DIE = re.compile(rf"(?i)[d{LETTERS}][0-9%]")
_CONDITION = _finder("conditions")
_COMBINED = _finder("summed", "highest", "lowest", "better_or_worse", "compared")
_SELECTED = re.compile(rf"(?i)\b{_said('keep', 'drop')}\b(?! {_said('one')}\b)")
_EACH_COLUMN = _finder("each_column")
_ONE_EACH = _finder("one_each")
_ONCE_MORE = _finder("again", "once", "twice", "thrice")
_WORD = re.compile(r"\b[^\W\d]{2,}\b")


def sentences(paragraph: str) -> list[str]:
    return re.split(r"(?<=[.!?])\s+", paragraph)


def in_notation(sentence: str) -> str:
    """With “two d6” and “a d6 twice and add” as 2d6, and “d20 with advantage” as 2d20kh1."""
    sentence = _COUNTED.sub(_pool, sentence)
    for pattern in _REPEATED:
        sentence = pattern.sub(_pool_if_combined, sentence)
    return _WITH_AN_EDGE.sub(_one_of_two, sentence)


def with_dice(paragraph: str, dice: str) -> str:
    """“Roll twice and take the higher” means the table's own dice."""
    return " ".join(
        one
        if _ANY_DIE.search(one) or _CONDITION.search(one)
        else _WITHOUT_DICE.sub(rf"\g<0> {dice}", one)
        for one in sentences(paragraph)
    )


def not_understood(paragraph: str, dice: str, columns: int) -> str | None:
    """The words, if there are any, by which a table is rolled on more than its plain `dice`."""
    if "k" in dice:  # it keeps some of them, so the words were followed
        return None
    written = sentences(paragraph)
    read = [in_notation(one) for one in sentences(with_dice(paragraph, dice))]
    plain = re.compile(rf"(?i)\b1?{re.escape(dice.removeprefix('1'))}\b")
    for index, sentence in enumerate(read):
        if plain.search(sentence):
            is_open = _ANY_EDGE.search(sentence) and not _CONDITION.search(sentence)
            return written[index] if is_open else None
        for pool in _POOL.finditer(sentence):
            if plain.fullmatch(f"d{pool[2]}") and _is_one_roll(pool, read[index + 1 :], columns):
                return written[index]
    return None


def is_by_column(texts: list[str], dice: str, columns: tuple[str, ...]) -> bool:
    """Whether they say so, or ask for as many dice as there are columns."""
    text = in_notation(" ".join(texts))
    if len(columns) < 2 or _EACH_COLUMN.search(text):
        return len(columns) > 1
    if not all(columns):  # a name and its description, which belong together
        return False
    if (str(len(columns)), dice.removeprefix("1")[1:]) in _POOL.findall(text):
        return "k" not in dice
    named = [one for one in columns if re.search(rf"(?i)\b{re.escape(one)}", text)]
    return bool(_ONE_EACH.search(text) or (len(named) > 1 and _ONCE_MORE.search(text)))


def _is_one_roll(pool: re.Match[str], later: list[str], columns: int) -> bool:
    """Whether several dice make one total, rather than a result each or a number of goblins."""
    before, after = pool.string[: pool.start()], pool.string[pool.end() :]
    if _ORDERED.search(before):
        rest = " ".join([after, *later[:1]])
        if int(pool[1]) == columns:
            return bool(_SELECTED.search(rest) and _COMBINED.search(rest))
        return bool(_SELECTED.search(after) or _COMBINED.search(rest))
    # In a language that is not known, the words after the dice might say anything.
    words = _WORD.findall(pool.string.lower())
    is_foreign = LANGUAGES["english"]["small_words"].isdisjoint(words)
    is_an_order = len(_WORD.findall(before)) in (1, 2) and len(_WORD.findall(after)) > 1
    return is_foreign and is_an_order and int(pool[1]) != columns


def _pool(match: re.Match[str]) -> str:
    often = match["often"].lower()
    if often in ANY_LANGUAGE["twice"] | ANY_LANGUAGE["thrice"]:
        count = ANY_LANGUAGE.value(often, "once", "twice", "thrice")
    else:
        count = ANY_LANGUAGE.value(re.findall(_COUNT, often)[0], *NUMBERS)
    return f"{count}d{match['sides']}"


def _pool_if_combined(match: re.Match[str]) -> str:
    """Otherwise, to roll twice is to take two results."""
    return _pool(match) if _COMBINED.search(match.string, match.end()) else match[0]


def _one_of_two(match: re.Match[str]) -> str:
    if _CONDITION.search(match.string, match.end()):
        return match[0]
    return f"2d{match['sides']}k{'h' if match['higher'] else 'l'}1"
