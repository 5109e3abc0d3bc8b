"""No secret reaches anything that a build writes."""

import gzip
import io
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from tests.rulepress_macros.pages.test_privacy import MARKS, NEIGHBOURS
from tests.support import sites
from tests.support.random_tables import book
from tests.support.reading import article, pdf_pages, words

SECRET = "xyzzy"
HIDINGS = [
    "%%{}%%",
    "\n\n%%\n{}\n%%\n\n",
    "the reeve`s %%{}%% dog`s",
    "{{% comment %}}%%a%% {}{{% endcomment %}}",
    "{{::comment}}{}{{:/comment}}",
    "<span hidden>{}</span>",
    "%%See[^n]%%\n\n[^n]: xyzzy %%{}%%\n\n",
]
USES = ["![[{}]]", "![a](/art/{})", '<img src="../art/{}">', "[[{}|Handout]]"]
EMBEDS = ["![[{}]]", "## ![[{}#xyzzy]]", "- A ![[{}|xyzzy]]", "![](/{}.md)"]
EMBEDS += ["| d2 | Sky |\n|--|--|\n| 1 | Fog |\n| 2 | Hail ![[{}]] |"]
EMBEDS += ["![xyzzy][r]\n\n[r]: /{}.md", "![](/{}.md 'xyzzy')", "![A ![[{}]]](/art/open.png)"]
EMBEDS += ["```statblock\nname: A ![[{0}]]\nimage: {0}\ndesc: '![[{0}#xyzzy]]'\n```"]
BEASTS = ["Adder", "Boar", "Crow", "Drake", "Eel", "Fox"]
UNPRINTED = ["secret: xyzzy{0}", "xyzzy_rank: {0}", "gm_notes: {{plan: xyzzy}}", "name: xyzzy"]
UNPRINTED += ["tags: [xyzzy, xyzzy/{0}]", "aliases: [xyzzy]"]
QUERIES = ['list from "folk" sort secret', 'table age from "folk" sort xyzzy_rank desc']
LISTS = "".join(
    f'\n[lists.{key}]\nfrom = ["{key}"]\n{more}\n'
    for key, more in [("beasts", ""), ("folk", 'labels = ["secret"]'), ("foes", "")]
)
TABLE = "| d2 | Sky |\n|--|--|\n| 1 | {} |\n| 2 | [[Marsh#Weather]] |\n"


def picture():
    content = io.BytesIO()
    Image.new("RGB", (8, 8), "red").save(content, "PNG")
    return content.getvalue()


def published(site):
    """The name and the text of everything in a site."""
    for path in (path for path in site.rglob("*") if path.is_file()):
        content = path.read_bytes()
        if path.suffix == ".pdf":
            content += "".join(pdf_pages(path)).encode()
        elif path.suffix == ".gz":
            content = gzip.decompress(content)
        yield path.relative_to(site).as_posix(), content.decode(errors="ignore")


def leaks(site):
    return [
        name
        for name, text in published(site)
        if SECRET in f"{name}{text}".lower() or ("\ufdd0" in text and not name.endswith(".bin"))
    ]


@st.composite
def notes(draw):
    def pick(choices):
        return draw(st.sampled_from(choices))

    def hidden(text=SECRET):
        return pick(HIDINGS).format(text)

    files = {"art/open.png": picture(), "Marsh.md": f"## Weather\n\n{TABLE.format('Mist')}"}
    for number in range(4):
        for kind in ("map", "note"):
            files[f"art/{SECRET} {kind}{number}.png".replace(" ", "-")] = picture()
        front = "\n".join(draw(st.permutations([pick(MARKS), pick(NEIGHBOURS)])))
        private = f"{pick(['lore', SECRET])}/{SECRET}{number}"
        files[f"{private}.md"] = (
            f"---\n{front}\n---\n# {SECRET}\n\n{pick(USES).format(f'{SECRET}-map{number}.png')} "
            f"![[open.png]]\n\n{TABLE.format(SECRET)}"
        ).replace("\n", pick(["\n", "\r\n"]))
        files[f"part{number}/index.md"] = (
            pick([f"---\ntitle: A %%{SECRET}%%\ndescription: 'B %%{SECRET}%%'\n---\n", ""])
            + f"# Part %%{SECRET}%%\n\nOpen {hidden()} words ![[open.png]]\n\n"
            + f"{hidden(pick(USES).format(f'{SECRET}-note{number}.png'))}\n\n"
            + TABLE.format(f"Fog %%{SECRET}%%")
        )
        files[f"part{number}/more.md"] = f"> [!note] Mind %%{SECRET}%%\n> {hidden().strip()}"
        embeds = [*(one.format(private) for one in EMBEDS), "![[more]]", f"![[part{number}/index]]"]
        files[f"part{number}/embeds.md"] = "\n\n".join(draw(st.permutations(embeds)))
        files[f"part{number}/outer.md"] = "![[embeds]]"
    for at, name in enumerate(BEASTS):
        front = "\n".join(draw(st.permutations(UNPRINTED))).format(at % 2)
        body = f"{at + 2} HP, {at % 3} Armor, {at + 8} STR"
        files[f"beasts/{name}.md"] = f"---\n{front}\n---\n{pick(['', f'# {name}'])}\n\n{body}"
        files[f"folk/Old {name}.md"] = f"---\n{front}\nage: {at % 4}\n---\nA neighbour."
        block = f"statblock: true\nhp: {at + 1}\nac: {at % 3}\nspeed: {at % 2}\nsecret: {SECRET}"
        files[f"foes/Dire {name}.md"] = f"---\n{block}\n---\n"
    files["Queries.md"] = "\n\n".join(f"```dataview\n{one}\n```" for one in QUERIES)
    files["Road.md"] = TABLE.format("2d4 adders")
    return files


