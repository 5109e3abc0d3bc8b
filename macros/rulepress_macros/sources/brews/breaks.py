"""Joins again what the end of a page or a column cut in two."""

import re

from rulepress_macros.sources import marks
from rulepress_macros.sources.brews.tables import DIVIDER

ITEM = re.compile(r" *(?:[-*+]|\d+[.)]) ")
_FLOATS = re.compile(f"(?:{marks.FLOAT}[^{marks.FLOAT_END}]*{marks.FLOAT_END}| )+")
_RULE = re.compile(r" *(?:_{3,}|-{3,}) *")


def joined(lines: list[str]) -> list[str]:
    """Pictures at the foot of the page wait for the end of what was cut."""
    kept: list[str] = []
    waiting: list[str] = []
    at = 0
    while at < len(lines):
        start = at
        while at < len(lines) and _is_gap(lines[at]):
            at += 1
        gap = lines[start:at]
        is_cut = any(marks.BREAK in line for line in gap)
        repeated = _continuation(kept, lines[at : at + 4]) if is_cut and kept else None
        if repeated is not None:
            waiting += [line for line in gap if marks.FLOAT in line]
            at += repeated
            if kept[-1].startswith(">") and not _goes_on(kept[-1], lines[at:][:1]):
                kept.append(f"> {marks.BREAK}")
        elif gap:
            for line in [*waiting, *gap]:
                kept += ["", line, ""] if marks.FLOAT in line else [""]
            waiting = []
        kept += lines[at : at + 1]
        at += 1
    return [*kept, "", *waiting]


def _is_gap(line: str) -> bool:
    return line.strip() in ("", marks.BREAK) or bool(_FLOATS.fullmatch(line))


def _goes_on(last: str, following: list[str]) -> bool:
    is_unfinished = re.search(r"[\w,;]$", last.rstrip()) and not last.lstrip("> ").startswith("#")
    return bool(is_unfinished and following and following[0].lstrip("> ")[:1].islower())


def _continuation(before: list[str], after: list[str]) -> int | None:
    """If `after` goes on with the last block, how many of its lines only say so."""
    last, (first, second, *_) = before[-1], [*after, "", ""]
    if last.startswith(">"):
        rules = next((at for at, line in enumerate(after) if not _RULE.fullmatch(line)), 0)
        line = [*after, ""][rules]
        opens = r"> *(?:##? |##[^#])" if rules else r"> *(?:\[!|##? |#{4})"
        return rules if line.startswith(">") and not re.match(opens, line) else None
    if "|" in last and "|" in first:
        if not DIVIDER.fullmatch(second):
            return None if DIVIDER.fullmatch([*after, "", "", ""][2]) else 0
        top = len(before) - 1
        while top and "|" in before[top - 1]:
            top -= 1
        is_same = before[top].replace(" ", "") == first.replace(" ", "")
        return 2 if is_same and not _begins_again(before[top + 2 :], after[2:]) else None
    return 0 if (ITEM.match(last) and ITEM.match(first)) or _goes_on(last, after) else None


def _begins_again(rows: list[str], others: list[str]) -> bool:
    """Two tables with the same header each count from 1."""
    firsts = [re.findall(r"^[| ]*0*(\d+)", "".join(one[:1])) for one in (rows, others)]
    return bool(firsts[0]) and firsts[0] == firsts[1]
