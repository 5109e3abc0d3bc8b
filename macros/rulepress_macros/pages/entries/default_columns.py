"""The columns of a list whose author has not chosen any."""

from collections import Counter, defaultdict
from collections.abc import Container, Mapping, Sequence
from statistics import median

from rulepress.entries.entry import Field
from rulepress_macros.pages.entries.columns import is_numeric
from rulepress_macros.pages.entries.found import FoundEntry

_MOST_COLUMNS, _LONGEST_CELL = 6, 30
_FEWEST_FIGURES = 3  # which no words may crowd out
_FEWEST_SHORT = 3  # with fewer, there is room for one long column
_FEWEST_SCORES = 6
_NEARLY_ALL = 0.9


def default_columns(
    entries: Sequence[FoundEntry], by_label: Mapping[str, list[Field]], useful: Container[str]
) -> tuple[str, ...]:
    """Short fields that many have and that tell entries apart, figures before words.

    A block of scores gives way to the rest. Within one, the figures that vary most come first,
    as hit points do beside strength.
    """
    figures = {label for label, fields in by_label.items() if is_numeric(fields)}
    scores = _scores(entries, figures)
    texts = {label: Counter(one.text for one in fields) for label, fields in by_label.items()}

    def is_short(label: str) -> bool:
        return median(len(one.text.partition(" (")[0]) for one in by_label[label]) <= _LONGEST_CELL

    def rank(label: str) -> tuple[int, ...]:
        is_dull = max(texts[label].values()) >= _NEARLY_ALL * len(entries)
        is_rare = len(by_label[label]) < _NEARLY_ALL * len(entries)
        variety = len(texts[label]) * (label in scores)
        is_words = label not in figures
        is_minor = is_dull or (is_rare and is_words)
        return label not in useful, is_minor, label in scores, is_rare, is_words, -variety

    common = [label for label, fields in by_label.items() if 3 * len(fields) >= len(entries)]
    varied = [label for label in common if len(texts[label]) > 1] or common
    ranked = sorted(filter(is_short, varied), key=rank)
    main = [label for label in ranked if label in figures][:_FEWEST_FIGURES]
    short = [*dict.fromkeys((*main, *ranked))][:_MOST_COLUMNS]
    long = [label for label in varied if not is_short(label)][: len(short) < _FEWEST_SHORT]
    return tuple(label for label in by_label if label in (*short, *long))


def _scores(entries: Sequence[FoundEntry], figures: set[str]) -> set[str]:
    """The labels of any block that is many figures and little else."""
    labels_in = defaultdict(set)
    for one in entries[len(entries) // 2 :][:1]:
        for label, block in one.printed_in.items():
            labels_in[block].add(label)
    return {
        label
        for labels in labels_in.values()
        if len(labels & figures) >= max(_FEWEST_SCORES, _NEARLY_ALL * len(labels))
        for label in labels
    }