def write_all(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)


@pytest.mark.parametrize("imported", [True, False], ids=["imported", "written in place"])
@settings(max_examples=3, phases=["generate"])
@given(files=notes())
def test_no_planted_secret_is_published(tmp_path_factory, imported, files):
    folder = tmp_path_factory.mktemp("secrets")
    write_all(folder / ("notes" if imported else "book/docs"), files)
    if imported:
        sites.run(folder, "new", "book", "--from", "notes")
    else:
        sites.edit(book(folder / "book", {}) / "mkdocs.yml", "pdfs: false", "reference: true")
        sites.write(folder / "book/rules/rulebook.toml", f"format = 1\n{LISTS}")
        calls = (f'{{{{ entry_list("{key}") }}}}' for key in ("beasts", "folk", "foes"))
        sites.write(folder / "book/docs/lists.md", "\n\n".join(calls))
    output = sites.run(folder / "book", "build")
    site = folder / "book" / "site"
    assert leaks(site) == []
    planted = [*(folder / "book/docs/art").glob(f"{SECRET}*")]  # an import may leave one behind
    assert f"Withheld 4 private pages and {len(planted)} files" in output
    assert (site / "art" / "open.png").exists()
    assert any('data-list="beasts"' in text for _, text in published(site))
    assert "Open" in "".join(pdf_pages(site / "print" / "booklet-a4.pdf"))


@pytest.mark.parametrize("reader", ["github", "mkdocs"])
def test_a_page_made_private_leaves_a_built_site_with_its_files(tmp_path, reader):
    pages = {"index.md": "# Home", "gm/plot.md": f"# {SECRET}\n\n![a]({SECRET}.png)", "z.md": "Z"}
    folder = book(tmp_path, pages | {f"gm/{SECRET}.png": "", "rules.pdf.txt": "On purpose"})
    nav = f"{reader}\nnav:\n  - index.md\n  - {SECRET}:\n    - gm/plot.md\n  - z.md\n"
    sites.edit(folder / "mkdocs.yml", "      markdown: github\n", "")
    sites.edit(folder / "mkdocs.yml", "dice: true\n", f"dice: true\n      markdown: {nav}")
    sites.run(folder, "build")
    (folder / "site" / ".rulepress-build.json").unlink()  # as if `mkdocs build` had made it
    assert f"gm/{SECRET}.png" in leaks(folder / "site")

    sites.edit(folder / "docs/gm/plot.md", "# ", "---\ndraft: true\n---\n# ")
    assert "Withheld 1 private page and 1 file" in sites.run(folder, "build", "--strict", "--zip")
    assert leaks(folder / "site") == []
    assert not any(SECRET in name for name in zipfile.ZipFile(folder / "site.zip").namelist())
    assert (folder / "site" / "rules.pdf.txt").exists()
    assert "Withheld 1 private page and 1 file" in sites.run(folder, "check")


def test_only_being_shown_publishes_a_file_that_a_private_page_names(tmp_path):
    names = ["gm/map.png", "open/map.png", "spare/map.png", "old map.png", "a.png", "b.png"]
    names += ["c.png", "paper.png", "logo.png"]
    pages = {
        "index.md": "![[open/map.png]] `![[a.png]]` <!-- ![](b.png) --> %%![c]%%\n\n[c]: c.png",
        "plot.md": "---\ndraft: true\nimage: a.png\n---\n![[gm/map.png]] ![[open/map.png]] "
        "![[old map.png]] ![[paper.png]] ![[logo.png]]",
        "extra.css": "body { background: url(paper.png) }",
    }
    folder = book(tmp_path, pages | dict.fromkeys(names, ""))
    sites.edit(folder / "mkdocs.yml", "theme: material", "theme: {name: material, logo: logo.png}")
    sites.run(folder, "build")
    assert [name for name in names if (folder / "site" / name).exists()] == [
        *("open/map.png", "spare/map.png", "paper.png", "logo.png")
    ]


