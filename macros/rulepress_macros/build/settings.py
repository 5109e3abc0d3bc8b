"""The MkDocs settings that a rulebook needs, so that an author's mkdocs.yml can stay short."""

import logging
from pathlib import Path
from typing import Any

from mkdocs.config import config_options
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs_macros.plugin import MacrosPlugin

from rulepress_macros.build.templates import QuickTheme
from rulepress_macros.pages.reading.conversion import EXTENSIONS

THEME = Path(__file__).parent.parent / "browser" / "theme"
PLUGLET = "rulepress_macros"


class Several(config_options.ListOfItems[str]):
    """A list, of which a single item may be written by itself."""

    def run_validation(self, value: object) -> list[str]:
        return super().run_validation([value] if isinstance(value, str) else value)


def macros_plugin(config: MkDocsConfig) -> Any:
    """The site's own macros plugin with our pluglet added, or a strict one of ours."""
    if "macros" not in config.plugins:
        plugin = MacrosPlugin()
        # Jinja's usual comment marks would swallow a heading's {#id}.
        plugin.load_config(
            {
                "on_undefined": "strict",
                "j2_comment_start_string": "{##",
                "j2_comment_end_string": "##}",
            }
        )
        config.plugins["macros"] = plugin
        # Otherwise every build opens with a page of notes on a plugin that the author never chose.
        logging.getLogger("mkdocs.plugins.mkdocs_macros").setLevel(logging.WARNING)
    settings = config.plugins["macros"].config
    if PLUGLET not in settings["modules"]:
        settings["modules"] = [*settings["modules"], PLUGLET]
    return config.plugins["macros"]


def require_material(config: MkDocsConfig) -> None:
    if config.theme.name != "material":
        raise PluginError(
            "Rulepress needs the Material theme. Put `theme: material` in mkdocs.yml."
        )
    config.theme.__class__ = QuickTheme
    features = list(config.theme["features"] or [])
    # Pages swap in place, so Python starts once a visit. A language switcher cannot follow that.
    instant = [] if "i18n" in config.plugins else ["navigation.instant"]
    config.theme["features"] = list(dict.fromkeys([*features, *instant]))


def apply_look(config: MkDocsConfig, icon: str) -> None:
    theme = config.theme
    theme.dirs.insert(1 if theme.custom_dir else 0, str(THEME))
    theme["font"] = False  # Material would fetch fonts from a third party
    theme["features"] = [*theme["features"], "navigation.footer", "navigation.path"]
    if theme["favicon"] == "assets/images/favicon.png":
        theme["favicon"] = icon
    if not theme.get("palette"):
        theme["palette"] = [
            _palette("light", "default", "weather-night", "Switch to dark"),
            _palette("dark", "slate", "weather-sunny", "Switch to light"),
        ]
    config.extra.setdefault("generator", False)
    config.markdown_extensions += [
        name for name in EXTENSIONS if name not in config.markdown_extensions
    ]
    config.mdx_configs.setdefault("pymdownx.tabbed", {"alternate_style": True})


def _palette(preference: str, scheme: str, icon: str, label: str) -> dict[str, object]:
    return {
        "media": f"(prefers-color-scheme: {preference})",
        "scheme": scheme,
        "primary": "custom",
        "accent": "custom",
        "toggle": {"icon": f"material/{icon}", "name": label},
    }
