"""The build hook that puts Pyodide and the fonts into the package, so sites build offline."""

import shutil
import subprocess
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class RuntimeHook(BuildHookInterface):  # type: ignore[misc]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        deno = shutil.which("deno")
        if deno is None:
            raise RuntimeError("deno is a build requirement: build with pip's default isolation.")
        folder = Path(self.root, "macros", "runtime")
        for arguments in (["install", "--frozen"], ["run", "-REW", "--allow-sys", "prepare.js"]):
            subprocess.run([deno, *arguments], cwd=folder, check=True)
