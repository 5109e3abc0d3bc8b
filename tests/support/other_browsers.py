"""Real Firefox and WebKit, for the tour. Run as a module, it installs whatever is missing."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver

from tests.support.installing import APT_INSTALL, from_conda_forge, from_debian

TOOLS = Path(sys.prefix) / "geckodriver"
DEBIAN_PACKAGES = {
    "firefox-esr": ("firefox-esr", "firefox"),
    "webkit2gtk-driver": ("WebKitWebDriver",),
    "xvfb": ("Xvfb",),
    "dbus-x11": ("dbus-launch",),
}
WINDOW = (500, 900)  # neither browser goes much narrower


def find(*names):
    path = os.pathsep.join([os.environ["PATH"], str(TOOLS / "bin")])
    return next(filter(None, (shutil.which(name, path=path) for name in names)), None)


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = os.environ.get("FIREFOX") or find(*DEBIAN_PACKAGES["firefox-esr"])
    options.add_argument("-headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(find("geckodriver"))) as driver:
        driver.set_window_size(*WINDOW)
        yield driver


@contextmanager
def virtual_screen():
    """Gives the name of a display of its own."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x1024x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="ascii") as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


@contextmanager
def webkit():
    """The driver starts WebKitGTK's own MiniBrowser, which has no headless mode."""
    with virtual_screen() as display:
        environment = os.environ | {"DISPLAY": display, "GDK_BACKEND": "x11"}
        service = webdriver.WebKitGTKService(find("WebKitWebDriver"), env=environment)
        with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
            driver.set_window_size(*WINDOW)
            yield driver


def install_browsers():
    missing = [package for package, names in DEBIAN_PACKAGES.items() if not find(*names)]
    if missing and not from_debian(*missing):
        command = " ".join([*APT_INSTALL, *missing])
        sys.exit(f"The tour needs more programs. On Debian, run: sudo {command}")


if __name__ == "__main__":
    install_browsers()
    if not find("geckodriver"):
        from_conda_forge("geckodriver", TOOLS)  # Debian has none
