"""Cold builds, reloads and growth, each in a process of its own."""

import compileall
import random
import shutil
import subprocess
import sys
import time
from functools import partial
from itertools import chain, count
from statistics import median

from tests.benchmarks.results import Result, interleaved, ratio
from tests.support import sites

ROUNDS = 7
_EDITS = count()
_POLL = 0.5  # seconds between MkDocs's looks for a changed file
# A process inherits its parent's peak memory, so a small one stands between us and the build.
_LAUNCHER = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], check=True)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)
"""


def build(folder):
    """Seconds and peak megabytes."""
    command = [sys.executable, "-c", _LAUNCHER, sites.BIN / "mkdocs", "build", "--quiet"]
    return tuple(map(float, subprocess.check_output(command, cwd=folder, env=sites.QUIET).split()))


def medians(rounds, *folders):
    runs = interleaved(rounds, *(partial(build, folder) for folder in folders))
    return [tuple(map(median, zip(*run, strict=True))) for run in runs]


def reload(folder, address, name="burglar"):
    """From saving a one-line edit until the server gives the new page."""
    time.sleep(1 + random.uniform(0, _POLL))  # a fixed pause would fall into step with the poll
    marker = f"Edit number {next(_EDITS)}."
    start = time.perf_counter()
    with (folder / "docs" / f"{name}.md").open("a", encoding="utf-8") as page:
        page.write(f"\n{marker}\n")
    sites.wait_for(f"{address}{name}/", marker)
    return time.perf_counter() - start


def measure(scratch):
    for package in ("rules_src", "macros/rulepress_macros"):
        compileall.compile_dir(sites.ROOT / package, quiet=1)
    empty = scratch / "empty"
    sites.write(empty / "mkdocs.yml", "site_name: Empty\ntheme: material\n")
    sites.write(empty / "docs" / "index.md", "# Empty\n")
    plain, printed = (
        sites.without_pdfs(sites.bundled_copy(scratch / "plain")),
        sites.bundled_copy(scratch / "printed"),
    )
    (nothing, _), (cold, _), (with_pdfs, _) = medians(ROUNDS, empty, plain, printed)
    yield ratio("Cold build without PDFs, to an empty Material site", cold, nothing, 4, "s")
    yield ratio("Cold build with PDFs, to one without", with_pdfs, cold, 1.5, "s")
    with sites.serving(plain) as first, sites.serving(printed) as second:
        runs = interleaved(
            6 * ROUNDS, partial(reload, plain, first), partial(reload, printed, second)
        )
    without, offered = map(median, runs)
    yield ratio("Reload after a one-line edit, to a cold build", offered, cold, 0.5, "s")
    yield ratio("Reload with PDFs on, to one without (within noise)", offered, without, 1.1, "s")


def book_of(folder, classes):
    """Copies of the Burglar under different names, so that no chart or table is shared."""
    sites.without_pdfs(sites.starter(folder))
    shutil.copy(sites.BUNDLED_RULES / "rulebook.toml", folder / "rules")
    page = (folder / "docs" / "scout.md").read_text(encoding="utf-8")
    for path in (*(folder / "docs").iterdir(), folder / "rules" / "classes" / "scout.toml"):
        path.unlink()
    config = (folder / "mkdocs.yml").read_text(encoding="utf-8")
    sites.write(folder / "mkdocs.yml", config.partition("nav:")[0])
    # One chart in every size of book, so that importing matplotlib is not billed to the classes.
    sites.write(folder / "docs" / "index.md", '# Home\n\n{{ distribution_chart("3d6") }}\n')
    rules = (sites.BUNDLED_RULES / "classes" / "burglar.toml").read_text(encoding="utf-8")
    for number in range(classes):
        sites.write(
            folder / "rules" / "classes" / f"class{number}.toml",
            rules.replace("Burglar", f"Class {number}"),
        )
        sites.write(folder / "docs" / f"class{number}.md", page.replace("scout", f"class{number}"))
    return folder


def measure_scale(scratch):
    books = [book_of(scratch / f"book{classes}", classes) for classes in (0, 10, 100)]
    # Ten classes add little to a build, so the small books are built thrice as often.
    runs = interleaved(5, *(partial(build, folder) for folder in books[:2] * 3 + books[2:]))
    (base, _), (ten, small), (hundred, large) = (
        map(median, zip(*chain(*some), strict=True))
        for some in (runs[0:6:2], runs[1:6:2], runs[6:])
    )
    each_of_ten, each_of_hundred = (ten - base) * 100, (hundred - base) * 10
    basis = f"{each_of_hundred:.0f} ms against {each_of_ten:.0f} ms"
    yield Result(
        "Time that a class adds, at 100 classes to 10", each_of_hundred / each_of_ten, 1.2, basis
    )
    yield ratio("Peak memory, at 100 classes to 10", large, small, 3, "MB")
