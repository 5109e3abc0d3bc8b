"""We promise Safari 16.4, Chrome 112 and Firefox 121, and the tests run in newer ones."""

import re

from rulepress_macros.build.assets import BROWSER

TOO_NEW = {
    "js": r"URL\.(canParse|parse)\(|\.(groupBy|withResolvers|fromAsync|checkVisibility)\("
    r"|\.(union|intersection|difference|showPopover)\(|AbortSignal\.any|requestIdleCallback",
    # Nested rules, and a spoken alternative with no plain content before it.
    "css": r'&|light-dark\(|@scope|content: [^;]*/ ""',
}


def test_no_script_or_style_needs_a_newer_browser():
    found = [
        (path.name, match[0])
        for ending, pattern in TOO_NEW.items()
        for path in BROWSER.rglob(f"*.{ending}")
        for match in re.finditer(pattern, without_fallbacks(path.read_text(encoding="utf-8")))
    ]
    assert not found


def without_fallbacks(source):
    """Takes out each `content` that follows a plainer one."""
    return re.sub(r"content: .*\n\s*content: .*", "", source)
