"""A command's changes to an author's files: planned in memory, then made all or not at all."""

import codecs
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from rulepress.errors import RulepressError
from rulepress_macros.authoring.transaction import Transaction, clear_litter, transaction

_NOTHING_CHANGED = "Nothing was changed."


class Changes:
    """Files to write and delete. The disk is not touched until `apply`."""

    def __init__(self, *, durable: bool = True) -> None:
        """Files that can be made again need not be `durable`, which means safe from a power cut."""
        self._durable = durable
        self._before: dict[Path, bytes | None] = {}
        self._after: dict[Path, bytes | Path | None] = {}
        self._copies: set[Path] = set()
        self._last: Path | None = None

    def read(self, path: Path) -> str | None:
        """The file's text as the plan leaves it, or None if there will be no such file."""
        content = self._after[path] if path in self._after else self._found(path)
        if content is None:
            return None
        content = content.read_bytes() if isinstance(content, Path) else content
        try:
            return content.decode("utf-8-sig").replace("\r\n", "\n").replace("\r", "\n")
        except UnicodeDecodeError:
            raise RulepressError(
                f"{path}: The file is not UTF-8 text. Save it again as UTF-8."
            ) from None

    def write(self, path: Path, content: str | bytes, *, like: Path | None = None) -> None:
        """Text keeps the line endings and byte order mark of the old file, or else of `like`."""
        old = self._found(path) or (self._found(like) if like else None) or b""
        if isinstance(content, str):
            text = content.replace("\n", "\r\n") if b"\r\n" in old else content
            content = text.encode("utf-8-sig" if old.startswith(codecs.BOM_UTF8) else "utf-8")
        self._after[path] = content

    def write_last(self, path: Path, content: str) -> None:
        """For a record of the other changes, which a killed command must not leave too early."""
        self.write(path, content)
        self._last = path

    def copy(self, source: Path, path: Path) -> None:
        """For pictures and the like, which need not be held in memory."""
        self._found(path)
        self._after[path] = source

    def keep_copy(self, path: Path, copy: Path) -> None:
        """Saves the file as it is now. The summary leaves the copy out."""
        self.write(copy, self._found(path) or b"")
        self._copies.add(copy)

    def delete(self, path: Path) -> None:
        self._found(path)
        self._after[path] = None

    @property
    def paths(self) -> list[Path]:
        """The files that would differ afterwards."""
        return [path for path, content in self._after.items() if content != self._before[path]]

    @property
    def overwritten(self) -> list[Path]:
        """Those of `paths` that exist now."""
        return [path for path in self.paths if self._before[path] is not None]

    def summary(self, *, dry_run: bool = False) -> list[str]:
        """A line for each file."""
        lines = []
        for path in self.paths:
            if path in self._copies:
                continue
            if self._deletes(path):
                verb = "Would delete" if dry_run else "Deleted"
            elif self._before[path] is None:
                verb = "Would write" if dry_run else "Wrote"
            else:
                verb = "Would update" if dry_run else "Updated"
            lines.append(f"{verb} {path}.")
        return lines

    def rehearse(self, folder: Path, copy: Path) -> None:
        """Makes the changes that fall within `folder` to a copy of it instead."""
        for path, content in self._after.items():
            if path.is_relative_to(folder):
                target = copy / path.relative_to(folder)
                target.unlink(missing_ok=True)
                if content is not None:
                    target.parent.mkdir(parents=True, exist_ok=True)
                    _fill(target, content)

    def require_writable(self) -> None:
        for path in self.overwritten:
            if not os.access(path, os.W_OK):
                raise RulepressError(f"{path} is read-only. {_NOTHING_CHANGED}")

    def apply(self) -> None:
        for folder in {path.resolve().parent for path in self._after}:
            clear_litter(folder.glob(".*"))
        with transaction() as steps:
            self.apply_within(steps)

    def apply_within(self, steps: Transaction) -> None:
        """Every new file is written whole beside its place before any old one is replaced.

        Copies come first and deletions late, so that even a killed command loses nothing.
        """
        self.require_writable()
        paths = sorted(
            self.paths,
            key=lambda one: (one == self._last, one not in self._copies, self._deletes(one)),
        )
        prepared = {}
        for path in paths:
            with writing(path):
                prepared[path] = self._prepare(path, steps)
        for path, (place, new, old) in prepared.items():
            with writing(path):
                self._require_unchanged(path)
                if new:
                    steps.replace(place, new, old)
                else:
                    steps.move(place, steps.spare(place))

    def _deletes(self, path: Path) -> bool:
        return self._after[path] is None

    def _prepare(self, path: Path, steps: Transaction) -> tuple[Path, Path | None, Path | None]:
        """The file's real place, its new content's spare file, and its old content's."""
        content, before = self._after[path], self._before[path]
        if content is None:
            return path, None, None
        place = path.resolve()  # a link stays a link
        steps.make_folders(place)

        def spare(content: bytes | Path) -> Path:
            file = steps.spare(place)
            # Only a file that replaces another has anything to lose in a power cut.
            _fill(file, content, durable=self._durable and before is not None)
            if before is not None:
                shutil.copymode(place, file)
            return file

        return place, spare(content), None if before is None else spare(before)

    def _found(self, path: Path) -> bytes | None:
        if path not in self._before:
            self._before[path] = _content(path)
        return self._before[path]

    def _require_unchanged(self, path: Path) -> None:
        if _content(path) != self._before[path]:
            raise RulepressError(
                f"{path} was saved by something else meanwhile. {_NOTHING_CHANGED} "
                "Run the command again."
            )


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Names the file that a step of a transaction fails on."""
    try:
        yield
    except OSError as error:
        raise RulepressError(
            f"{path} cannot be written: {error.strerror or error}. {_NOTHING_CHANGED}"
        ) from None


def _content(path: Path) -> bytes | None:
    return path.read_bytes() if path.exists() else None


def _fill(path: Path, content: bytes | Path, *, durable: bool = False) -> None:
    if isinstance(content, Path):
        shutil.copyfile(content, path)
        return
    with path.open("wb") as file:
        file.write(content)
        if durable:
            file.flush()
            os.fsync(file.fileno())
