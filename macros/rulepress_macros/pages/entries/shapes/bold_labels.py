"""“**Range:** 60 feet”, with or without the colon, and perhaps several to a line."""

from rulepress_macros.pages.entries.shapes.fields import (
    Labelled,
    is_a_label,
    is_a_sentence,
    labelled,
)
from rulepress_macros.pages.entries.shapes.lines import Line, words_of

_COLONS, _SEPARATORS = (":", "\uff1a"), " ,;|•·"


def bold_fields(line: Line) -> list[Labelled]:
    if line[0].style != "bold" or not _is_label(line, 0):
        return []
    starts = [0, *(at for at in range(1, len(line)) if _starts_another(line, at))]
    fields = []
    for start, end in zip(starts, [*starts[1:], len(line)], strict=True):
        label = line[start].text.strip().rstrip(" :\uff1a.\u00a0")
        text = words_of(line[start + 1 : end]).lstrip(":\uff1a. ").rstrip(_SEPARATORS)
        fields.append(labelled(label, text.removeprefix("– ").removeprefix("— ")))
    return fields


def _has_colon(line: Line, at: int) -> bool:
    return line[at].text.rstrip().endswith(_COLONS) or words_of(line[at + 1 :]).startswith(_COLONS)


def _is_label(line: Line, at: int) -> bool:
    """Unlike the name of a trait, or the first words of a sentence."""
    label, after = line[at].text.strip(), words_of(line[at + 1 :])
    if not is_a_label(label):
        return False
    if _has_colon(line, at):
        return True
    text = after.lstrip(". ")
    if label.endswith(".") or after.startswith("."):
        return bool(text) and (text[0].isdigit() or (text[-1] not in ".!?:" and len(text) < 60))
    has_more = sum(piece.style == "bold" for piece in line) > 2 and any(map(str.isdigit, text[:8]))
    return bool(text) and text[0] not in ",;" and (has_more or not is_a_sentence(text))


def _starts_another(line: Line, at: int) -> bool:
    """A bold word within a value is only stressed."""
    if line[at].style != "bold" or not is_a_label(line[at].text.strip()):
        return False
    before, after = words_of(line[at - 1 : at]), words_of(line[at + 1 : at + 2])
    if _has_colon(line, at):
        return True
    follows_a_value = before.endswith(tuple(_SEPARATORS)) or any(map(str.isdigit, before[-8:]))
    return not _has_colon(line, 0) and follows_a_value and bool(after.strip(_SEPARATORS + "."))
