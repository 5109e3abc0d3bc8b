"""Getting the programs that tests need."""

import asyncio
import os
import shutil
import subprocess

import rattler

APT_INSTALL = ["apt-get", "install", "-qqy", "--no-install-recommends"]


def from_debian(*packages):
    """Whether it could, which takes Debian or its like, and root."""
    if not shutil.which("apt-get") or os.geteuid() != 0:
        return False
    subprocess.run(["apt-get", "update", "-qq"], check=False)
    quiet = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
    return subprocess.run([*APT_INSTALL, *packages], env=quiet, check=False).returncode == 0


def from_conda_forge(package, folder):
    """rattler needs neither root nor conda."""

    async def install():
        system = rattler.VirtualPackage.detect()
        packages = await rattler.solve(["conda-forge"], [package], virtual_packages=system)
        await rattler.install(packages, folder, show_progress=False)

    asyncio.run(install())
