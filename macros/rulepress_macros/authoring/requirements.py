"""What a book's workflow installs: this very copy of Rulepress, packed again as a wheel.

No index has Rulepress, and the place that it came from may be private, edited or gone.
"""

import base64
import csv
import hashlib
import io
import re
import zipfile
from functools import cache
from importlib.metadata import distribution
from pathlib import Path

from packaging.utils import canonicalize_name

import rulepress
from rulepress_macros.authoring.changes import Changes
from rulepress_macros.authoring.dependencies import installed_versions

_PACKAGES = (Path(rulepress.__file__).parent, Path(__file__).parent.parent)
_HEADING = (
    "# What the Publish workflow installs. Add any lines of your own.\n"
    "# `rulepress pin` renews Rulepress's line, and those that end with its name.\n"
)
_MARK = "  # rulepress pin"
_OUR_LINE = re.compile(
    r"^(?:(?P<wheel>\./rulepress-[\w.+]+-py3-none-any\.whl)|rulepress(?![\w.-]).*)$",
    re.MULTILINE | re.IGNORECASE,
)
_DESCRIPTION = ("METADATA", "entry_points.txt", "licenses/LICENSE")
_KIND = "Wheel-Version: 1.0\nGenerator: rulepress\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
_PACKED_ALREADY = (".bin", ".png", ".woff2")


def plan_requirements(changes: Changes, folder: Path) -> None:
    """The wheel, and the lines for it and all that it needs. The author's other lines stay."""
    name = f"./rulepress-{distribution('rulepress').version}-py3-none-any.whl"
    path = folder / "requirements.txt"
    text = changes.read(path) or _HEADING
    if earlier := _OUR_LINE.search(text):
        text = text[: earlier.start()] + name + text[earlier.end() :]
        if earlier["wheel"]:
            changes.delete(folder / earlier["wheel"])
    else:
        text = f"{text.rstrip()}\n{name}\n"
    changes.write(path, _with_versions(text))
    changes.write(folder / name, _wheel())


def _with_versions(text: str) -> str:
    """A package that the author has named keeps the author's line alone."""
    lines = [line for line in text.rstrip().split("\n") if not line.rstrip().endswith(_MARK)]
    named = set(map(canonicalize_name, re.findall(r"^ *([\w.-]+)", "\n".join(lines), re.MULTILINE)))
    versions = sorted(installed_versions("rulepress").items())
    lines += [f"{name}=={version}{_MARK}" for name, version in versions if name not in named]
    return "\n".join(lines) + "\n"


@cache
def _wheel() -> bytes:
    installed = distribution("rulepress")
    about = f"rulepress-{installed.version}.dist-info"
    files = _package_files()
    for name in _DESCRIPTION:
        files[f"{about}/{name}"] = (installed.read_text(name) or "").encode()
    files[f"{about}/WHEEL"] = _KIND.encode()
    files[f"{about}/RECORD"] = _record(files, f"{about}/RECORD")
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w") as archive:
        for name, content in files.items():
            method = zipfile.ZIP_STORED if name.endswith(_PACKED_ALREADY) else zipfile.ZIP_DEFLATED
            # An entry with no date, so that the same copy packs to the same bytes.
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, content, method)
    return output.getvalue()


def _package_files() -> dict[str, bytes]:
    paths = {
        path.relative_to(package.parent).as_posix(): path
        for package in _PACKAGES
        for path in package.rglob("*")
    }
    return {
        name: path.read_bytes()
        for name, path in sorted(paths.items())
        if path.is_file() and "/__pycache__/" not in name and "/." not in name
    }


def _record(files: dict[str, bytes], own_name: str) -> bytes:
    output = io.StringIO()
    rows = csv.writer(output, lineterminator="\n")
    for name, content in files.items():
        digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=")
        rows.writerow([name, f"sha256={digest.decode()}", len(content)])
    rows.writerow([own_name, "", ""])
    return output.getvalue().encode()
