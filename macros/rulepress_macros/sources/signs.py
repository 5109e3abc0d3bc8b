"""Signs that were typed in a font such as Wingdings, which keeps them where letters belong."""

from collections.abc import Iterator

from rulepress_macros.sources.marks import unmarked

_UNKNOWN = "\ufffd"
_PRIVATE = 0xF000  # a word processor may add this to a sign's number
# Signs that follow each other, by the number of the first.
_STRETCHES = {
    "wingdings": {
        0x4A: "☺😐☹💣☠",
        0x6C: "●❍■□◻❑❒⬧⧫◆❖⬥⌧",
        0x81: "①②③④⑤⑥⑦⑧⑨⑩",
        0x8C: "❶❷❸❹❺❻❼❽❾❿",
        0x9F: "•▪○",
        0xA7: "▪☐",
        0xAA: "✦★",
        0xD8: "➢",
        0xDF: "←→↑↓",
        0xE7: "←→↑↓",
        0xEF: "⇦⇨⇧⇩⬄",
        0xFB: "✗✓☒☑",
    },
    "wingdings 2": {0x4F: "✗✓☒☑☒☒", 0xA3: "☐"},
    "wingdings 3": {},
    "webdings": {0x61: "✓", 0x72: "✗"},
    "symbol": {
        0x21: "!∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_",  # noqa: RUF001
        0x61: "αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼",  # noqa: RUF001
        0xA2: "′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…",  # noqa: RUF001
        0xC6: "∅",
        0xD2: "®©™∏√⋅¬",
        0xDB: "⇔⇐⇑⇒⇓◊",
        0xE5: "∑",
    },
}
_FONTS = {
    font: {at: sign for first, signs in stretches.items() for at, sign in enumerate(signs, first)}
    for font, stretches in _STRETCHES.items()
}


class Signs:
    def __init__(self) -> None:
        self._unknown = 0

    def legible(self, text: str, font: str) -> str:
        """The same in any font."""
        signs = _FONTS.get(font.lower())
        if signs is None and text.isascii():
            return text
        return "".join(self._sign(one, signs) for one in unmarked(text))

    def remarks(self) -> Iterator[str]:
        if self._unknown:
            yield (
                f"Signs in a font such as Wingdings are shown as {_UNKNOWN} ({self._unknown} in "
                "all). Type them in an ordinary font."
            )

    def _sign(self, character: str, signs: dict[int, str] | None) -> str:
        page, place = divmod(ord(character), 256)
        if character.isspace() or not (page * 256 == _PRIVATE or (not page and signs is not None)):
            return character
        sign = " " if chr(place) == " " else (signs or {}).get(place, _UNKNOWN)
        self._unknown += sign == _UNKNOWN
        return sign
