"""How a book writes its attacks: what the import writes down, and what it only offers."""

from collections import Counter
from collections.abc import Iterator

from rulepress.prose.attacks import line_for, other_forms, usual_forms
from rulepress.text.numbers import listed
from rulepress_macros.authoring.recipes import RULEBOOK
from rulepress_macros.pages.doubts import how_to_declare

_RECURRING = 3
_MOST_OFFERED = 3


class Attacks:
    def __init__(self, text: str) -> None:
        self._forms = [*{form.lower(): form for form in usual_forms(text)}.values()]
        self._others = Counter(other_forms(text))

    @property
    def rules(self) -> str:
        """For the end of the rulebook."""
        lines = ["", "# How the pages write attacks, and what each rolls.", "[dice_forms]"]
        return "\n".join([*lines, *map(line_for, self._forms), ""]) if self._forms else ""

    def done(self) -> Iterator[str]:
        if self._forms:
            forms = listed(f"“{form}”" for form in self._forms)
            yield f"Attacks written as {forms} roll a d20. [dice_forms] in {RULEBOOK} says so."

    def advice(self) -> Iterator[str]:
        for form, count in self._others.most_common(_MOST_OFFERED):
            if count >= _RECURRING:
                yield f"  “{form}” comes before dice {count} times, as an attack’s bonus does."
                answer = how_to_declare([line_for(form)], has_forms=bool(self._forms))
                yield from (f"  {line}" for line in answer)
