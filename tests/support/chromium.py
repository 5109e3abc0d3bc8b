"""Finding Chromium for the browser tests. Run as a module, it installs one if there is none."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.support.installing import from_debian


def on_path():
    names = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)


def launch(playwright, *flags):
    executable = on_path() or playwright.chromium.executable_path
    return playwright.chromium.launch(executable_path=executable, args=["--disable-quic", *flags])


def install():
    with sync_playwright() as playwright:
        if on_path() or Path(playwright.chromium.executable_path).exists():
            return
    from_debian("chromium")
    if not on_path():
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)


if __name__ == "__main__":
    install()
