"""A folder of rules files as one rulebook, with every problem found on the way."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from rulepress.diagnostics import Diagnostic, Weight
from rulepress.errors import RulepressError, excerpt
from rulepress.files.class_meaning import class_doubts, class_faults, reference_faults
from rulepress.files.document import read_document
from rulepress.files.meaning import key_faults, rulebook_doubts, rulebook_faults
from rulepress.files.phrase_meaning import phrase_faults
from rulepress.files.shapes import ClaimsFile, RulebookFile
from rulepress.files.sheet_meaning import sheet_faults
from rulepress.files.structure import Shape, Validated, validate
from rulepress.rules.claims import Claim
from rulepress.rules.classes.character_class import CharacterClass
from rulepress.rules.rulebook import Rulebook
from rulepress.views.verdicts import judge

MOST_CLASSES = 500


def read_rules(folder: Path) -> tuple[Rulebook | None, list[Diagnostic]]:
    """The rulebook is None if it is unfit to use.

    A false claim, a stray file or a key whose meaning is plain leaves it fit, so that the same run
    can go on to check the pages.
    """
    main, claims = folder / "rulebook.toml", folder / "claims.toml"
    paths = [path for path in _files_in(folder / "classes") if path.suffix.lower() == ".toml"]
    if not main.is_file():
        fix = "Create it with the line: format = 1"
        return None, [Diagnostic(None, "There is no such file.", fix, Weight.ERROR, main)]
    if len(paths) > MOST_CLASSES:
        what = f"A book may have {MOST_CLASSES} classes at most."
        return None, [Diagnostic(None, what).within(folder / "classes", Weight.ERROR)]
    reader = _Reader()
    for path in (*_files_in(folder), *_files_in(folder / "classes")):
        if ".toml" in path.name.lower() and path not in (main, claims, *paths):
            fix = "A class goes in the classes folder, with a name that ends in .toml."
            stray = Diagnostic(None, "This file would be ignored.", fix)
            reader.report(path, [stray], harmless=True)

    settings = reader.read(main, RulebookFile)
    found = settings.value or RulebookFile(1)
    book = Rulebook(**{key: value for key, value in vars(found).items() if key != "format"})
    reader.report(main, _not_echoes(rulebook_faults(book), settings.dropped))
    if not reader.unfit:
        reader.warn(main, rulebook_doubts(book))
    for path in paths:
        result = reader.read(path, CharacterClass)
        reader.report(path, _name_faults(book, path.stem))
        if rules := result.value:
            reader.report(path, _not_echoes(class_faults(rules), result.dropped))
            reader.warn(path, class_doubts(rules))
            if settings.value:
                references = reference_faults(book, rules, settings.dropped)
                reader.report(path, _not_echoes(references, result.dropped))
            if not reader.unfit & {main, path}:
                book.classes[path.stem] = rules
    if not reader.unfit:  # the fields of one file may name those of another
        reader.report(main, sheet_faults(book))
        for path in paths:
            reader.report(path, sheet_faults(book, book.classes[path.stem]))
    if not reader.unfit:
        reader.report(main, phrase_faults(book))

    if claims.is_file() and (stated := reader.read(claims, ClaimsFile)).value:
        book = replace(book, claims=stated.value.claims)
        unfit = {path.stem.casefold() for path in paths if path.stem not in book.classes}
        for position, claim in enumerate(book.claims, 1):
            key = f"claims[{position}]"
            is_damaged = any(name.startswith(key) for name in stated.dropped)
            rests_on_fault = (claim.class_ or "").casefold() in unfit or (
                claim.mechanic and main in reader.unfit
            )
            if not is_damaged and not rests_on_fault:
                reader.check_claim(claims, key, book, claim)
    return None if reader.unfit else book, reader.problems


def read_further_class(
    book: Rulebook, key: str, document: dict[str, Any]
) -> tuple[CharacterClass | None, list[Diagnostic]]:
    """A class that is written outside the folder, checked as one within it is."""
    name = document["name"]
    for other, known in book.classes.items():
        if other.casefold() == key or known.name.casefold() == name.casefold():
            what = f"The rules file classes/{other}.toml also makes a class called {name}."
            fix = f"Give this class another name, or run: rulepress remove {other}"
            return None, [Diagnostic(None, what, fix)]
    if _is_taken(book, key):
        what = f"rulebook.toml already uses the name {key}."
        return None, [Diagnostic(None, what, "Give the class another name.")]
    result = validate(CharacterClass, document)
    if (rules := result.value) is None or result.faults:
        return None, result.faults
    whole = replace(book, classes=book.classes | {key: rules})
    faults = [*class_faults(rules)] or [*sheet_faults(whole, rules)]
    return None if faults else rules, faults


class _Reader:
    def __init__(self) -> None:
        self.problems: list[Diagnostic] = []
        self.unfit: set[Path] = set()

    def report(self, path: Path, faults: Iterable[Diagnostic], *, harmless: bool = False) -> None:
        found = [fault.within(path, Weight.ERROR) for fault in faults]
        self.problems += found
        if found and not harmless:
            self.unfit.add(path)

    def warn(self, path: Path, faults: Iterable[Diagnostic]) -> None:
        self.problems += [fault.within(path, Weight.WARNING) for fault in faults]

    def read(self, path: Path, shape: type[Shape]) -> Validated[Shape]:
        try:
            result = validate(shape, read_document(path))
        except RulepressError as error:
            result = Validated(faults=[Diagnostic(None, str(error))])
        self.report(path, result.faults, harmless=result.value is not None and not result.dropped)
        return result

    def check_claim(self, path: Path, key: str, book: Rulebook, claim: Claim) -> None:
        says = excerpt(claim.says, 40)
        try:
            verdict = judge(book, claim)
        except RulepressError as error:
            self.report(path, [Diagnostic(key, f"{says} cannot be checked.", str(error))])
            return
        if verdict.holds == claim.erratum:
            figures = f"{verdict.subject} is stated as {verdict.stated} and is {verdict.exact}"
            what, fix = (
                (f"{says}: this erratum is now true: {figures}.", "Remove erratum = true.")
                if claim.erratum
                else (f"{says} is false: {figures}.", "Correct it, or add erratum = true.")
            )
            self.report(path, [Diagnostic(key, what, fix)], harmless=True)


def _files_in(folder: Path) -> list[Path]:
    """Editors and macOS leave hidden files and backups beside a file; those are not rules."""
    paths = (path for path in folder.glob("*.*") if not path.name.startswith((".", "#")))
    return sorted(path for path in paths if not path.name.endswith(("~", ".bak", ".orig")))


def _name_faults(book: Rulebook, key: str) -> Iterator[Diagnostic]:
    if any(key_faults("", [key])):
        yield Diagnostic(
            None, "The file's name may have only letters, digits, _ and -.", "Rename it."
        )
    if _is_taken(book, key):
        yield Diagnostic(None, f"rulebook.toml already uses the name {key}.", "Rename the file.")


def _is_taken(book: Rulebook, key: str) -> bool:
    return key in book.mechanics or key in ("attributes", "scores", "figures")


def _not_echoes(faults: Iterable[Diagnostic], dropped: list[str]) -> Iterator[Diagnostic]:
    """Leave out faults that exist only because an invalid key was dropped."""
    for fault in faults:
        key = fault.place
        nearby = any(name.rpartition(".")[0] == key or name == key for name in dropped)
        names_lost = any(
            key.endswith(ending) and name.startswith(table)
            for table, ending in (("abilities", "opposed_by"), ("lookups", "lookup"))
            for name in dropped
        )
        lost_outcomes = f"{key.rpartition('.')[0]}.outcomes"
        if not (nearby or names_lost or any(name.startswith(lost_outcomes) for name in dropped)):
            yield fault
