"""Words that say more of how to roll than the dice do: “two d6”, “with advantage”, “twice”."""

import re

from rulepress.prose.die_letters import LETTERS
from rulepress.text.words import ANY_LANGUAGE, NUMBERS, language_of

_said, _finder = ANY_LANGUAGE.pattern, ANY_LANGUAGE.finder
_COUNT = rf"(?:[2-9]|{_said(*NUMBERS[1:])})"
_DIE = rf"\b1?[d{LETTERS}](?P<sides>[0-9]+)"
_OFTEN = rf"(?P<often>{_said('twice', 'thrice')}|{_said('times', number=_COUNT)})\b"
_EDGE = rf"(?:(?P<higher>{_said('twice_for_higher')})|{_said('twice_for_lower')})\b"
_VERB = rf"\b{_said('roll', 'doubtful_roll', 'rolls_it')}\b"
_RANK = rf"{_said('highest', 'lowest', 'compared')}\b"
_KEPT = (
    rf"\b{_said('keep', 'drop')} (?:(?:[1-9]|{_said('the', *NUMBERS)}) )*"
    rf"(?:{_RANK}|{_said('better_or_worse')}\b)"
)
_FILLER = _said("totals", "a_roll", "the", "again", "those_dice", "within_names", *NUMBERS)
# An order opens with its verb, and says no more after the dice than what they are for.
_OPENING = rf"\W*(?:{_said('points_onward')} [^,]*, )?{_VERB}(?: {_said('again', 'articles')})*"
_CLOSE = (
    rf"(?: {_FILLER})*"
    rf"\)?(?:,? {_said('points_onward')}\b.*|,? (?:\w+ ){{1,4}}{_said('table')}(?: \w+)?)?\W*$"
)

KEEPS = re.compile(r"[kd][hl]")
_ORDER = re.compile(rf"(?i){_OPENING}")
_BEFORE_THE_DICE = re.compile(rf"(?i){_OPENING} |(?:[^0-9]*\()?")
_ENDS = re.compile(rf"(?i){_CLOSE}")
_COUNTED = re.compile(rf"(?i)(?<![\w+-])(?P<often>{_COUNT}) {_DIE}(?:['’]?s)?\b")
_UNNAMED = re.compile(rf"(?i)({_VERB} {_COUNT}) {_said('several_dice')}\b")
_REPEATED = (
    re.compile(rf"(?i){_DIE} {_OFTEN}"),
    re.compile(rf"(?i)\b{_OFTEN} (?:{_said('articles')} )?{_DIE}\b"),
)
_WITH_AN_EDGE = re.compile(rf"(?i){_DIE}(?:,? | \()(?:{_said('again')} )?{_EDGE}")
_WITHOUT_DICE = re.compile(rf"(?i){_VERB}(?: {_said('again')})?(?= (?:{_OFTEN}|{_EDGE}))")
_POOL = re.compile(rf"(?i)(?<![\w+])([2-9])[d{LETTERS}]([0-9]+)\b")
_SEVERAL = re.compile(rf"(?i)\b(?:{_OFTEN}|{_COUNT} ?[d{LETTERS}][0-9]|{_said('several_dice')}\b)")
_ANY_DIE = re.compile(rf"(?i)[d{LETTERS}][0-9%]")
_CONDITION = _finder("conditions")
_PURPOSE = re.compile(rf"(?i)\b{_said('points_onward')} {_said('conditions')}\b")
_SUMMED = _finder("summed")
_SUM = re.compile(rf"(?i)\b{_said('summed')}{_CLOSE}")
_SELECTED = re.compile(
    rf"(?i)\b{_EDGE}|{_KEPT}|(?<=[0-9])\W+{_RANK}|\b{_RANK}(?= \w+ {_COUNT} ?[d{LETTERS}])"
)
_GOES_ON = re.compile(rf"(?i)[.;] (?={_KEPT}(?: {_FILLER})*(?:[.:!]|$))")
_EACH_COLUMN = _finder("each_column")
_SEPARATELY = _finder("separately")
_AGAIN_FOR = re.compile(rf"(?i)\b{_said('again_for')} (?:{_said('the')} )?(?P<what>[^,.;:]+)")
_WORD = re.compile(r"\b[^\W\d]{2,}\b")


def sentences(paragraph: str) -> list[str]:
    return re.split(r"(?<=[.!?])\s+", paragraph)


def is_an_order(sentence: str) -> bool:
    """“Roll d6” is, but “Elves roll d6” and “At night, roll d6” are not."""
    return bool(_ORDER.match(sentence))


def adds_its_dice(paragraph: str) -> bool:
    """As “and add them” does, where “and add your level” adds something else."""
    return any(map(_SUM.search, sentences(paragraph)))


def in_notation(sentence: str) -> str:
    """With “two d6” and “a d6 twice and add” as 2d6, and “d20 with advantage” as 2d20kh1.

    The rows bear out a sum, but not a choice of dice, so that must be all that the sentence says.
    """
    read = _COUNTED.sub(_pool, sentence)
    for pattern in _REPEATED:
        read = pattern.sub(_pool_if_combined, read)
    if not (selected := _SELECTED.search(read)):
        return read
    dice = _WITH_AN_EDGE.search(read) or _POOL.search(read)
    if dice and _BEFORE_THE_DICE.fullmatch(read, 0, dice.start()):
        return (
            _WITH_AN_EDGE.sub(_one_of_two, read) if _ENDS.match(read, selected.end()) else sentence
        )
    return sentence


