"""The theme's templates, found without walking its 14,000 icons and compiled once a process."""

from pathlib import Path

from jinja2 import BytecodeCache, Environment, FileSystemLoader
from jinja2.bccache import Bucket
from mkdocs.theme import Theme


class QuickTheme(Theme):
    def get_env(self) -> Environment:
        environment = super().get_env()
        environment.loader, environment.bytecode_cache = _Loader(self.dirs), _Compiled()
        return environment


class _Loader(FileSystemLoader):
    def list_templates(self) -> list[str]:
        """MkDocs asks in order to copy the theme's other files, and passes over hidden ones."""
        found = set()
        for folder in map(Path, self.searchpath):
            for top in folder.glob("[!.]*"):
                files = (path for path in (top, *top.rglob("*")) if path.is_file())
                found |= {path.relative_to(folder).as_posix() for path in files}
        return sorted(found)


_compiled: dict[str, bytes] = {}


class _Compiled(BytecodeCache):
    """Jinja itself checks that a template's text is still the same."""

    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.bytecode_from_string(_compiled.get(bucket.key, b""))

    def dump_bytecode(self, bucket: Bucket) -> None:
        _compiled[bucket.key] = bucket.bytecode_to_string()
