"""Fields in a row, with no marks: “4 HP, 1 Armor, club (d6)”, or “HD 3, AC 7, Move 12”."""

import re

from rulepress_macros.pages.entries.shapes.fields import OTHER, Labelled, is_a_label, labelled

_BETWEEN = r"(?:,(?!\d)|(?<!\d),|[;|•·\uff0c、]|(?<=\d)\.(?= [^\W\d]))(?![^(\[]*[)\]])"
_WORDS = r"[^\W\d]+\.?(?: [^\W\d]+)?"
_FIGURE_FIRST = rf"(?P<text>[-+−]?[\d½¼][\d/+*]*) ?(?P<label>{_WORDS})(?P<note> ?\(.*\))?\.?"
_LABEL_FIRST = (
    rf"(?P<label>{_WORDS}|[A-Z]{{3,}}\d)(?: ?: ?| )"
    r"(?P<text>[-+−]?(?:[^\W\d]?\d|[½¼]).*?)(?P<note>)\.?"
)
_WORDY = r"(?P<label>[^\W\d]{1,6}):? (?P<text>.+?)(?P<note>)\.?"


def figures_in(text: str) -> list[Labelled]:
    """Nothing, unless the line opens with a field and has another, or has little else."""
    if not re.search(r"\d", text[:30]):
        return []
    parts = [part.strip() for part in re.split(_BETWEEN, text) if part.strip()]
    form = _FIGURE_FIRST if re.fullmatch(_FIGURE_FIRST, parts[0]) else _LABEL_FIRST
    fields, others = list[Labelled](), list[str]()
    for part in parts:
        match = re.fullmatch(form, part) or _abbreviated(part, form)
        if match and is_a_label(match["label"]) and _fits(match["label"], fields):
            fields.append(
                labelled(match["label"].rstrip("."), match["text"] + (match["note"] or ""))
            )
        elif fields:
            others.append(part)
        else:
            return []
    is_short = len(" ".join(others).split()) <= 12
    is_abbreviated = form == _FIGURE_FIRST and fields[0].label.isupper()
    if len(fields) < 3 and not (is_short and (len(fields) == 2 or is_abbreviated)):
        return []
    return fields + [labelled(OTHER, ", ".join(others))] * bool(others)


def _abbreviated(part: str, form: str) -> re.Match[str] | None:
    """Capitals are plainly a label: “AL Chaotic”, or “STR 12” after “4 HP”."""
    match = re.fullmatch(_WORDY if form == _LABEL_FIRST else _LABEL_FIRST, part)
    return match if match and len(match["label"]) > 1 and match["label"].isupper() else None


def _fits(label: str, earlier: list[Labelled]) -> bool:
    """After “4 HP” and three scores, “2 claws” is an attack."""
    return not (len(earlier) > 2 and label[0].islower() and earlier[-1].label[0].isupper())
