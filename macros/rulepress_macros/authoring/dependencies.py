"""The versions, as installed here, of all that a package needs where a book's workflow runs."""

from importlib.metadata import PackageNotFoundError, distribution, requires

from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name
from packaging.version import Version

WORKFLOW_PYTHON = "3.13"
_FULL_VERSION = f"{WORKFLOW_PYTHON}.99"  # the workflow takes its latest release
_WORKFLOW = {
    "os_name": "posix",
    "sys_platform": "linux",
    "platform_system": "Linux",
    "platform_machine": "x86_64",
    "platform_python_implementation": "CPython",
    "implementation_name": "cpython",
    "implementation_version": _FULL_VERSION,
    "python_full_version": _FULL_VERSION,
    "python_version": WORKFLOW_PYTHON,
}


def installed_versions(package: str) -> dict[str, str]:
    """What is absent here, or cannot run there, is left for the workflow's pip to choose."""
    versions: dict[str, str] = {}
    waiting = [(package, "")]
    seen = set(waiting)
    while waiting:
        parent, extra = waiting.pop()
        for needed in map(Requirement, requires(parent) or ()):
            if needed.marker and not needed.marker.evaluate(_WORKFLOW | {"extra": extra}):
                continue
            name = canonicalize_name(needed.name)
            try:
                about = distribution(name).metadata
            except PackageNotFoundError:
                continue
            if _FULL_VERSION in SpecifierSet(",".join(about.get_all("Requires-Python", []))):
                versions[name] = Version(about["Version"]).public  # no index has a +local build
            parts = {(name, one) for one in ("", *needed.extras)} - seen
            seen |= parts
            waiting += parts
    return versions
