"""What every kind of publication has and does."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar, NamedTuple

from rulepress.diagnostics import Diagnostic, Weight
from rulepress_macros.paper.compositor import Compositor
from rulepress_macros.paper.manuscript import Manuscript

PAPERS = {"a4": "A4", "letter": "US Letter"}
PREVIEWED_PAPER = "a4"


class PrintError(Exception):
    def __init__(self, file: Path, fault: str, fix: str) -> None:
        self.diagnostic = Diagnostic(None, fault, fix, Weight.ERROR, file)
        super().__init__(str(self.diagnostic))


class Printed(NamedTuple):
    pdf: bytes
    previewed_page: int = 1


Job = Callable[[], Printed]


@dataclass(eq=False)
class Publication(ABC):
    name: str
    title: str
    blurb: str
    ending: ClassVar[str] = ""

    def pdf(self, paper: str) -> str:
        return f"print/{self.name}-{paper}{self.ending}.pdf"

    @property
    def preview(self) -> str:
        return f"print/{self.name}{self.ending}.png"

    @property
    def addresses(self) -> list[str]:
        return [self.preview, *map(self.pdf, PAPERS)]

    def is_offered(self, manuscript: Manuscript) -> bool:
        return True

    def is_worth_trying(self, manuscript: Manuscript) -> bool:
        return True

    def refusal(self, compositor: Compositor, *, tried: bool) -> str:
        """Why readers cannot have it after all. Until it is `tried`, this is a guess."""
        return ""

    @abstractmethod
    def job(self, compositor: Compositor, paper: str) -> Job:
        """Pages are read now, in the caller's thread. The job only typesets."""

    @abstractmethod
    def file_at_fault(self, compositor: Compositor) -> Path:
        """What an author edits when it will not print."""
