"""The plugin's options for paper."""

from mkdocs.config import config_options
from mkdocs.config.base import Config


class BookOptions(Config):  # type: ignore[no-untyped-call]
    title = config_options.Type(str)
    pages = config_options.ListOfItems(config_options.Type(str))
    cover = config_options.Type(str, default="")


class PaperOptions(Config):  # type: ignore[no-untyped-call]
    pdfs = config_options.Type(bool, default=True)
    gm_screen = config_options.Type(str, default="gm-screen.md")
    not_in_booklet = config_options.ListOfItems(config_options.Type(str), default=[])
    fonts = config_options.Type(str, default="fonts")
    cover = config_options.Type(str, default="")
    extra_books = config_options.ListOfItems(
        config_options.SubConfig(BookOptions, validate=True), default=[]
    )
