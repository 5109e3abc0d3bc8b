"""An invented rulebook of any size, the same for the same seed.

It is written in Markdown that every reader reads alike, so that a plain Material site of the
same pages is a fair thing to measure against.
"""

import os
import random
from dataclasses import dataclass
from pathlib import Path

from PIL import Image

PARTS = ("Rules", "Wilderness", "Towns", "Ruins", "Bestiary")
BESTIARY = "Bestiary"
PAGES_IN_A_SECTION = 15
SYLLABLES = "al bar cor dun el fen gar hol is jor kel lin mor nor os pel quin ros tam ul ver wyn"
ADJECTIVES = "ashen brackish crooked drowned gilded hollow idle lame mossy pale rusted sunken"
NOUNS = "barge bell causeway ferry heron kiln lantern mill newt pedlar reeve shrine tower weir"
VERBS = "guards hides follows mends haunts sells fears marks watches remembers"
PLACES = ("by the ford", "under the hill", "at dusk", "beyond the wall", "in a dry year")
ATTACKS = ("bite", "claws", "spear", "sting", "tail", "cudgel")
PROSE_DICE = ("1d4", "1d6", "2d6", "d8", "1d10", "3d6", "2d4+1", "1d12", "d20")
TABLE_DICE = (("d6", 1, 6), ("d8", 1, 8), ("2d6", 2, 12), ("d12", 1, 12), ("d20", 1, 20))
ONE_NAME_TABLE_IN = 12
PHOTOGRAPH_SIZE = (3000, 2000)

AS_IN_A_NEW_BOOK = {
    "markdown": "github",
    "find_tables": True,
    "find_dice": True,
    "careful_reading": True,
    "reference": True,
    "board": True,
}


