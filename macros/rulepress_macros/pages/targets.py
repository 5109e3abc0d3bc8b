"""Finds the file that a link means, however GitHub, Jekyll or Obsidian would have it spelled."""

import html
import posixpath
import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from urllib.parse import unquote

from rulepress.errors import nearest

PAGE_ENDINGS = (".md", ".markdown", ".mdown", ".mkdn", ".mkd")
_OTHER_NAMES = ("aliases", "alias", "permalink", "redirect_from", "title")
_ENDING = re.compile(r"\.[^\W_]+")
_LONGEST_PATH = 300
_MOST_COMPARISONS = 500_000
# What may stand before a file's name: in a link, and anywhere.
_IN_A_LINK = re.compile(r"""(?<=\]\()|(?<=\[\[)|(?<=\]:)|(?<=[=(]["'<])|(?<==)|(?<=url\()""")
_ANYWHERE = re.compile(r"(?<![\w/.-])")


def _key(path: str) -> str:
    """Without letter case, a page's ending, or the difference of a space and a hyphen."""
    path = unicodedata.normalize("NFC", posixpath.normpath(f"/{path}")).casefold()
    return re.sub(r"\.(md|markdown|html?)$", "", path.strip("/")).replace(" ", "-")


class Targets:
    def __init__(
        self,
        urls: Mapping[str, str],
        site_path: str = "",
        settings: Callable[[str], Mapping[str, object]] = lambda _: {},
    ) -> None:
        """`urls` are by the path of each file in docs. `settings` gives a page's front matter."""
        self.urls, self._settings = urls, settings
        self._roots = ("", _key(site_path), "docs")
        self._pages = [path for path in urls if path.endswith(PAGE_ENDINGS)]
        self._endings = {posixpath.splitext(path)[1].lower() for path in urls} - {*PAGE_ENDINGS}
        self._meant: dict[str, str | None] = {}
        self._by_path: dict[str, str] = {}
        self._by_name: dict[str, list[str]] = defaultdict(list)
        for path in urls:
            key = _key(path)
            self._by_path.setdefault(key, path)
            self._by_name[posixpath.basename(key)].append(path)
        for path in self._pages:
            written = _key(self._written_as(path))
            self._by_path.setdefault(_key(unquote(urls[path])), path)
            self._by_path.setdefault(written, path)
            if posixpath.basename(written) == "index":
                self._by_path.setdefault(posixpath.dirname(written), path)

    def find(self, path: str, page: str, *, wiki: bool) -> str | None:
        for candidate in self._candidates(path, page, wiki=wiki):
            if file := candidate if candidate in self.urls else self._by_path.get(_key(candidate)):
                return file
        key = _key(path)
        if path.startswith("/") and not wiki:
            return self._by_other_name.get(key)
        # Obsidian leaves out as much of a path as it can.
        named = self._by_name.get(posixpath.basename(key), [])
        ending = [file for file in named if f"/{_key(file)}".endswith(f"/{key}")]
        if len(ending) == 1 or (ending and wiki):
            return min(ending, key=lambda file: _distance(file, page))
        if not wiki:
            return None
        # The path may begin above the folder that became the book.
        within = (self._by_path.get(key[slash.end() :]) for slash in re.finditer("/", key))
        return self._by_other_name.get(key) or next(filter(None, within), None)

    def nearest(self, path: str) -> str | None:
        """Each name is compared with every file's, so in a huge book only the first few are."""
        typed = posixpath.basename(_key(path))
        if typed not in self._meant and len(self._meant) * len(self.urls) < _MOST_COMPARISONS:
            self._meant[typed] = nearest(typed, self._by_name, cutoff=0.85)
        name = self._meant.get(typed)
        return self._by_name[name][0] if name else None

    def linked_in(self, text: str, page: str) -> set[str]:
        """The files, other than pages, that some Markdown or HTML links to or shows."""
        return {
            file
            for path in self._paths_in(text, _IN_A_LINK)
            if (file := self._as_any_link(path, page))
        }

    def named_in(self, text: str, page: str) -> set[str]:
        """Those that it names in any way. A path that leads nowhere means all of its name."""
        named = set()
        for path in self._paths_in(text, _ANYWHERE):
            file = self._as_any_link(path, page)
            named |= {file} if file else {*self._by_name[posixpath.basename(_key(path))]}
        return named

    def _as_any_link(self, path: str, page: str) -> str | None:
        return self.find(path, page, wiki=False) or self.find(path, page, wiki=True)

    def _paths_in(self, text: str, beginning: re.Pattern[str]) -> Iterator[str]:
        """Names may hold spaces and brackets, so each is read backwards from its ending."""
        text = re.sub(r"\\(?=\W)", "", html.unescape(unquote(text))).replace("\\", "/")
        for ending in _ENDING.finditer(text):
            if ending[0].lower() not in self._endings:
                continue
            line = text[max(0, ending.start() - _LONGEST_PATH) : ending.end()].rpartition("\n")[2]
            paths = (line[start.start() :].strip() for start in beginning.finditer(line))
            known = [one for one in paths if posixpath.basename(_key(one)) in self._by_name]
            # The longest name, so that “old map.png” is not map.png, with the least before it.
            if known:
                name = max((posixpath.basename(one) for one in known), key=len)
                whole = [one for one in known if posixpath.basename(one) == name]
                yield next((one for one in whole if _key(one) in self._by_path), whole[-1])

    def _written_as(self, page: str) -> str:
        url = unquote(self.urls.get(page, page))
        return f"{url}index.html" if url.endswith("/") or not url else url

    def _candidates(self, path: str, page: str, *, wiki: bool) -> Iterator[str]:
        if path.startswith("/"):
            for root in self._roots:
                if _key(path) == root or _key(path).startswith(f"{root}/"):
                    yield _key(path).removeprefix(root)
            yield path.lstrip("/")
            return
        for base in (page, *([] if wiki else [self._written_as(page)])):
            candidate = posixpath.normpath(posixpath.join(posixpath.dirname(base), path))
            if not candidate.startswith(".."):
                yield candidate

    @cached_property
    def _by_other_name(self) -> dict[str, str]:
        found: dict[str, str] = {}
        settings = [(page, self._settings(page)) for page in self._pages]
        for setting in _OTHER_NAMES:
            for page, values in settings:
                names = values.get(setting) or []
                for name in names if isinstance(names, list) else str(names).split(","):
                    found.setdefault(_key(str(name).strip()), page)
        return found


def _distance(file: str, page: str) -> tuple[int, int]:
    return -len(posixpath.commonpath([file, page])), file.count("/")
