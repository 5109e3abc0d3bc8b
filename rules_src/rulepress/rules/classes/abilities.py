"""A class ability: an attribute, a bonus that grows, and the tasks that use them."""

from dataclasses import dataclass, field

from rulepress.mechanics.opposed import OpposedWords
from rulepress.rules.bounds import NAME, POSITIVE, SMALL
from rulepress.rules.classes.progression import Progression
from rulepress.text.numbers import signed


@dataclass(frozen=True)
class Task:
    name: str = field(metadata=NAME)
    modifier: int = field(default=0, metadata=SMALL)
    feet_per_round: int | None = field(default=None, metadata=POSITIVE)
    inputs: dict[str, int | bool] = field(default_factory=dict)
    """Inputs of the mechanic that this task fixes, such as a difficulty."""
    opposed_by: str | None = None
    """The task that a watcher rolls if this one succeeds, as "ability.task"."""

    @property
    def title(self) -> str:
        speed = f" ({self.feet_per_round} feet a round)" if self.feet_per_round else ""
        return self.name + speed

    @property
    def difficulty(self) -> str:
        fixed = (f"{name} {value}".lower() for name, value in self.inputs.items())
        return ", ".join([signed(self.modifier), *fixed])


@dataclass(frozen=True)
class Ability:
    name: str = field(metadata=NAME)
    mechanic: str | None = None
    """A mechanic from rulebook.toml."""
    column: str | None = None
    """In place of a mechanic: a rolled column of this class, which gives the number to meet."""
    attribute: str | tuple[str, ...] = ()
    """An attribute's key; of several, the highest score counts."""
    lookup: str | None = None
    """With a column: a lookup that turns the attribute's score into what is added."""
    bonus: Progression = 0
    """One number for every level, a list from level 1, or a formula."""
    add: tuple[str, ...] = field(default=(), metadata={"max_length": 20})
    """Keys of the character's values, or of the class's columns, that are added too."""
    encumbered: int = field(default=0, metadata=SMALL)
    """A further modifier while the character is encumbered."""
    opposed: OpposedWords = field(default_factory=OpposedWords)
    tasks: dict[str, Task] = field(default_factory=dict)

    @property
    def attributes(self) -> tuple[str, ...]:
        return (self.attribute,) if isinstance(self.attribute, str) else self.attribute

    @property
    def difficulties(self) -> dict[str, Task]:
        """One task for each distinct difficulty, easiest first, by how it is told apart."""
        tasks = sorted(self.tasks.values(), key=lambda task: -task.modifier) or [Task(self.name)]
        return {task.difficulty: task for task in tasks}
