"""Real Firefox and WebKit, for the tour. Run as a module, it installs whatever is missing."""

import asyncio
import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import rattler
from selenium import webdriver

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
    if not missing:
        return
    command = ["apt-get", "install", "-qqy", "--no-install-recommends", *missing]
    if not shutil.which("apt-get") or os.geteuid() != 0:
        sys.exit(f"The tour needs more programs. On Debian, run: sudo {' '.join(command)}")
    subprocess.run(["apt-get", "update", "-qq"], check=False)
    subprocess.run(command, env=os.environ | {"DEBIAN_FRONTEND": "noninteractive"}, check=True)


async def install_geckodriver():
    """Debian has none. rattler installs from conda-forge with no conda on the machine."""
    system = rattler.VirtualPackage.detect()
    packages = await rattler.solve(["conda-forge"], ["geckodriver"], virtual_packages=system)
    await rattler.install(packages, TOOLS, show_progress=False)


if __name__ == "__main__":
    install_browsers()
    if not find("geckodriver"):
        asyncio.run(install_geckodriver())
