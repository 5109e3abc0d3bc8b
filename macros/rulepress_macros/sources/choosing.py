"""Which files are read as pages, and what to tell the author of the others."""

from pathlib import PurePosixPath

from rulepress_macros.pages.targets import PAGE_ENDINGS
from rulepress_macros.sources.source import Folder, SourceFile

MARKDOWN = {*PAGE_ENDINGS, ".mdx", ".qmd", ".rmd"}
PACKED = {".docx", ".epub", ".odt"}
WEB = (".html", ".htm", ".xhtml")
_DOCUMENTS = {*PACKED, *WEB}
PAPERWORK = {"readme", "license", "licence", "changelog", "contributing", "code_of_conduct"}
_READ = {*MARKDOWN, *_DOCUMENTS, ".txt"}
_ADVICE = {
    ".pdf": "A PDF does not keep its tables or the order of its columns, so it is not read. "
    "Use the file that it was made from, such as the Word file or the Homebrewery source.",
    ".pages": "In Pages, choose File, Export To, Word, and use that file.",
    ".gdoc": "This is only a link to a Google Doc. In Google Docs, choose File, Download, "
    "Microsoft Word (.docx), and use that file.",
    ".canvas": "Export this drawing as a picture.",
    **dict.fromkeys(
        (".doc", ".docm", ".dotx", ".fodt", ".rtf", ".wpd"),
        "Open it in Word or LibreOffice, save it as a Word document (.docx), and use that file.",
    ),
    **dict.fromkeys(
        (".adoc", ".org", ".rst", ".tex"), "Export it as HTML or Markdown, and use that file."
    ),
}
_UNKNOWN = (
    "This kind of file is not read. Name a .docx, .odt, .epub, .html, .md, .qmd, .mdx or .txt "
    "file, a folder, or a .zip. For a spreadsheet, use `rulepress add`."
)
_STRAY = (
    "A document among Markdown pages may be private, so it is not converted. To bring it, make a "
    "book of it alone with --from, and copy that book’s docs folder into this one’s."
)


def chosen(folder: Folder) -> list[PurePosixPath]:
    """Among Markdown, a document may be a referee's notes or a theme's layout."""
    if folder.only:
        return [folder.only]
    pages = [path for path in folder.paths if path.suffix.lower() in MARKDOWN]
    web = [path for path in folder.paths if path.suffix.lower() in WEB and not _is_a_frame(path)]
    # A site of web pages may have a README. docsify has only an index.html and a 404.html.
    is_site = len(web) > 2 and PurePosixPath("index.html") in web
    if pages and is_site and all(path.stem.lower() in PAPERWORK for path in pages):
        return web
    return pages or [
        path for path in folder.paths if path.suffix.lower() in _READ and not _is_a_frame(path)
    ]


def is_plain_text(file: SourceFile) -> bool:
    """Beside pages of any other kind, a .txt file may be anything."""
    is_wanted = file.folder.only or file.folder.endings & _READ == {".txt"}
    return file.ending == ".txt" and bool(is_wanted)


def refusal(ending: str) -> str:
    """Why a file that the author names cannot be read, or nothing if it can."""
    return "" if ending in _READ else _ADVICE.get(ending, _UNKNOWN)


def why_unread(path: PurePosixPath, folder: Folder) -> str:
    """For a file that gave no page. Nothing, unless it looks like a part of the book's text."""
    ending = path.suffix.lower()
    if path == folder.only or ending in MARKDOWN:
        return "It gave no page of its own."
    if ending == ".txt":
        return "Rename it to end in .md if it is a page."
    if ending in _DOCUMENTS and not _is_a_frame(path):
        return _STRAY
    return _ADVICE.get(ending, "")


def _is_a_frame(path: PurePosixPath) -> bool:
    """A browser saves a page's frames in a folder beside it."""
    return path.suffix.lower() not in PACKED and path.parent.name.endswith("_files")
