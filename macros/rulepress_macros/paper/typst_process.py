"""A script that runs typst once: its options as JSON, then folders of fonts."""

import json
import sys

import typst

if __name__ == "__main__":
    fonts = typst.Fonts(include_system_fonts=False, font_paths=sys.argv[2:])
    try:
        typst.compile(font_paths=fonts, **json.loads(sys.argv[1]))
    except typst.TypstError as error:
        sys.exit(error.message)