@pytest.mark.parametrize("imported", [True, False])
def test_a_folder_can_be_private(tmp_path, imported):
    pages = {"index.md": "Home", "gm/.meta.yml": "draft: true", "gm/deep/plot.md": SECRET}
    write_all(tmp_path / ("notes" if imported else "book/docs"), pages | {"gm/map.txt": SECRET})
    if imported:
        sites.run(tmp_path, "new", "book", "--from", "notes")
    sites.run(book(tmp_path / "book", {}), "build")
    assert leaks(tmp_path / "book" / "site") == []


def test_a_copy_of_a_page_gives_nothing_away(tmp_path):
    marked = f"---\ndraft: true\n---\n{SECRET}"
    copies = dict.fromkeys(["a.md~", "a.md.bak", "b.MD", "c.mdx", "d.html"], marked)
    pages = {"index.md": "Home", "index.md.orig": f"%%{SECRET}%%", "open.txt": "5%% off"}
    sites.edit(book(tmp_path, pages | copies) / "mkdocs.yml", "Fens", f"Fens %%{SECRET}%%")
    sites.run(tmp_path, "build")
    assert leaks(tmp_path / "site") == []
    assert (tmp_path / "site" / "open.txt").exists()


@pytest.mark.parametrize(("option", "leaked"), [("true", []), ("false", ["index.html"])])
def test_comments_of_html_are_hidden_by_an_option(starter, option, leaked):
    note = f"<!-- {SECRET} -->"
    table = f"| Sky |\n|--|\n| Fog {note} |\n| Hail |"
    blocks = [f"# Marsh {note}", note, f"> [!note] Mind {note}\n> 1d6 {note}", "<!-- roll: d2 -->"]
    blocks += [table, f"<svg>{note}</svg> <pre>{note}</pre> [Scout {note}](scout.md)"]
    sites.write(starter / "docs/index.md", "\n\n".join(blocks))
    sites.edit(starter / "mkdocs.yml", "hide_comments: true", f"hide_comments: {option}")
    sites.run(starter, "build")
    assert leaks(starter / "site") == leaked
    assert "<rp-table" in (starter / "site/index.html").read_text(encoding="utf-8")


def test_a_private_home_page_is_warned_of(tmp_path):
    book(tmp_path, {"index.md": "---\ndraft: true\n---\n", "a.md": "A%%[^n]%%\n\n[^n]: xyzzy"})
    assert "The home page is private" in sites.run(tmp_path, "build")
    assert leaks(tmp_path / "site") == []


@pytest.mark.parametrize("beside", ["[^n]: xyzzy too", "Write `[^n]` for a note."])
def test_a_note_that_only_a_comment_cites_is_hidden(tmp_path, beside):
    book(tmp_path, {"index.md": f"A%%[^n]%%\n\n{beside}\n\n[^n]: xyzzy"})
    sites.run(tmp_path, "build")
    assert leaks(tmp_path / "site") == []


def test_only_a_build_changes_the_site(tmp_path):
    book(tmp_path, {"index.md": "Home", "a.md": "---\ndraft: true\n---\n"})
    mine = sites.write(tmp_path / "site/a/index.html", "Mine")
    for command in ("tables", "check"):
        sites.run(tmp_path, command)
    assert mine.exists()


def test_an_included_file_keeps_its_secrets(tmp_path):
    pages = {"index.md": '{% include "part.md" %}', "part.md": f"Open %%{SECRET}%%"}
    sites.run(book(tmp_path, pages), "build")
    assert words(article(tmp_path / "site", "").p) == "Open"
    sites.write(tmp_path / "docs/part.md", f"---\ndraft: true\n---\n{SECRET}")
    assert "index.md: line 1: part.md is private" in sites.run(tmp_path, "build", status=1)


def test_a_private_pages_slips_are_reported(tmp_path):
    pages = {
        "index.md": "[[a]]",
        "a.md": "---\npublish: false\ntitle: Reeve: the truth\n---\n",
        "b.md": "---\npublish: later\n---\n",
    }
    report = sites.run(book(tmp_path, pages), "check", status=1)
    assert "a.md: line 3: The front matter cannot be read" in report
    assert "b.md: line 2: “publish: later” may mean private" in report
    assert "index.md: line 1: The link to “a” leads to a draft" in report


def test_the_preview_shows_a_private_page_as_a_draft(tmp_path):
    pages = {"index.md": "Home", "a.md": "---\ndraft: true\n---\n![[m.svg]]", "m.svg": "<svg/>"}
    with sites.serving(book(tmp_path, pages)) as address:
        assert b"mkdocs-draft-marker" in sites.fetch(f"{address}a/")
        assert sites.fetch(f"{address}m.svg") == b"<svg/>"
