"""A brew's notes, monsters, definitions and tables, in the Markdown that a book reads."""

import re
from collections.abc import Iterator
from itertools import groupby

from rulepress_macros.sources import marks
from rulepress_macros.sources.brews.breaks import ITEM, joined
from rulepress_macros.sources.brews.elements import titled_callout
from rulepress_macros.sources.brews.tables import DIVIDER, table

_HEADING = re.compile(r"(#{1,6}) +(.*)")
_RULE = re.compile(r" *(?:_{3,}|-{3,}|\*{3,}|<hr>) *")
_FIELD = re.compile(r"(?:[-*] +)?(\*\*[^*]+\*\*.*)")
_TRAIT = re.compile(r"(?:\*\*|__)[*_]?[^*_]+[.:][*_]{2,3} ")
_DEFINITION = re.compile(r"(?!#)([^|]*?) *::(?!:) *(.*)")
_QUOTED_PROSE = re.compile(r" *>[> ]*+(?!#|\[!|___|---)[^|]+")
_PROSE = re.compile(r" *[*_\[(]{0,3}[^\W_][^|]*")
_DEEPEST = 10


def written(text: str, *, legacy: bool) -> str:
    lines = _blocks(text.split("\n"), legacy, 0)
    text = "\n".join(_tidy(_without_skipped_levels(_monsters_among_headings(lines))))
    if legacy:  # a rule is not drawn, and only takes the bullets off a list
        text = re.sub(r"(?<=\n\n)---\n\n(?=[-*] )", "", text)
    # Spaces and breaks within a sentence were fitted to the old columns.
    text = re.sub(r"(?<=[\w,]) *<br> *(?=[a-z])|(?<! ) *+(?:&\w+sp; *)+", " ", text)
    return re.sub(r"(?m)(?<=[^ \n]) $", "", text) + "\n"


def _blocks(lines: list[str], legacy: bool, depth: int) -> list[str]:
    lines = joined([part for line in _quoted_whole(lines) for part in _paragraphs(line, legacy)])
    done: list[str] = []
    for is_quote, group in groupby(lines, lambda line: line.startswith(">") and depth < _DEEPEST):
        if not is_quote:
            done += _plain([*group], legacy)
            continue
        inside = _tidy(_blocks([re.sub(r"^> ?", "", one) for one in group], legacy, depth + 1))
        is_ruled = False
        while done and (not done[-1] or _RULE.fullmatch(done[-1])):
            is_ruled |= bool(done.pop())
        if not inside:
            done.append("")
        elif is_ruled and re.match(r"#{1,3} ", inside[0]):
            done += ["", marks.MONSTER, *inside, marks.MONSTER_END, ""]
        elif legacy and not depth and not inside[0].startswith("[!"):
            done += titled_callout("note", "\n".join(inside)).split("\n")
        else:
            inside = _tidy(_monsters_among_headings(inside))
            if inside[1:2] == [""] and inside[0].startswith("[!"):
                del inside[1]
            if inside[0].strip() == "[!quote]":  # it would be given a title
                del inside[0]
            done += ["", *(f"> {line}" for line in inside), ""]
    return done


def _quoted_whole(lines: list[str]) -> Iterator[str]:
    """A paragraph in a quotation may go on in lines that have no >."""
    last = ""
    for line in lines:
        goes_on = _QUOTED_PROSE.fullmatch(last) and _PROSE.fullmatch(line) and not ITEM.match(line)
        yield (last := f"> {line}" if goes_on and marks.PARAGRAPH not in last else line)


def _paragraphs(line: str, legacy: bool) -> list[str]:
    """A line, or the several that it stands for. One in a quotation waits for that to be read."""
    if line.lstrip().startswith(">"):
        return [line.lstrip()]
    if line.count("|") > 1 or DIVIDER.fullmatch(line):
        return [line.replace(marks.PARAGRAPH, " ").strip()]
    if ITEM.match(line) or _HEADING.match(line):
        return [line.replace(marks.PARAGRAPH, " ").rstrip()]
    if marks.PARAGRAPH in line:
        parts = line.split(marks.PARAGRAPH)
        return [one for part in parts for one in (*_paragraphs(part.strip(), legacy), "")][:-1]
    if re.fullmatch(r":+|(?:<br>|&\w+sp;|\s)+", line.strip()):
        return [""]
    if legacy:
        line = re.sub(r"^ {0,3}(#{1,6})(?=[^#\s])", r"\1 ", line)
    line = re.sub(r"^(?:&\w+sp;|<br>)(?:&\w+sp;|<br>| )*", marks.PARAGRAPH, line)
    if line.startswith(marks.PARAGRAPH):  # an indent that was typed by hand
        return ["", line[1:]]
    return [re.sub(r"^(?::-:|:-|-:) +|^ {1,3}(?=#)", "", line)]


