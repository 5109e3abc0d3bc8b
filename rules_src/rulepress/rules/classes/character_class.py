"""A character class: who may take it and how it advances."""

from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from rulepress.rules.bounds import LEVEL, NAME
from rulepress.rules.classes.abilities import Ability, Task
from rulepress.rules.classes.columns import Column
from rulepress.rules.classes.hit_dice import HitDice
from rulepress.rules.classes.level_zero import LevelZero
from rulepress.rules.classes.progression import Formula, value_at
from rulepress.rules.sheet.fields import Definition


@dataclass(frozen=True)
class ExperienceBonus:
    """Extra experience for high prime attributes. The largest that a character earns applies."""

    percent: int = field(metadata={"ge": -100, "le": 1_000})
    scores: dict[str, int] = field(metadata={"min_length": 1})
    """The lowest score that qualifies, for each attribute."""
    needs: Literal["all", "any"] = "all"

    def earned_by(self, scores: Mapping[str, int]) -> bool:
        met = [scores[attribute] >= lowest for attribute, lowest in self.scores.items()]
        return all(met) if self.needs == "all" else any(met)


@dataclass(frozen=True)
class Feature:
    """Something gained at a level."""

    name: str = field(metadata=NAME)
    level: int = field(metadata=LEVEL)
    text: str = ""


@dataclass(frozen=True)
class Sample:
    """The character whose figures a page shows until readers enter their own."""

    level: int = field(default=1, metadata=LEVEL)
    scores: dict[str, int] = field(default_factory=dict)


@dataclass(frozen=True)
class CharacterClass:
    format: Literal[1]
    name: str = field(metadata=NAME)
    highest_level: int = field(metadata=LEVEL)
    table_levels: int | None = field(default=None, metadata=LEVEL)
    """How many levels the tables list before one row that stands for the rest."""
    xp: tuple[int, ...] | Formula | None = None
    """The experience at which each level begins."""
    requires: dict[str, int] = field(default_factory=dict)
    """The lowest score allowed, for each attribute."""
    experience_bonus: tuple[ExperienceBonus, ...] = ()
    details: dict[str, str] = field(default_factory=dict)
    """Labelled lines for the summary, such as armor and weapons."""
    hit_dice: HitDice | None = None
    level_zero: LevelZero | None = None
    columns: dict[str, Column] = field(default_factory=dict)
    abilities: dict[str, Ability] = field(default_factory=dict)
    character: Definition = field(default_factory=dict, metadata={"max_length": 100})
    """What characters of this class have, besides what rulebook.toml gives them all."""
    features: dict[str, Feature] = field(default_factory=dict)
    notes: tuple[str, ...] = ()
    """Footnotes to the level table."""
    sample: Sample = field(default_factory=Sample)

    @property
    def levels(self) -> range:
        return range(1, self.highest_level + 1)

    @property
    def listed_levels(self) -> range:
        return self.levels[: self.table_levels]

    @property
    def tasks(self) -> dict[str, tuple[Ability, Task]]:
        """Every task by "ability.task". An ability that lists none is its own only task."""
        found: dict[str, tuple[Ability, Task]] = {}
        for key, ability in self.abilities.items():
            named = {f"{key}.{name}": task for name, task in ability.tasks.items()}
            for name, task in (named or {key: Task(ability.name)}).items():
                found[name] = ability, task
        return found

    def xp_for(self, level: int) -> int:
        return 0 if self.xp is None else value_at(self.xp, level)

    def level_for(self, xp: int) -> int:
        return max(1, bisect_right(self.levels, xp, key=self.xp_for))

    def xp_to_next_level(self, xp: int) -> int | None:
        level = self.level_for(xp)
        return None if level == self.highest_level else self.xp_for(level + 1) - xp

    def unmet_requirements(self, scores: Mapping[str, int]) -> dict[str, int]:
        return {key: lowest for key, lowest in self.requires.items() if scores[key] < lowest}

    def bonus_percent(self, scores: Mapping[str, int]) -> int:
        earned = (bonus.percent for bonus in self.experience_bonus if bonus.earned_by(scores))
        return max(earned, default=0)

    def xp_earned(self, award: int, scores: Mapping[str, int]) -> int:
        return award * (100 + self.bonus_percent(scores)) // 100
