"""What follows a complete roll: a label, or a mistake with a likely fix."""

import re

from rulepress.dice.scanner import LETTER, WORD_END, Scanner

_IN_WORDS = rf"[^-\d¼½¾+*/#%!<>=≥≤(){{}}]|(?<!\s)[-/](?={LETTER})"
_LABEL = re.compile(rf"\s+{LETTER}(?:{_IN_WORDS})*$|(?:[cegps]p|hp|xp|ft)\.?$")
# Words that would change the roll. As a label they would be ignored, and the result wrong.
_INSTRUCTIONS = {
    "plus|minus|times(?= )|divided|halved|doubled|twice": "write arithmetic with +, −, × and /.",
    "keep(ing)?|drop(ping)?|highest|lowest|best|worst": "write 4d6kh3 to keep, or 4d6dl1 to drop.",
    "re-?roll(s|ed|ing)?": "write 2d6r1 to reroll ones, or 2d6ro1 to reroll them once.",
    "explod(e|es|ing)": "put ! straight after the sides, as in 3d6!.",
    r"rounded|round(ing)?\s+(up|down)": "division rounds down. To round up, write (1d6+1)/2.",
    r"or\s+(more|less|higher|lower|better|over|under)": "compare with a sign, as in 3d6≥11.",
    "(dis)?adv(antage)?|dis": "put one adv or dis straight after the roll, as in d20+5 adv.",
}
_NOTATION = (
    (
        rf"([kd][hl]|cs|r[or]?){WORD_END}",
        "plain dice take rerolls and one keep, drop or count, straight after the sides, "
        "as in 4d6r1kh3.",
    ),
    (r"[dwkt][0-9%]|df\b", "put + before more dice. To keep or drop some, write 4d6kh3 or 4d6dl1."),
    (r"[kdlh]\b", "say which dice to keep or drop, as in 4d6kh3 or 4d6dl1."),
)
_STRAYS = (
    (r"[0-9({]", "put +, − or × before this, or close up the space."),
    (r"[)}]", "this bracket was never opened."),
    (r"[≥≤<>=]", "compare only once. For a range, write 9-12 on 3d6."),
    (r"!", "put one ! straight after the sides, as in 3d6!."),
    (r"[.,][0-9]+(?![0-9]*[dwkt][0-9%f])", "use whole numbers."),
    (r"[,;]", "give one expression at a time, in a box of its own. To add them, use +."),
    (r"#", "put the number of totals first, as in 6#4d6kh3."),
    (r"[-+*/]", "put brackets round what comes before, as in (1d6−1 min 1)×10."),
    (LETTER, "a label comes last, after a space, and has only words: 2d6 goblins."),
    ("", "this is not part of a roll. Write dice such as 3d6+2 or 3d6≥11."),
)


def label(scanner: Scanner) -> str:
    """The words that end the text. Anything else that is left is refused."""
    if scanner.finished:
        return ""
    rest = scanner.plain[scanner.position :].lstrip()
    for words, advice in _INSTRUCTIONS.items():
        if found := re.search(rf"\b({words})\b", rest):
            raise scanner.error(advice, len(scanner.plain) - len(rest) + found.start())
    for pattern, advice in _NOTATION:
        if re.match(pattern, rest):
            raise scanner.error(advice)
    if match := scanner.take(_LABEL):
        return " ".join(scanner.text[match.start() :].split())
    raise scanner.error(next(advice for pattern, advice in _STRAYS if re.match(pattern, rest)))