def _plain(lines: list[str], legacy: bool) -> Iterator[str]:
    for has_bars, group in groupby(lines, lambda line: "|" in line and not _HEADING.match(line)):
        rows = [*group]
        if has_bars and any(map(DIVIDER.fullmatch, rows)) and not DIVIDER.fullmatch(rows[0]):
            yield from ("", *table(rows, merges=not legacy), "")
            continue
        for line, following in zip(rows, [*rows[1:], ""], strict=True):
            if legacy and re.fullmatch(r"_{3,} *", line) and ITEM.match(following):
                yield ""  # it only took the bullets off the list
            elif _HEADING.match(line):
                yield from ("", " ".join(line.replace("<br>", " ").split()), "")
            elif re.fullmatch(r" *_{3,} *", line):
                yield from ("", "---", "")
            elif not legacy and (defined := _DEFINITION.fullmatch(line)):
                yield from ("", _definition(*defined.groups()), "")
            elif not legacy and following.startswith("::") and line.strip():
                yield from ("", _definition(line.strip(), ""))
            else:
                yield line


def _definition(term: str, meaning: str) -> str:
    if re.match(r"\w", term) and "*" not in term and not ITEM.match(term):
        term = f"**{term.removesuffix(':')}:**"
    return f"{term} {meaning}".strip()


def _monsters_among_headings(lines: list[str]) -> list[str]:
    """A monster's name is no higher than the next heading, which would else be part of it."""
    done: list[str] = []
    following, end = 2, None
    for at in reversed(range(len(lines))):
        line = lines[at]
        if line == marks.MONSTER_END and end is None:
            end = at
        elif line == marks.MONSTER and end is not None:
            done += reversed([*_monster(lines[at + 1 : end], min(max(following, 2), 5))])
            end = None
        elif end is None:
            following = len(heading[1]) if (heading := _HEADING.match(line)) else following
            done.append(line)
    return done[::-1] if end is None else [*lines[:end], *done[::-1]]


def _without_skipped_levels(lines: list[str]) -> list[str]:
    """A brew's levels are chosen for their looks: a table's title is of the fifth."""
    headings = [_HEADING.fullmatch(line) for line in lines]
    levels = sorted({one[1] for one in headings if one})
    return [
        f"{levels[0]}{'#' * levels.index(one[1])} {one[2]}" if one else line
        for line, one in zip(lines, headings, strict=True)
    ]


def _monster(lines: list[str], level: int) -> Iterator[str]:
    is_in_fields = True
    # Its name may be of any level, if a rule shows that fields follow.
    first = next(filter(None, lines), "") if any(map(_RULE.fullmatch, lines)) else ""
    for line in lines:
        if _RULE.fullmatch(line):
            yield ""
        elif heading := _HEADING.match(line):
            is_in_fields = is_name = len(heading[1]) <= 2 or line == first
            yield f"{'#' * (level + (not is_name))} {heading[2]}"
        elif _TRAIT.match(line):
            is_in_fields = False
            yield from ("", line)
        elif is_in_fields and (field := _FIELD.fullmatch(line.strip())):
            yield from ("", field[1])
        else:
            yield line
    yield ""


def _tidy(lines: list[str]) -> list[str]:
    """One empty line between blocks, and no line break at the end of one."""
    text = "\n".join(line if line.strip("> ") else line.strip() for line in lines)
    text = re.sub(r"(?<![ >])(?: |<br>)++(?=\n\n|\n?\Z)|(?<=>) ++$", "", text, flags=re.M)
    return re.sub(r"\n{3,}", "\n\n", text).strip("\n").splitlines()
