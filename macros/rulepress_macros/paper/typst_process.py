"""A script that runs typst once and prints what it makes. It takes options as JSON, then fonts."""

import json
import sys

import typst

if __name__ == "__main__":
    fonts = typst.Fonts(include_system_fonts=False, font_paths=sys.argv[2:])
    try:
        sys.stdout.buffer.write(typst.compile(font_paths=fonts, **json.loads(sys.argv[1])))
    except typst.TypstError as error:
        sys.exit(error.message)
