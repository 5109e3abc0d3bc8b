"""Pins, previews, lists and the board are fetched with import(), which `load` does not wait for."""

import re

FEATURE = re.compile(r"/assets/rulepress-\w+/(?!chunk-)[\w-]+-[A-Z0-9]{8}\.js$")
HAVE_RUN = "(scripts) => Promise.allSettled(scripts.map((script) => import(script)))"


def wait_for_features(page):
    """Makes `goto` and `reload` wait for them, so that a test meets the same page every time."""
    asked = []
    page.on("request", lambda request: asked.append(request.url))

    def patiently(navigate):
        def arrive(*arguments, **options):
            asked.clear()
            response = navigate(*arguments, **options)
            if scripts := list(filter(FEATURE.search, asked)):
                page.wait_for_function(HAVE_RUN, arg=scripts)
            return response

        return arrive

    page.goto, page.reload = patiently(page.goto), patiently(page.reload)
