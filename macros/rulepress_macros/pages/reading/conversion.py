"""Remembers what each page's Markdown became, so that `serve` parses only what was edited.

Macros run before this and links are resolved after it, so neither can be stale.
"""

from typing import Any, NamedTuple

from markdown import Markdown
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import Files
from mkdocs.structure.pages import Page
from mkdocs.structure.toc import get_toc

from rulepress_macros.build.settings import EXTENSIONS
from rulepress_macros.pages.reading.extension import GitHubMarkdown
from rulepress_macros.pages.reading.faults import Fault

# Any other extension might read another file, as snippets do.
_SELF_CONTAINED = {*EXTENSIONS, "abbr", "fenced_code", "nl2br", "tables", "toc"}


class _Converted(NamedTuple):
    html: str
    headings: list[Any]
    title: str
    faults: list[Fault]


_remembered: dict[str, tuple[object, _Converted]] = {}


def render(page: Page, extension: GitHubMarkdown, config: MkDocsConfig, files: Files) -> None:
    """Stands in for `page.render`."""
    extensions = config.markdown_extensions
    inputs = page.markdown, repr((extension.properties, extensions, config.mdx_configs))
    known, converted = _remembered.get(page.file.src_uri, (None, None))
    if converted is None or known != inputs:
        extension.faults, extension.has_title = [], False
        markdown = Markdown(
            extensions=[*extensions, extension], extension_configs=config.mdx_configs
        )
        html, headings = markdown.convert(page.markdown or ""), vars(markdown)["toc_tokens"]
        title = headings[0]["name"] if extension.has_title and headings else ""
        converted = _Converted(html, headings, title, extension.faults)
    if _SELF_CONTAINED.issuperset(extensions):
        _remembered[page.file.src_uri] = inputs, converted
    page.content, page.toc = converted.html, get_toc(converted.headings)
    page._title_from_render, extension.faults = converted.title, converted.faults
