import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support import chromium
from tests.support.late_scripts import wait_for_features
from tests.support.server import Host

PHONE = {"width": 360, "height": 740}

expect.set_options(timeout=45_000)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield chromium.launch(playwright)


@pytest.fixture
def host(site):
    """Under a sub-path, at a port that the build knew nothing of."""
    with Host(site, "/games/rules/") as server:
        yield server


@pytest.fixture
def new_page(browser):
    """Opens pages in fresh profiles. A script error or a third party fails the test."""
    contexts, faults = [], []

    def note_stranger(request):
        if not request.url.startswith(("http://127.0.0.1:", "blob:", "data:", "file:")):
            faults.append(request.url)

    def make(**options):
        defaults = {
            "viewport": PHONE,
            "service_workers": "block",
            "permissions": ["clipboard-read", "clipboard-write"],
        }
        context = browser.new_context(**defaults | options)
        context.set_default_timeout(45_000)
        context.on("weberror", lambda error: faults.append(error.error.stack))
        context.on("request", note_stranger)
        context.on("page", wait_for_features)
        contexts.append(context)
        return context.new_page()

    yield make
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def page(new_page):
    return new_page()
