"""A site that has been read whole, and is written only as its files are asked for.

Most of a build goes on drawing the theme round every page, of which an author looks at one.
The steps and their events are those of `mkdocs build`, whose own functions do the work.
"""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from mkdocs.commands import build
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import InclusionLevel, get_files, set_exclusions
from mkdocs.structure.nav import get_navigation
from mkdocs.structure.pages import Page


class LazySite:
    def __init__(self, config: MkDocsConfig) -> None:
        self._steps: dict[str, Callable[[], None]] = {}
        self._lock, self._turnstile = threading.Lock(), threading.Lock()
        events = config.plugins
        self._config = config = events.on_config(config)
        events.on_pre_build(config=config)
        files, theme = get_files(config), config.theme.get_env()
        files.add_files_from_theme(theme, config)
        self._files = files = events.on_files(files, config=config)
        set_exclusions(files, config)
        nav = events.on_nav(get_navigation(files, config), config=config, files=files)
        sources = files.documentation_pages(inclusion=InclusionLevel.is_in_serve)
        self._pages = [file.page or Page(None, file, config) for file in sources]
        for page in self._pages:
            build._populate_page(page, config, files)
        theme = events.on_env(theme, config=config, files=files)
        for file in files:
            if not file.is_documentation_page() and file.inclusion is not InclusionLevel.EXCLUDED:
                self._steps[file.dest_uri] = file.copy_file
        for name in config.theme.static_templates:
            self._steps[name] = partial(
                build._build_theme_template, name, theme, files, config, nav
            )
        for name in config.extra_templates:
            self._steps[name] = partial(build._build_extra_template, name, files, config, nav)
        for page in self._pages:
            unpublished = page.file.inclusion is InclusionLevel.DRAFT
            self._steps[page.file.dest_uri] = partial(
                build._build_page, page, config, sources, nav, theme, excluded=unpublished
            )
        for page in self._pages:
            page.validate_anchor_links(files=files, log_level=config.validation.links.anchors)
        self._steps[""] = partial(events.on_post_build, config=config)
        self._names = dict.fromkeys(self._steps)

    def write(self, name: str) -> None:
        """Afterwards the file exists, if the site has it and the site is not abandoned."""
        # If no step makes it, a plugin may do so last of all, as with the search index.
        for step in [name] if name in self._names else self._names:
            with self._turn():
                if step in self._steps:
                    self._steps[step]()
                    del self._steps[step]

    def abandon(self) -> None:
        """Waits for the step in hand, since the next site uses the same plugins."""
        with self._turn():
            self._steps.clear()

    @contextmanager
    def _turn(self) -> Iterator[None]:
        """The turnstile stops a long run of steps from keeping a single page waiting."""
        with self._turnstile:
            self._lock.acquire()
        try:
            yield
        finally:
            self._lock.release()
