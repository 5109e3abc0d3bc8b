"""Remembers what each page's Markdown became, so that `serve` parses only what was edited.

Macros run before this and links are resolved after it, so neither can be stale.
"""

from copy import deepcopy
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import Files
from mkdocs.structure.pages import Page

from rulepress_macros.build.settings import EXTENSIONS
from rulepress_macros.pages.reading.extension import GitHubMarkdown
from rulepress_macros.pages.reading.faults import Fault

# Any other extension might read another file, as snippets do.
_SELF_CONTAINED = {*EXTENSIONS, "abbr", "fenced_code", "nl2br", "tables", "toc"}
_RESULTS = ("content", "toc", "_title_from_render", "present_anchor_ids")
_remembered: dict[str, tuple[object, dict[str, Any], list[Fault]]] = {}


def render(page: Page, extension: GitHubMarkdown, config: MkDocsConfig, files: Files) -> None:
    """Stands in for `page.render`."""
    names = [name for name in config.markdown_extensions if isinstance(name, str)]
    inputs = page.markdown, repr((extension.properties, names, config.mdx_configs))
    known = _remembered.get(page.file.src_uri)
    if known and known[0] == inputs:
        vars(page).update(deepcopy(known[1]))
        extension.faults = known[2]
        return
    extension.faults = []
    type(page).render(page, config, files)
    if _SELF_CONTAINED.issuperset(names) and len(names) + 1 == len(config.markdown_extensions):
        results = deepcopy({name: getattr(page, name) for name in _RESULTS})
        _remembered[page.file.src_uri] = inputs, results, extension.faults
