"""What only a document of Homebrewery or GM Binder holds."""

import re

WHAT = "Homebrewery’s or GM Binder’s markup does not work in a page."
FIX = "Convert the file with rulepress new FOLDER --from FILE, and use the pages that it gives."
_BOXES = "artist|classTable|descriptive|monster|note|quote|spellList|toc|wide"
METADATA = re.compile(r"\A\s*```metadata *\n((?s:.*?))^``` *$", re.M)
# Jinja and Liquid have no braces that hold lines of prose, and LaTeX has no \page or \column.
MARKUP = re.compile(
    r"^ *\\(?:page|column|pagebreak[nN]um)(?: *\{[^{}\n]*\})? *$"
    rf"|^ *\{{\{{(?:{_BOXES})(?:,[^\s{{}}]*)? *$(?!\s*(?:\}}\}}|\| *\w+ *(?:[(:].*)?(?:\}}\}}|$)))"
    r"|^ *\{\{(?:pageNumber,auto\b|(?:monster|classTable),\w|watercolor\d+,)",
    re.M,
)
