"""A cell's value as its number format shows it, or None for a format that is not understood."""

import datetime
import operator
import re
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

_TOKEN = re.compile(r'"[^"]*"|[\\_*].|\[[^\]]*\]|General|.', re.IGNORECASE | re.DOTALL)
_CONDITION = re.compile(r"\[(<>|[<>]=?|=) *(-?\d+(?:\.\d+)?)\]")
_COMPARISONS = {
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    ">": operator.gt,
    ">=": operator.ge,
    "<>": operator.ne,
}
_COLOUR = re.compile(r"\[(black|blue|cyan|green|magenta|red|white|yellow|color ?\d+)\]", re.I)
_CURRENCY = re.compile(r"\[\$([^-\]]*)(?:-[0-9A-F]{1,4}|-[a-z]{2}-[A-Z]{2})?\]")
# These are shown as typed, even without quotes.
_PLAIN = re.compile(r"[-+$():!^&'~{}<>= cfijklopqtuvwxzCFIJKLOPQTUVWXZ]|[^\x00-\x7f]")
_LONGEST = 255  # as in Excel
# A section's shape has a character for each token: " for words, and G for General.
_WORDS = '"'
_DECIMAL = re.compile(r'(["%]*)((?:[0#?](?:[0#?,"]*[0#?])?)?)(?:(\.)([0#?]*))?(,*)(["%]*)')
_FRACTION = re.compile(r'("*)(?:([0#?]+)("+))?[0#?]+/(?:([#?]{1,4})|([1-9]\d*))("*)')
_EXACT = Context(prec=400, rounding=ROUND_HALF_UP)


class _Section:
    """One of the parts between semicolons."""

    def __init__(self) -> None:
        self.shape = ""
        self.texts: list[str] = []
        self.condition: re.Match[str] | None = None

    def add(self, token: str) -> None:
        if condition := _CONDITION.fullmatch(token):
            self.condition = condition
        elif (words := _words(token)) is None:
            mark = "!" if token == _WORDS else token[0].lower()  # a quote left open fits no shape
            self.shape += "G" if token.lower() == "general" else mark
            self.texts.append(token)
        elif words:
            self.shape += _WORDS
            self.texts.append(words)

    def text(self, start: int, stop: int) -> str:
        return "".join(self.texts[start:stop])

    def around(self, value: str) -> str | None:
        if not re.fullmatch(r'"*([G@]"*)?', self.shape):
            return None
        pairs = zip(self.shape, self.texts, strict=True)
        return "".join(text if mark == _WORDS else value for mark, text in pairs)


def formatted(value: object, pattern: str) -> str | None:
    if len(pattern) > _LONGEST:
        return None
    sections = [_Section()]
    for token in _TOKEN.findall(pattern or "General"):
        if token == ";":
            sections.append(_Section())
        else:
            sections[-1].add(token)
    for_text = sections.pop() if len(sections) == 4 or "@" in sections[-1].shape else None
    if isinstance(value, str | bool):
        text = value if isinstance(value, str) else str(value).upper()
        return for_text.around(text) if for_text else text
    if isinstance(value, datetime.date):
        return _date(value, sections[0]) if sections else None
    if not isinstance(value, int | float) or len(sections) > 3:
        return None
    # Spreadsheets round from 15 digits, so 0.145 shows as 15% although the float is a little less.
    number = Decimal(f"{value:.15g}")
    if not sections:
        return _general(number)
    section, is_signed = _section_for(number, sections)
    shown = _number(abs(number), section) if section else None
    if section and shown and is_signed and number < 0 and shown != _number(Decimal(0), section):
        return f"-{shown.lstrip()}"
    return shown


def _words(token: str) -> str | None:
    if currency := _CURRENCY.fullmatch(token):
        return currency[1]
    if _COLOUR.fullmatch(token):
        return ""
    if len(token) > 1:
        return {'"': token[1:-1], "\\": token[1], "_": " ", "*": ""}.get(token[0])
    return token if _PLAIN.fullmatch(token) else None


