"""Whether a page is private. Import and build both ask here, and in doubt it is.

The marks are looked for in the text, not in parsed YAML, so that no slip elsewhere hides one.
"""

import re
from collections.abc import Callable
from typing import NamedTuple

from rulepress.errors import excerpt
from rulepress_macros.pages.reading.comments import comments

_YES, _NO = {"true", "yes", "y", "on", "1"}, {"false", "no", "n", "off", "0"}
_META_FILES = (".meta.yml", ".meta.yaml", "meta.yml")
_UNSAID = {"", "~", "null"}
_MARK = re.compile(
    r"""(?:^(?P<indent>[ \t]*+)[^\w\n#]*+|[{,][ \t"']*+)"""
    r"(?:(?P<hides>draft|private)|(?:dg[-_ ]?)?publish(?P<dated>ed)?)"
    r"""["']?[ \t]*[:=\uff1a]:?(?:[ \t]*\n[ \t-]+(?![^\n]*:))?(?P<value>[^\n,}#]*)""",
    re.I | re.M,
)
# Front matter, even with a slip in its dashes. Failing that, what MkDocs takes for settings.
_HEAD = re.compile(
    r"(?:\s*+(?:%%(?s:.*?)%%|<!--(?s:.*?)-->))*+"
    r"\s*+(?:(?P<rule>(?:[-+]{2,}+|[–—][-–—]*+))(?s:.*?)^(?:[-+.]{3,}|(?P=rule))[ \t]*$"
    r"(?:\s*+^---\n(?:(?:[\w-]+:|[ \t-]).*\n)+?---$)?"  # a template may add a second
    r"|[-+–—]{2,}+\s*\n(?:(?!#+ |```).*\n?){,50}+|(?:[\w-]+:[^,\n]*(?:\n|\Z))*+)",
    re.M,
)
_MARKDOWN_NAME = re.compile(r"\.(?:mdx?|markdown)(?![a-z0-9])", re.I)
UNSHOWN = re.compile(r"<!--(?s:.*?)(?:-->|\Z)|^[ \t>]*\[[^\]\n]+\]:.*", re.M)


class Mark(NamedTuple):
    """What makes a page private."""

    line: int
    doubt: str = ""
    """A sentence for the author, if its value is neither a yes nor a no."""


def private_mark(page: str) -> Mark | None:
    head = _HEAD.match(re.sub(r"\r\n?", "\n", page.lstrip("\ufeff")))
    assert head  # it fits any text
    return mark_among(head[0], in_earnest=bool(head["rule"]))


def in_private_folder(path: str, read: Callable[[str], str]) -> bool:
    """Material gives a folder's pages what its .meta.yml says. `read` gives "" for no file."""
    folders = ["", *(path[: slash.end()] for slash in re.finditer("/", path))]
    return any(mark_among(read(folder + name)) for folder in folders for name in _META_FILES)


def is_private_copy(name: str, text: str) -> bool:
    """Whether a file that is no page, such as an editor's backup of one, would give one away."""
    is_markdown = bool(_MARKDOWN_NAME.search(name))
    may_be_marked = is_markdown or text.startswith(("---", "+++"))
    return (may_be_marked and bool(private_mark(text))) or (is_markdown and any(comments(text)))


def mark_among(settings: str, *, in_earnest: bool = True) -> Mark | None:
    """Unless the text is known to be settings, only a plain yes or no counts."""
    doubtful = None
    for mark in _MARK.finditer(settings):
        value = re.sub(r"%%.*|!!\w+", "", mark["value"]).strip(" \t\xa0\"'“”‘’[].;").lower()
        private, public = (_YES, _NO) if mark["hides"] else (_NO, _YES)
        line = settings.count("\n", 0, mark.start()) + 1
        if mark["indent"]:  # it may belong to another setting, such as a ship's draft
            is_doubtful = value in private & {"true", "false", "yes", "no"}
        elif value in private:
            return Mark(line)
        else:
            is_date = mark["dated"] and any(map(str.isdigit, value))
            is_known = value in public | _UNSAID or is_date
            is_doubtful = in_earnest and mark["indent"] == "" and not is_known
        if is_doubtful:
            doubt = f"{excerpt(mark[0].strip())} may mean private, so the page is not published."
            doubtful = doubtful or Mark(line, doubt)
    return doubtful


def unshown_text(page: str) -> str:
    """The parts of a public page that name files without showing them to anyone."""
    hidden = (page[one.start : one.end] for one in comments(page))
    return "\n".join([*hidden, *UNSHOWN.findall(page)])
