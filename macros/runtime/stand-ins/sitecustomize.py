"""The first code that the page's Python runs. It makes the imports that follow quick.

Importing from a zip reads and unmarshals every module twice, in pure Python, so modules come
from one dictionary in memory instead.
"""

import gc
import marshal
import sys
from _frozen_importlib import ModuleSpec

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import ModuleType

MODULES: dict[str, bytes] = marshal.loads(__loader__.get_data("modules"))  # type: ignore[name-defined]
"""By path: marshalled code if that ends in .pyc, and source if it ends in .py."""


class Importer:
    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        stem = name.replace(".", "/")
        for ending in (".pyc", "/__init__.pyc", ".py", "/__init__.py"):
            if stem + ending in MODULES:
                return ModuleSpec(name, self, origin=stem + ending, is_package="/" in ending)  # type: ignore[arg-type]
        return None

    def create_module(self, _spec: ModuleSpec) -> None:
        """The usual kind of module will do."""

    def exec_module(self, module: "ModuleType") -> None:
        path = str(module.__spec__ and module.__spec__.origin)
        content = MODULES.pop(path)
        code = marshal.loads(content) if path.endswith("c") else compile(content, path, "exec")
        exec(code, vars(module))


sys.meta_path.insert(0, Importer())
# Start-up makes little garbage, so collecting waits until quick_start has loaded the rules.
gc.disable()
