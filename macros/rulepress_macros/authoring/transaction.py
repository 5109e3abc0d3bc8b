"""Steps on the disk that are all taken or all undone, even if the author presses Ctrl-C."""

import os
import re
import signal
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from secrets import token_hex

from rulepress.errors import RulepressError

_SPARE = re.compile(r"\.rulepress-[0-9a-f]{12}")
_STOPPING = [one for one in signal.Signals if one.name in ("SIGINT", "SIGTERM", "SIGHUP")]


class Transaction:
    """Each step's undo is listed before the step, and does no harm if the step never happened."""

    def __init__(self, undo: ExitStack, litter: ExitStack, signals: list[int]) -> None:
        self._undo, self._litter, self._signals = undo, litter, signals

    def spare(self, beside: Path) -> Path:
        """A name for a file that lasts only as long as the transaction."""
        file = beside.with_name(f".rulepress-{token_hex(6)}")
        self._litter.callback(_if_possible, file.unlink)
        self._begin_step(_if_possible, file.unlink)
        return file

    def make_folders(self, file: Path) -> None:
        for folder in reversed(file.parents):
            if not folder.exists():
                self._begin_step(_if_possible, folder.rmdir)
                folder.mkdir()

    def remove_if_empty(self, folder: Path) -> None:
        self._begin_step(_if_possible, folder.mkdir)
        _if_possible(folder.rmdir)

    def move(self, source: Path, target: Path) -> None:
        self._begin_step(_put_back, target, source)
        source.replace(target)

    def replace(self, place: Path, new: Path, old: Path | None) -> None:
        """Puts `new` in place at a stroke. `old` is a copy of what is there, if anything is."""

        def undo() -> None:
            if new.exists():
                return
            if old:
                _put_back(old, place)
            else:
                place.unlink(missing_ok=True)

        self._begin_step(undo)
        new.replace(place)

    def _begin_step(self, undo: Callable[..., None], *arguments: object) -> None:
        if self._signals:
            raise KeyboardInterrupt
        self._undo.callback(undo, *arguments)


@contextmanager
def transaction() -> Iterator[Transaction]:
    """A signal to stop takes effect only between steps, and never during the undo."""
    with _held_signals() as signals, ExitStack() as litter, ExitStack() as undo:
        yield Transaction(undo, litter, signals)
        undo.pop_all()


def litter_among(paths: Iterable[Path]) -> list[Path]:
    """The spare files, which only a killed command leaves behind."""
    return [path for path in paths if _SPARE.fullmatch(path.name) and not path.is_dir()]


def clear_litter(paths: Iterable[Path]) -> None:
    for path in litter_among(paths):
        _if_possible(path.unlink)


@contextmanager
def _held_signals() -> Iterator[list[int]]:
    held: list[int] = []
    try:
        with ExitStack() as handlers:
            for number in _STOPPING:
                if (usual := signal.getsignal(number)) != signal.SIG_IGN:
                    handlers.callback(signal.signal, number, usual)
                    signal.signal(number, lambda number, _: held.append(number))
            yield held
    except KeyboardInterrupt:
        if not held:
            raise
    # Any other error goes first, since it may say where a file was rescued to.
    if held:
        signal.raise_signal(held[0])
        raise KeyboardInterrupt


def _put_back(spare: Path, place: Path) -> None:
    if not os.path.lexists(spare):
        return
    try:
        spare.replace(place)
    except OSError as error:
        rescued = spare.replace(spare.with_name(f"{place.name}.saved-{token_hex(3)}"))
        raise RulepressError(
            f"The command stopped, and {place} cannot be put back: {error.strerror or error}. "
            f"What it held is now in {rescued}."
        ) from None


def _if_possible(tidy_up: Callable[[], None]) -> None:
    with suppress(OSError):
        tidy_up()
