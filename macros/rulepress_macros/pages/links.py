"""Makes every link and picture in a page lead to its file, or says that it cannot."""

import html
import re
from dataclasses import dataclass
from urllib.parse import quote, unquote

from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.utils import get_relative_url

from rulepress_macros.build.report import warn
from rulepress_macros.markup import element
from rulepress_macros.pages.anchors import block_id, loose
from rulepress_macros.pages.reading.raw_html import LEADS_OR_RUNS, TAG
from rulepress_macros.pages.targets import Targets

_ATTRIBUTE = re.compile(r"""([^\s"'=/]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S*)))?""")
_SCRIPT = re.compile(r"<script\b(?: data-line=\"(\d+)\")?.*?(?:</script\s*>|\Z)", re.I | re.S)
_ADDRESS = re.compile(r"([^?#]*)(\?[^#]*)?#?(.*)", re.S)
_ELSEWHERE = re.compile(r"//|[a-z][a-z0-9+.-]*:", re.I)
_ID = re.compile(r"""\s(?:id|name)=["']?([^"'>\s]+)""")
_NO_SCRIPTS = "Pages run no scripts: remove it, or list the file under extra_javascript."


@dataclass(frozen=True)
class _ToPlace:
    """A link to a place within a page, which can be judged only when all are read."""

    page: File
    line: int | None
    typed: str
    target: File
    url: str
    fragment: str


class Links:
    def __init__(self, files: Files, targets: Targets) -> None:
        self._files, self._targets = files, targets
        self._to_places: list[_ToPlace] = []

    def resolved(self, content: str, page: File) -> str:
        def without_script(script: re.Match[str]) -> str:
            warn(page, int(script[1] or 0), "A script is left out.", _NO_SCRIPTS)
            return ""

        def changed(tag: re.Match[str]) -> str:
            if not tag["name"] or not LEADS_OR_RUNS.search(tag["rest"]):
                return tag[0]
            return self._tag(tag["name"], tag["rest"], page)

        return TAG.sub(changed, _SCRIPT.sub(without_script, content))

    def settle_places(self) -> None:
        ids: dict[str, dict[str, str]] = {}
        for link in self._to_places:
            source, target = link.page.page, link.target.page
            if not (source and source.content and target and target.content is not None):
                continue
            if link.target.src_uri not in ids:
                names = [html.unescape(name) for name in _ID.findall(target.content)]
                exact = {name: name for name in names}
                ids[link.target.src_uri] = {loose(one): one for one in reversed(names)} | exact
            known = ids[link.target.src_uri]
            found = known.get(link.fragment) or known.get(loose(link.fragment))
            if found is None:
                fault = f"The link to “{link.typed}” names no heading in {link.target.src_uri}."
                warn(link.page, link.line, fault, "Correct the part after #, or remove it.")
            if found != link.fragment:
                better = _with_fragment(link.url, found) if found or link.url else "#"
                source.content = source.content.replace(
                    f'href="{html.escape(_with_fragment(link.url, link.fragment))}"',
                    f'href="{html.escape(better)}"',
                )

    def _tag(self, name: str, rest: str, page: File) -> str:
        attributes = {
            one[1].lower(): html.unescape(one[2] or one[3] or one[4] or "")
            for one in _ATTRIBUTE.finditer(rest)
        }
        line = int(attributes["data-line"]) if attributes.get("data-line", "").isdecimal() else None
        wiki = attributes.pop("data-wiki", None)
        for key, value in list(attributes.items()):
            if _runs(key, value):
                warn(page, line, f"The script in this {key} is left out.", _NO_SCRIPTS)
                del attributes[key]
            elif key in ("href", "src") and (wiki or not _ELSEWHERE.match(value)):
                url = self._url(value, wiki, page, line)
                if url is not None:
                    attributes[key] = url
                else:  # its words stay, and the reader is not sent to a missing page
                    del attributes[key]
        opening = element(name, **attributes).removesuffix(f"</{name}>")
        return f"{opening[:-1]} />" if rest.endswith("/") else opening

    def _url(self, address: str, wiki: str | None, page: File, line: int | None) -> str | None:
        match = _ADDRESS.fullmatch(_without_docsify(address.strip()))
        assert match  # it fits any text
        path, query, fragment = unquote(match[1]), match[2] or "", unquote(match[3])
        typed = wiki or unquote(address)
        found = path and self._targets.find(path.replace("\\", "/"), page.src_uri, wiki=bool(wiki))
        target = self._files.src_uris.get(found or "") if path else page
        if target is None:
            meant = self._targets.nearest(path)
            fault = f"The link to “{typed}” leads nowhere."
            fault += f" Did you mean {meant}?" if meant else ""
            warn(page, line, fault, "Correct the link, or add the file to docs.")
            return None
        if target.inclusion is InclusionLevel.DRAFT and page.inclusion is not InclusionLevel.DRAFT:
            fault = f"The link to “{typed}” leads to a draft or a private page."
            warn(page, line, fault, "Remove the link, or publish what it leads to.")
            return None
        url = (get_relative_url(target.url, page.url) if path else "") + query
        if fragment.startswith("^"):
            fragment = block_id(fragment[1:])
        # A character's link keeps its figures after the #, and the others mean the top.
        if not target.is_documentation_page() or "=" in fragment or fragment in ("", "/", "top"):
            return f"{url}#{match[3]}" if "#" in match[0] else url
        self._to_places.append(_ToPlace(page, line, typed, target, url, fragment))
        return _with_fragment(url, fragment)


def _without_docsify(address: str) -> str:
    """Docsify writes `#/page` for a page, and `?id=name` for a heading."""
    return re.sub(r"\?id=([^&#]*)$", r"#\1", re.sub(r"^#(?=/.)", "", address))


def _with_fragment(url: str, fragment: str | None) -> str:
    return f"{url}#{quote(fragment, safe=':')}" if fragment else url


def _runs(attribute: str, value: str) -> bool:
    if attribute.endswith(("href", "src", "action")) or attribute == "data":
        return re.sub(r"[\x00- ]", "", value).lower().startswith(("javascript:", "data:text/html"))
    return attribute.startswith("on") or attribute == "srcdoc"
