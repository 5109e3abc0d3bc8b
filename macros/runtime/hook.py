"""The build hook that puts Pyodide, fonts, scripts and styles into the package."""

import shutil
import subprocess
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

STEPS = (
    "install --frozen",
    "run -REW --allow-sys prepare.js",
    "run -RW --allow-run bundle.js",
)


class RuntimeHook(BuildHookInterface):  # type: ignore[misc]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        deno = shutil.which("deno")
        if deno is None:
            raise RuntimeError("deno is a build requirement: build with pip's default isolation.")
        folder = Path(self.root, "macros", "runtime")
        for step in STEPS:
            subprocess.run([deno, *step.split()], cwd=folder, check=True)
