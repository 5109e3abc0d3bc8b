"""The PDFs in sites that are set up in other ways."""

import re
import shutil
import subprocess

from rulepress_macros.build.assets import STATIC
from tests.support import sites
from tests.support.reading import article, pdf_pages

SKILLS = ["Climb", "Traps", "Hear Noise", "Hide", "Move Silently", "Open Locks", "Pick Pockets"]
LANGUAGES = """\
  - i18n:
      languages:
        - {locale: en, name: English, default: true}
        - {locale: de, name: Deutsch}
"""


def mkdocs_build(folder, *flags):
    command = [sites.BIN / "mkdocs", "build", *flags]
    result = subprocess.run(command, cwd=folder, env=sites.QUIET, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr


def configure(folder, text):
    with (folder / "mkdocs.yml").open("a", encoding="utf-8") as config:
        config.write(text)


def booklet(site):
    return "".join(pdf_pages(site / "print" / "booklet-a4.pdf"))


def test_excluded_pages_are_not_printed_and_a_dirty_build_is_whole(starter):
    sites.write(starter / "docs" / "secret.md", "# Secret")
    configure(starter, "  - secret.md\nexclude_docs: |\n  gm-screen.md\n  secret.md\n")
    mkdocs_build(starter)
    before = booklet(starter / "site")
    assert "Scoutadvancement" in before
    assert "Secret" not in before
    assert not list((starter / "site" / "print").glob("gm-screen*"))
    mkdocs_build(starter, "--dirty")
    assert booklet(starter / "site") == before


def test_each_language_has_its_own_pdfs(starter):
    sites.edit(starter / "mkdocs.yml", "  - search\n", f"  - search\n{LANGUAGES}")
    sites.write(starter / "docs" / "index.de.md", "# Willkommen\n\n[Der Späher](scout.md)")
    sites.write(starter / "docs" / "gm-screen.de.md", "# Spielleiterschirm")
    mkdocs_build(starter)
    site = starter / "site"
    assert "Willkommen" not in booklet(site)
    assert "DerSpäher(p." in booklet(site / "de")
    assert "Spielleiterschirm" not in booklet(site / "de")
    assert "Spielleiterschirm" in pdf_pages(site / "de" / "print" / "gm-screen-a4.pdf")[0]
    link = article(site / "de", "print").select_one(".rp-download a")["href"]
    assert (site / "de/print" / link).resolve() == site / "de/print/booklet-a4.pdf"


def test_a_wide_class_fits_the_screen_whatever_its_column_breaks(starter):
    saves = ["Death", "Wands", "Paralysis", "Breath", "Spells"]
    rows = [["Level", "Title", "XP", "HD", *saves, *SKILLS]] + [
        [level, "Cat Burglar", level * 90000 - 90000, f"{level}d4", *[13] * 5, *["25%"] * 7]
        for level in range(1, 15)
    ]
    sites.write(starter / "rogue.csv", "\n".join(",".join(map(str, row)) for row in rows))
    sites.run(starter, "add", "rogue.csv")
    sites.edit(
        starter / "docs" / "gm-screen.md",
        'advancement_table("scout")',
        'advancement_table("rogue", split=false)',
    )
    sites.run(starter, "build", "--strict")
    for paper in ("a4", "letter"):
        (text,) = pdf_pages(starter / "site" / "print" / f"gm-screen-{paper}.pdf")
        assert text.count("CatBurglar") == 14


def test_slips_in_the_options_name_their_fix(starter):
    options = "      cover: scout.png\n      extra_books: [{title: Mine, pages: [scuot.md]}]\n"
    config = (starter / "mkdocs.yml").read_text(encoding="utf-8")
    sites.write(starter / "mkdocs.yml", config.partition("  - rulepress")[0])
    configure(starter, f"  - rulepress:\n{options}")
    output = " ".join(sites.run(starter, "build").split())
    assert "The cover “scout.png” is not a picture" in output
    assert "“scuot.md”, for Mine. Did you mean “scout.md”?" in output
    sites.edit(starter / "mkdocs.yml", "Mine", "Booklet")
    assert "another title" in sites.run(starter, "build", status=1)


def test_the_manuals_example_makes_its_book(starter):
    manual = (sites.ROOT / "docs" / "authors" / "paper.md").read_text(encoding="utf-8")
    sites.write(starter / "mkdocs.yml", re.search(r"```yaml.*?\n(.*?)```", manual, re.DOTALL)[1])
    shutil.copy(STATIC / "icon-192.png", starter / "docs" / "cover.png")
    sites.write(starter / "docs" / "classes" / "bard.md", "# Bard\n\nSings.")
    sites.write(starter / "docs" / "drafts" / "monk.md", "# Monk")
    sites.run(starter, "build", "--strict")
    players = "".join(pdf_pages(starter / "site" / "print" / "players-book-a4.pdf"))
    assert "Sings." in players
    assert "Scoutadvancement" not in players
    assert "Monk" not in booklet(starter / "site")