def with_dice(paragraph: str, dice: str) -> str:
    """“Roll twice and take the higher” and “Roll two dice” mean the table's own."""
    return " ".join(
        one
        if _ANY_DIE.search(one)
        else _UNNAMED.sub(rf"\1 {dice}", _WITHOUT_DICE.sub(rf"\g<0> {dice}", one))
        for one in _orders(paragraph)
    )


def not_understood(paragraph: str, dice: str, page: str) -> str | None:
    """The words, if there are any, by which a table is rolled on more than its plain `dice`."""
    if KEEPS.search(dice):  # it keeps some of them, so the words were followed
        return None
    plain = re.compile(rf"(?i)\b1?{re.escape(dice.removeprefix('1'))}\b")
    for sentence in _orders(paragraph):
        read = in_notation(with_dice(sentence, dice))
        if _SELECTED.search(sentence) and not _is_an_exception(sentence, plain):
            return sentence
        if plain.search(read) and is_an_order(read) and not _SEVERAL.search(read):
            return None
        for pool in _POOL.finditer(read):
            if plain.fullmatch(f"d{pool[2]}"):
                is_a_sum = is_an_order(read) and _SUM.search(read)
                if is_a_sum or _is_foreign_order(pool, page or paragraph):
                    return sentence
    return None


def is_by_column(texts: list[str], dice: str, columns: tuple[str, ...], *, careful: bool) -> bool:
    """Whether they say so, or order a roll for each column."""
    if len(columns) < 2 or any(map(_EACH_COLUMN.search, texts)):
        return len(columns) > 1
    if not all(columns):  # a name and its description, which belong together
        return False
    orders = (one for text in texts for one in _orders(text) if re.search(f"(?i){_VERB}", one))
    return any(
        _names_each_roll(one, dice, columns) or (careful and _has_a_die_each(one, dice, columns))
        for one in orders
    )


def _orders(paragraph: str) -> list[str]:
    """Its sentences, with “Roll twice. Take the lower.” as one."""
    return sentences(_GOES_ON.sub(", ", paragraph))


def _is_an_exception(sentence: str, plain: re.Pattern[str]) -> bool:
    """Whether words that choose among dice are for some rolls only, or are not about dice."""
    selected = _SELECTED.search(sentence)
    if not selected or _CONDITION.search(_PURPOSE.sub("", sentence)):
        return True
    if not (re.fullmatch(f"(?i){_EDGE}", selected[0]) or _SEVERAL.search(sentence)):
        return True
    if not is_an_order(sentence):
        return not (_ANY_DIE.search(sentence) and re.search(f"(?i){_VERB}", sentence))
    die = plain.search(sentence, 0, selected.start())
    is_set_off = die and sentence[die.end() :].lstrip().startswith((",", "(", ";"))
    return bool(is_set_off and not _ENDS.match(sentence, selected.end()))


def _is_foreign_order(pool: re.Match[str], page: str) -> bool:
    """In a language that is not known, the words after the dice might say anything."""
    before, after = pool.string[: pool.start()], pool.string[pool.end() :]
    words = _WORD.findall(pool.string.lower())
    if is_an_order(before) or not language_of(page)["small_words"].isdisjoint(words):
        return False
    return len(_WORD.findall(before)) in (1, 2) and len(_WORD.findall(after)) > 1


def _names_each_roll(order: str, dice: str, columns: tuple[str, ...]) -> bool:
    """“Roll again for the noun”, or “once for the prefix and once for the suffix”."""
    again = _AGAIN_FOR.search(order)
    if again and again["what"].lower() in map(str.lower, columns[1:]):
        return True
    its_own = rf"(?:{_said('once')}|1?{re.escape(dice.removeprefix('1'))}) (?:\w+ ){{1,2}}"
    return _names_all(order, columns, "" if _SEPARATELY.search(order) else its_own)


def _has_a_die_each(order: str, dice: str, columns: tuple[str, ...]) -> bool:
    """“Roll 2d4” over two columns, or a second roll for what one of them may be called."""
    if again := _AGAIN_FOR.search(order):
        return len(columns) == 2 and bool(_WORD.fullmatch(again["what"]))
    order = in_notation(with_dice(order, dice))
    pool = _POOL.search(order)
    if not pool or (int(pool[1]), f"d{pool[2]}") != (len(columns), dice.removeprefix("1")):
        return False
    return is_an_order(order) and bool(_ENDS.match(order, pool.end()) or _names_all(order, columns))


def _names_all(order: str, columns: tuple[str, ...], before: str = "") -> bool:
    return all(re.search(rf"(?i)\b{before}{re.escape(one)}", order) for one in columns)


def _pool(match: re.Match[str]) -> str:
    often = match["often"].lower()
    if often in ANY_LANGUAGE["twice"] | ANY_LANGUAGE["thrice"]:
        count = ANY_LANGUAGE.value(often, "once", "twice", "thrice")
    else:
        count = ANY_LANGUAGE.value(re.findall(_COUNT, often)[0], *NUMBERS)
    return f"{count}d{match['sides']}"


def _pool_if_combined(match: re.Match[str]) -> str:
    """Otherwise, to roll twice is to take two results."""
    rest = match.string[match.end() :]
    return _pool(match) if _SUMMED.search(rest) or _SELECTED.search(rest) else match[0]


def _one_of_two(match: re.Match[str]) -> str:
    return f"2d{match['sides']}k{'h' if match['higher'] else 'l'}1"
