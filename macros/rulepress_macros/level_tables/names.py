"""Comparing names, and making keys of them."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import count

from rulepress_macros.level_tables import vocabulary
from rulepress_macros.level_tables.vocabulary import folded

_LONGEST_KEY = 60


def plain(name: str) -> str:
    """A name apart from its letter case and whatever parts its words."""
    composed = unicodedata.normalize("NFC", name.casefold())
    return " ".join(re.split(r"[\s_-]+", composed)).strip()


def names_a_part(words: str) -> bool:
    """Such as saves or spells per day, as against knight."""
    return bool(folded(words)) and not vocabulary.PART_OF_A_CLASS.sub("", folded(words)).strip()


def key_from(text: str, separator: str = "-") -> str:
    return folded(text)[:_LONGEST_KEY].strip().replace(" ", separator)


def unused(key: str, taken: Iterable[str], separator: str = "-") -> str:
    """Letter case is no difference, since it is none to the files of Windows and macOS."""
    known = {one.casefold() for one in taken}
    numbered = (f"{key}{separator}{number}" for number in count(2))
    return key if key not in known else next(one for one in numbered if one not in known)
