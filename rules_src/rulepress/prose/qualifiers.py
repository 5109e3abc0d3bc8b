"""Words beside a formula that are part of it: “1 or 2 on”, “(min 1)”, “drop the lowest”."""

import re
from functools import cache

from rulepress.dice.expression import bounds
from rulepress.dice.notation import parse
from rulepress.prose.codes import NEIGHBOURHOOD
from rulepress.prose.formulas import MEASURE
from rulepress.prose.phrase import Doubt, Phrase
from rulepress.random_tables.spans import read_spans, with_zero_as
from rulepress.random_tables.table import Span
from rulepress.text.words import ANY_LANGUAGE, LANGUAGES, NUMBERS, Words

_said = ANY_LANGUAGE.pattern
_SEVERAL_DICE = re.compile(r"(?i)(?:[2-9]|[1-9][0-9]+)d[0-9]+")
_LIMIT = re.compile(
    rf"(?i)(?: {MEASURE})?(?:( \()|, )"
    rf"(?:(?P<least>{_said('minimum')})|{_said('maximum')}) ?(?P<limit>[0-9]+)"
    rf"(?(1)(?: {MEASURE})?\)|(?=[).;]|$))"
)
_ON = re.compile(rf"(?i)\s{_said('chance_on')}\s$")
# Spanish has one word for “on” and “in”, and “2 en 1d4 días” is no chance.
_A_DURATION = re.compile(rf"(?i) {_said('counted')}\b")
_WORD_START = re.compile(r"(?<![^\s(\[“\"])[\w<>≤≥]")
_TOTALS = re.compile(r"[^%()\[\]:.]*")
_ARTICLE = rf"(?:{_said('articles')} )"
_ARTICLES = re.compile(rf"(?i)(?<= ){_ARTICLE}")
_ALTERS_A_RANGE = re.compile(rf"(?i)\b{_said('alters_a_range')} {_ARTICLE}?$")
_MEANS_EXACTLY = re.compile(
    rf"(?i)(?:^|[^\w ] ?|\b{_said('small_words', 'about_rolling', 'chance_on')} ){_ARTICLE}?$"
)
_JOINED = re.compile(rf"(?i)\b{_said('either')} $")


def qualified(text: str, formula: Phrase, *, careful: bool) -> Phrase:
    return _with_goal(text, _with_limit(text, _with_kept_dice(text, formula)), careful)


def _with_kept_dice(text: str, phrase: Phrase) -> Phrase:
    for words in LANGUAGES.values() if _SEVERAL_DICE.fullmatch(phrase.notation) else ():
        if kept := _kept(words).match(text, phrase.end):
            count = words.value(kept["before"] or kept["after"] or "1", *NUMBERS)
            which = f"{'d' if kept['drop'] else 'k'}{'l' if kept['low'] else 'h'}"
            return phrase._replace(notation=f"{phrase.notation}{which}{count}")
    return phrase


@cache
def _kept(words: Words) -> re.Pattern[str]:
    """In one language, since the “due” of “keep the best due to luck” is two only in Italian."""
    said = words.pattern
    how_many, filler = rf"(?:[1-9]|{said(*NUMBERS)})\b", rf"(?:{said('the')} )*"
    return re.compile(
        rf"(?i),? \(?(?:{said('then')} )?(?:(?P<drop>{said('drop')})|{said('keep')})"
        rf" {filler}(?:(?P<before>{how_many}) {filler})?"
        rf"(?:(?P<low>{said('lowest')})|{said('highest')})\b(?: (?P<after>{how_many}))?"
    )


def _with_limit(text: str, phrase: Phrase) -> Phrase:
    if not (match := _LIMIT.match(text, phrase.end)):
        return phrase
    limit = f"{'min' if match['least'] else 'max'} {match['limit']}"
    return phrase._replace(end=match.end(), notation=f"{phrase.notation} ({limit})")


def _with_goal(text: str, phrase: Phrase, careful: bool) -> Phrase:
    """The most words before “on” that name some totals, read as a table's rows are."""
    reach = max(0, phrase.start - NEIGHBOURHOOD)
    on = _ON.search(text, reach, phrase.start)
    if not on or _A_DURATION.match(text, phrase.end):
        return phrase
    ends = bounds(parse(phrase.notation).root)
    for word in _WORD_START.finditer(text, reach, on.start()):
        start, totals = word.start(), text[word.start() : on.start()]
        if not (spans := _spans(totals, *ends)):
            continue
        before = text[reach:start]
        # “Beat 7 on 2d6” is not exactly 7, though a 1 or a 6 on a d6 can mean nothing else.
        is_unsure = careful and totals.isdecimal() and spans[0].low not in ends
        if (
            _ALTERS_A_RANGE.search(before)
            or (totals[0].isalpha() and _JOINED.search(before))  # equal to or under 10
            or (is_unsure and not _MEANS_EXACTLY.search(before))
            or not (notation := _compared(phrase.notation, spans))
        ):
            doubt = Doubt("It is not clear which totals succeed.")
            return phrase._replace(start=start, doubt=doubt)
        return phrase._replace(start=start, notation=notation)
    return phrase


def _spans(totals: str, lowest: int, highest: int) -> tuple[Span, ...]:
    spans = read_spans(_ARTICLES.sub("", totals)) if _TOTALS.fullmatch(totals) else ()
    if highest == 100 and totals.endswith("00"):
        spans = tuple(one for span in spans for one in with_zero_as(highest, span))
    ends = [end for span in spans for end in span.ends]
    # In “AC 5, 1 on 1d6” and “Morale 7 and 1 on 1d6”, the first number is another clause's.
    is_one_list = ends == sorted(ends) or (
        "," not in totals and all(lowest <= end <= highest for end in ends)
    )
    return spans if is_one_list else ()


def _compared(dice: str, spans: tuple[Span, ...]) -> str | None:
    match spans:
        case [Span(None, high)]:
            return f"{dice}<={high}"
        case [Span(low, None)]:
            return f"{dice}>={low}"
    if any(None in span for span in spans):
        return None
    ranges = (str(low) if low == high else f"{low}-{high}" for low, high in spans)
    return f"{' or '.join(ranges)} on {dice}"
