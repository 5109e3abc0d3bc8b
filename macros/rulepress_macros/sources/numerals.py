"""The numbers that a word processor stores, and those that it shows."""

_ROMAN = (
    *((1000, "m"), (900, "cm"), (500, "d"), (400, "cd"), (100, "c"), (90, "xc"), (50, "l")),
    *((40, "xl"), (10, "x"), (9, "ix"), (5, "v"), (4, "iv"), (1, "i")),
)


def number(text: str | None, otherwise: int = 0) -> int:
    return int(text) if text and text.isdecimal() and len(text) < 10 else otherwise


def numeral(count: int, kind: str) -> str:
    """`kind` is as Word names it, such as decimal, upperRoman or lowerLetter."""
    figure = "" if kind == "none" else f"{count:02}" if kind == "decimalZero" else str(count)
    if kind.endswith("Letter") and 0 < count < 1000:
        figure = chr(ord("a") + (count - 1) % 26) * ((count - 1) // 26 + 1)
    elif kind.endswith("Roman") and 0 < count < 4000:
        figure = ""
        for worth, letters in _ROMAN:
            times, count = divmod(count, worth)
            figure += letters * times
    return figure.upper() if kind.startswith("upper") else figure
