"""What every page gains around its content: styles, scripts, their settings and the tray."""

import re
from collections.abc import Callable

from mkdocs.utils import get_relative_url

from rulepress.rules.rulebook import Rulebook
from rulepress_macros.build.assets import MANIFEST, Assets, PackedRules
from rulepress_macros.markup import element, joined
from rulepress_macros.widgets.tray import tray

# The roster is the one widget that starts Python for itself, and only if there are characters.
_ROLLS = re.compile(r"<rp-(?!roster\b)|<\w[^<>]*\sdata-roll\b")
# A font that comes after the first layout makes the browser lay out the whole page again.
_PRELOAD = {"rel": "preload", "as": "font", "crossorigin": "anonymous"}


class Frame:
    def __init__(
        self,
        book: Rulebook,
        assets: Assets,
        rules: PackedRules,
        *,
        serving: bool,
        stored_as: str,
        tray_everywhere: bool,
        previews: bool,
        board: str,
    ) -> None:
        self._assets = assets
        self._modules = assets.modules(["previews"] * previews + ["pinning"] * bool(board))
        self._tray = tray(book)
        self._settings = {
            "version": rules.version,
            "serving": serving,
            "storedAs": stored_as,
            "trayEverywhere": tray_everywhere,
            "previews": previews,
            "board": board,
            **rules.downloads,
        }

    def around(self, html: str, page_url: str) -> str:
        return self.rooted(html, lambda path: get_relative_url(path, page_url))

    def rooted(self, html: str, address: Callable[[str], str]) -> str:
        """`address` says how this page names a file of the site."""
        folder = self._assets.folder
        settings = self._settings | {"rolls": bool(_ROLLS.search(html))}
        first = joined(
            [
                element("meta", name="rulepress", content=settings),
                element("script", src=address(f"{folder}/head-start.js")),
                *(
                    element("link", href=address(font), **_PRELOAD)
                    for font in self._assets.main_fonts
                ),
            ]
        )
        last = joined(
            [
                element("link", rel="manifest", href=address(MANIFEST)),
                element("link", rel="apple-touch-icon", href=address(f"{folder}/icon-192.png")),
                element("script", src=address(f"{folder}/storage-guard.js")),
                element("script", type="module", src=address(f"{folder}/main.js")),
                # Fetched beside main.js, and not a round trip after it.
                *(element("link", rel="modulepreload", href=address(one)) for one in self._modules),
            ]
        )
        # Ahead of the style sheets, because a script that follows them waits for them.
        html = html.replace("<title>", f"{first}<title>", 1).replace("</head>", f"{last}</head>", 1)
        before, _, after = html.rpartition("</body>")
        return f"{before}{self._tray}</body>{after}" if before else html
