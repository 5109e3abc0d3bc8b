"""Fields in a row, with no marks: “4 HP, 1 Armor, club (d6)”, or “HD 3, AC 7, Move 12”."""

import re

from rulepress_macros.pages.entries.shapes.fields import OTHER, Labelled, is_a_label, labelled

_BETWEEN = r"(?:,(?!\d)|(?<!\d),|[;|•·\uff0c、]|(?<=\d)\.(?= [^\W\d]))(?![^(\[]*[)\]])"
_WORDS = r"[^\W\d]+\.?(?:[ /][^\W\d]+)?"
_PARTICLE = r"(?:[a-z]['’]|[a-z]{2} (?=\w{4}))?"  # 1 d’armure, 1 de Armadura
_FIGURE_FIRST = (
    rf"(?P<text>[-+−]?[\d½¼][\d/+*]*) ?{_PARTICLE}(?P<label>{_WORDS})(?P<note> ?\(.*\))?\.?"
)
_LABEL_FIRST = (
    rf"(?P<label>{_WORDS}|[A-Z]{{3,}}\d)(?: ?: ?| )(?P<text>[-+−]?(?:[^\W\d]?\d|[½¼]).*?)\.?"
)
_WORDY = r"(?P<label>[^\W\d]+)(?P<colon>:)? (?P<text>.+?)\.?"


def figures_in(text: str) -> list[Labelled]:
    """Nothing, unless the line opens with a field and has another, or has little else."""
    if not re.search(r"\d", text[:30]):
        return []
    parts = [part.strip() for part in re.split(_BETWEEN, text) if part.strip()]
    form = _FIGURE_FIRST if re.fullmatch(_FIGURE_FIRST, parts[0]) else _LABEL_FIRST
    fields, others = list[Labelled](), list[str]()
    for part in parts:
        match = re.fullmatch(form, part) or _in_another_form(part, form)
        if match and is_a_label(match["label"]) and _fits(match["label"], fields):
            note = match.groupdict().get("note") or ""
            fields.append(labelled(match["label"].rstrip("."), match["text"] + note))
        elif fields:
            others.append(part)
        else:
            return []
    is_short = len(" ".join(others).split()) <= 12
    is_abbreviated = form == _FIGURE_FIRST and fields[0].label.isupper()
    if len(fields) < 3 and not (is_short and (len(fields) == 2 or is_abbreviated)):
        return []
    return fields + [labelled(OTHER, ", ".join(others))] * bool(others)


def _in_another_form(part: str, form: str) -> re.Match[str] | None:
    """Capitals or a colon plainly make a label: “AL Chaotic”, or “STR 12” after “4 HP”."""
    if form == _FIGURE_FIRST:
        match = re.fullmatch(_LABEL_FIRST, part)
    elif match := re.fullmatch(_FIGURE_FIRST, part):
        return match if match["label"][0].isupper() else None
    elif (match := re.fullmatch(_WORDY, part)) and match["colon"]:
        return match
    return match if match and 1 < len(match["label"]) < 7 and match["label"].isupper() else None


def _fits(label: str, earlier: list[Labelled]) -> bool:
    """After “4 HP” and three scores, “2 claws” is an attack."""
    return not (len(earlier) > 2 and label[0].islower() and earlier[-1].label[0].isupper())
