"""A folder of rules files as one rulebook, with every problem found on the way."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from rulepress.classes.character_class import CharacterClass
from rulepress.errors import RulepressError
from rulepress.files.class_meaning import class_faults, reference_faults
from rulepress.files.document import read_document
from rulepress.files.meaning import key_faults, rulebook_faults
from rulepress.files.problems import Fault, Problem
from rulepress.files.shapes import ClaimsFile, RulebookFile
from rulepress.files.structure import Shape, Validated, validate
from rulepress.rulebook import Rulebook
from rulepress.verdicts import judge

MOST_CLASSES = 500


def read_rules(folder: Path) -> tuple[Rulebook | None, list[Problem]]:
    """The rulebook is None if it is unfit to use. A false claim alone does not make it so."""
    problems: list[Problem] = []

    def report(path: Path, faults: Iterable[Fault]) -> None:
        problems.extend(Problem(path, key, advice) for key, advice in faults)

    def read(path: Path, shape: type[Shape]) -> Validated[Shape]:
        try:
            result = validate(shape, read_document(path))
        except RulepressError as error:
            result = Validated(faults=[("", str(error))])
        report(path, result.faults)
        return result

    main, claims_path = folder / "rulebook.toml", folder / "claims.toml"
    if not main.is_file():
        return None, [
            Problem(main, "", "There is no such file. Create it with the line: format = 1")
        ]
    for path in _toml_files(folder):
        if path not in (main, claims_path):
            report(path, [("", "This file would be ignored. Put a class in the classes folder.")])
    settings = read(main, RulebookFile)
    found = settings.value or RulebookFile(1)
    book = Rulebook(found.attributes, found.scores, found.figures, found.mechanics)
    report(main, rulebook_faults(book))
    sound_rulebook = not problems

    paths = _toml_files(folder / "classes")
    if len(paths) > MOST_CLASSES:
        return None, [
            Problem(folder / "classes", "", f"A book may have {MOST_CLASSES} classes at most.")
        ]
    classes = {}
    for path in paths:
        before = len(problems)
        result = read(path, CharacterClass)
        report(path, _name_faults(book, path.stem))
        if rules := result.value:
            report(path, _not_echoes(class_faults(rules), result.dropped))
            if settings.value:
                report(path, reference_faults(book, rules, settings.dropped))
            if len(problems) == before and sound_rulebook:
                classes[path.stem] = rules
    book = replace(book, classes=classes)

    claims = read(claims_path, ClaimsFile) if claims_path.is_file() else Validated[ClaimsFile]()
    book = replace(book, claims=claims.value.claims if claims.value else ())
    usable = not problems
    unsound = {path.stem for path in paths} - classes.keys()
    for position, claim in enumerate(book.claims, 1):
        key = f"claims[{position}]"
        if claim.class_ in unsound or any(name.startswith(key) for name in claims.dropped):
            continue
        try:
            verdict = judge(book, claim)
        except RulepressError as error:
            report(claims_path, [(key, str(error))])
            usable = False
            continue
        if verdict.holds == claim.erratum:
            figures = f"{verdict.subject} is stated as {verdict.stated} and is {verdict.exact}"
            advice = (
                f"This erratum is now true: {figures}. Remove erratum = true."
                if claim.erratum
                else f"This claim is false: {figures}. Correct it, or add erratum = true."
            )
            report(claims_path, [(key, advice)])
    return book if usable else None, problems


def _toml_files(folder: Path) -> list[Path]:
    """Editors and macOS leave hidden companions beside a file; those are not rules."""
    paths = (path for path in folder.glob("*.*") if path.suffix.lower() == ".toml")
    return sorted(path for path in paths if not path.name.startswith("."))


def _name_faults(book: Rulebook, key: str) -> Iterator[Fault]:
    if any(key_faults("", [key])):
        yield "", "The file's name may have only letters, digits, _ and -. Rename it."
    if key in book.mechanics or key in ("attributes", "scores", "figures"):
        yield "", f"rulebook.toml already uses the name {key}. Rename the file."


def _not_echoes(faults: Iterable[Fault], dropped: list[str]) -> Iterator[Fault]:
    """Leave out faults that exist only because an invalid key was dropped."""
    lost_tasks = any(key.startswith("abilities") for key in dropped)
    for key, advice in faults:
        nearby = any(name.rpartition(".")[0] == key or name == key for name in dropped)
        if not nearby and not (lost_tasks and key.endswith("opposed_by")):
            yield key, advice