@dataclass(frozen=True)
class Size:
    pages: int = 300
    tables: int = 200
    dice: int = 2_500
    """In prose and in cells. The dice that tables are rolled with are not counted."""

    @classmethod
    def of(cls, pages):
        """A book with the usual share of tables and dice."""
        return cls(pages, pages * cls.tables // cls.pages, pages * cls.dice // cls.pages)


FULL_SIZE = Size()


def pages(size=FULL_SIZE, seed=1):
    """Each page's Markdown by its path, in reading order. The first is index.md."""
    writer = _Writer(seed)
    paths = {"index.md": "The Marsh Book"}
    for index in range(size.pages - 1):
        part = PARTS[index * len(PARTS) // (size.pages - 1)]
        title = f"{writer.name()} {writer.word(NOUNS)} {index + 1}"
        section = f"chapter-{index // PAGES_IN_A_SECTION + 1:02}"
        paths[f"{part.lower()}/{section}/{title.lower().replace(' ', '-')}.md"] = title
    chapters = [path for path in paths if not path.startswith(BESTIARY.lower())]
    tables = dict(zip(chapters, _shares(size.tables, len(chapters)), strict=True))
    return {
        path: writer.page(path, title, tables[path], dice)
        if path in tables
        else writer.monster(title, dice)
        for (path, title), dice in zip(paths.items(), _shares(size.dice, size.pages), strict=True)
    }


def write_pages(folder, size=FULL_SIZE, seed=1):
    """Only the Markdown, as `rulepress new --from` takes it."""
    for path, text in pages(size, seed).items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(text, encoding="utf-8")
    return folder


def write_plain_site(folder, size=FULL_SIZE, seed=1):
    """The pages as a Material site that knows nothing of Rulepress."""
    write_pages(folder / "docs", size, seed)
    settings = "site_name: The Marsh Book\ntheme:\n  name: material\nplugins:\n  - search\n"
    (folder / "mkdocs.yml").write_text(settings, encoding="utf-8")
    return folder


def write_book(folder, size=FULL_SIZE, seed=1, **options):
    """The pages as a Rulepress book. `options` are the plugin's, such as `pdfs=False`."""
    write_plain_site(folder, size, seed)
    lines = [f"      {name}: {str(value).lower()}\n" for name, value in options.items()]
    with (folder / "mkdocs.yml").open("a", encoding="utf-8") as settings:
        settings.writelines([f"  - rulepress{':' if options else ''}\n", *lines])
    (folder / "rules").mkdir()
    (folder / "rules" / "rulebook.toml").write_text("format = 1\n", encoding="utf-8")
    return folder


def add_photographs(docs, count, seed=1):
    """Each is different, and they are spread evenly over the pages."""
    chance, paths = random.Random(seed), sorted(docs.rglob("*.md"))
    for number in range(count):
        page = paths[number * len(paths) // count]
        _photograph(chance).save(page.with_name(f"view-{number}.jpg"), quality=90)
        with page.open("a", encoding="utf-8") as text:
            text.write(f"\n![View {number}](view-{number}.jpg)\n")


def _photograph(chance):
    """Detail at every scale, fainter as it gets finer, so that it packs as a real one does."""
    picture = Image.new("RGB", (1, 1))
    for shrunk, share in ((500, 1), (100, 0.35), (20, 0.25), (5, 0.15), (2, 0.07)):
        width, height = size = tuple(side // shrunk for side in PHOTOGRAPH_SIZE)
        detail = Image.frombytes("RGB", size, chance.randbytes(3 * width * height))
        picture = Image.blend(picture.resize(size, Image.BILINEAR), detail, share)
    return picture.resize(PHOTOGRAPH_SIZE, Image.BILINEAR)


def _shares(total, count):
    return [total * (index + 1) // count - total * index // count for index in range(count)]


class _Writer:
    def __init__(self, seed):
        self._random = random.Random(seed)
        self._tables = []

    def word(self, words):
        return self._random.choice(words.split())

    def name(self):
        return "".join(self._random.sample(SYLLABLES.split(), 2)).capitalize()

    def thing(self):
        return f"{self.word(ADJECTIVES)} {self.word(NOUNS)}"

    def sentence(self):
        place = self._random.choice(PLACES)
        return f"The {self.thing()} {self.word(VERBS)} the {self.thing()} {place}."

    def paragraph(self):
        return " ".join(self.sentence() for _ in range(self._random.randint(3, 6)))

    def die(self):
        return self._random.choice(PROSE_DICE)

    def monster(self, title, dice):
        attacks = [f"{self._random.choice(ATTACKS)} ({self.die()})" for _ in range(min(dice, 2))]
        figures = [f"{self._random.randint(3, 18)} {name}" for name in ("HP", "STR", "DEX", "WIL")]
        habits = [
            f"- {self.sentence()} It takes {self.die()} turns." for _ in range(dice - len(attacks))
        ]
        blocks = [f"# {title}", ", ".join(figures + attacks), self.sentence(), "\n".join(habits)]
        return "\n\n".join(blocks).rstrip() + "\n"

    def page(self, path, title, tables, dice):
        in_cells = min(dice // 3, 2 * tables)
        blocks = [f"# {title}", self.paragraph()]
        for index in range(dice - in_cells):
            if index % 3 == 0:
                blocks += [f"## The {self.thing()}", self.paragraph()]
            blocks.append(f"**{self.name()}.** {self.sentence()} It costs {self.die()} coins.")
        for share in _shares(in_cells, tables):
            blocks += self._table(path, share)
        return "\n\n".join(blocks) + "\n"

    def _table(self, path, dice):
        number = len(self._tables) + 1
        if number % ONE_NAME_TABLE_IN == 0:
            title, notation = f"Names {number}", "d100"
            rows = [[f"{total}", self.name()] for total in range(1, 101)]
        else:
            title = f"{self.word(NOUNS).capitalize()} table {number}"
            notation, low, high = self._random.choice(TABLE_DICE)
            rows = [[span, f"The {self.thing()}"] for span in self._spans(low, high)]
        for row in rows[:dice]:
            row[1] += f" and {self.die()} crows"
        if self._tables and number % 5 == 0:
            other, other_title = self._random.choice(self._tables)
            address = Path(os.path.relpath(other, Path(path).parent)).as_posix()
            anchor = other_title.lower().replace(" ", "-")
            rows[-1][1] = f"Roll on [{other_title}]({address}#{anchor})"
        self._tables.append((path, title))
        lines = [f"| {notation} | Result |", "|--|--|", *(f"| {a} | {b} |" for a, b in rows)]
        return [f"## {title}", "\n".join(lines)]

    def _spans(self, low, high):
        while low <= high:
            last = min(high, low + self._random.choice((0, 0, 0, 1)))
            yield f"{low}" if last == low else f"{low}-{last}"
            low = last + 1
