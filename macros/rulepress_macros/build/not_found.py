"""The 404 page, which a host shows at any address, of a site that may lie under any path.

Neither relative nor absolute links can be right everywhere. So the theme's page is rendered with
a mark for the site's root, and travels inside a plain page whose script finds the real one.
"""

import json
from html import escape
from string import Template

from mkdocs.config.defaults import MkDocsConfig

from rulepress_macros.build.assets import BROWSER, MANIFEST
from rulepress_macros.build.frame import Frame

TEMPLATE = "404.html"
ROOT = "/rulepress-site-root/"
_THEMES_HEADING = "<h1>404 - Not found</h1>"
_ADVICE = (
    "<h1>Page not found</h1>"
    '<p>It may have moved. Try the menu, the search or <a href="{home}">the first page</a>.</p>'
)


def at_any_address(html: str, frame: Frame, config: MkDocsConfig) -> str:
    home = "" if config.use_directory_urls else "index.html"
    html = html.replace(_THEMES_HEADING, _ADVICE.format(home=ROOT + home))
    page = {
        "html": frame.rooted(html, lambda path: ROOT + path),
        "mark": ROOT,
        "landmark": MANIFEST,
    }
    folder = BROWSER / "not-found"
    return Template((folder / "shell.html").read_text(encoding="utf-8")).substitute(
        name=escape(config.site_name),
        home=escape((config.site_url or "/") + home),
        page=json.dumps(page).replace("<", r"\u003c"),
        script=(folder / "find-root.js").read_text(encoding="utf-8"),
    )