def _section_for(number: Decimal, sections: list[_Section]) -> tuple[_Section | None, bool]:
    """And whether a minus sign is left for us to add."""
    tests = [section.condition for section in sections if section.condition]
    if not tests:
        at = 1 if number < 0 else 2 if number == 0 else 0
        return (sections[at], False) if at < len(sections) else (sections[0], True)
    if number < 0 and any(Decimal(test[2]) <= 0 for test in tests):
        return None, False  # spreadsheets disagree on whether such a condition drops the sign
    for section in sections:
        test = section.condition
        if not test:
            return (section if section is sections[-1] else None), True
        if _COMPARISONS[test[1]](number, Decimal(test[2])):
            return section, True
    return None, False


def _number(number: Decimal, section: _Section) -> str | None:
    if not re.search("[0#?]", section.shape):
        return section.around(_general(number))
    if parts := _FRACTION.fullmatch(section.shape):
        return _fraction(Fraction(number), section, parts)
    parts = _DECIMAL.fullmatch(section.shape)
    if not parts or ("," in parts[2] and _WORDS in parts[2]):
        return None
    places = parts[4] or ""
    scaled = number.scaleb(2 * section.shape.count("%") - 3 * len(parts[5]))
    rounded = scaled.quantize(Decimal(1).scaleb(-len(places)), context=_EXACT)
    whole, _, decimals = f"{rounded:f}".partition(".")
    digits = whole.lstrip("0").zfill(parts[2].count("0"))
    if _WORDS in parts[2]:
        digits = _spread(digits, section, *parts.span(2))
    elif "," in parts[2]:
        digits = re.sub(r"(?<=\d)(?=(\d{3})+$)", ",", digits)
    decimals = decimals.rstrip("0").ljust(places.rfind("0") + 1, "0")
    before, after = section.text(*parts.span(1)), section.text(*parts.span(6))
    return f"{before}{digits}{parts[3] or ''}{decimals}{after}"


def _spread(digits: str, section: _Section, start: int, stop: int) -> str:
    """Digits fill their places from the right, around any words, as 0"d"0 makes 2d6 of 26."""
    shown = ""
    for at in reversed(range(start + 1, stop)):
        if section.shape[at] == _WORDS:
            shown = section.texts[at] + shown
        else:
            digits, shown = digits[:-1], digits[-1:] + shown
    return digits + shown


def _fraction(number: Fraction, section: _Section, parts: re.Match[str]) -> str:
    if parts[5]:
        below = int(parts[5])
        above = int(number * below + Fraction(1, 2))
    else:
        above, below = number.limit_denominator(10 ** len(parts[4]) - 1).as_integer_ratio()
    shown = f"{above}/{below}"
    if parts[2]:
        whole, above = divmod(above, below)
        first = str(whole or "").zfill(parts[2].count("0"))
        shown = f"{first}{section.text(*parts.span(3))}{above}/{below}" if above else str(whole)
    return section.text(*parts.span(1)) + shown + section.text(*parts.span(6))


def _general(number: Decimal) -> str:
    """A fraction is cut to the ten digits that a cell shows."""
    places = max(0, 9 - max(0, number.adjusted()))
    return f"{number.quantize(Decimal(1).scaleb(-places), context=_EXACT).normalize(_EXACT):f}"


def _date(date: datetime.date, section: _Section) -> str | None:
    """Only the forms that 1-2 or 1/2 may have been turned into."""
    day, month, year = date.day, date.month, f"{date.year % 100:02}"
    shown = {"d": day, "dd": f"{day:02}", "m": month, "mm": f"{month:02}", "y": year, "yy": year}
    parts = re.fullmatch(r'(dd?|mm?|yy?)["/](dd?|mm?|yy?)', section.shape)
    return f"{shown[parts[1]]}{section.texts[parts.end(1)]}{shown[parts[2]]}" if parts else None
