"""A 300-page book with all its PDFs, beside plain Material on the same pages."""

import subprocess
import time
from contextlib import suppress
from functools import partial
from statistics import median

import psutil

from tests.benchmarks.results import Result, interleaved, ratio
from tests.support import book, sites

ROUNDS = 5
PHOTOGRAPHS = 100
_SECONDS_BETWEEN_LOOKS = 0.05


def build(folder):
    """Seconds, and the most megabytes that the build's processes held together."""
    start, most = time.perf_counter(), 0
    process = psutil.Popen([sites.BIN / "mkdocs", "build", "--quiet"], cwd=folder, env=sites.QUIET)
    while process.poll() is None:
        with suppress(psutil.NoSuchProcess):
            family = (process, *process.children(recursive=True))
            most = max(most, sum(one.memory_info().rss for one in family))
        time.sleep(_SECONDS_BETWEEN_LOOKS)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, process.args)
    return time.perf_counter() - start, most / 2**20


def measure(scratch):
    folders = (
        book.write_plain_site(scratch / "plain"),
        book.write_book(scratch / "large", **book.AS_IN_A_NEW_BOOK),
        book.write_book(scratch / "small", book.Size.of(30), **book.AS_IN_A_NEW_BOOK),
    )
    runs = interleaved(ROUNDS, *(partial(build, folder) for folder in folders))
    plain, large, small = (median(seconds for seconds, _ in run) for run in runs)
    _, large_peak, small_peak = (max(peak for _, peak in run) for run in runs)
    assert (scratch / "large" / "site" / "print" / "booklet-letter.pdf").exists()
    assert (scratch / "small" / "site" / "print" / "booklet-letter-folded.pdf").exists()
    yield ratio("300 pages with all PDFs, to plain Material", large, plain, 2, "s")
    illustrated = book.write_book(scratch / "illustrated", **book.AS_IN_A_NEW_BOOK)
    book.add_photographs(illustrated / "docs", PHOTOGRAPHS)
    _, peak = build(illustrated)
    name = f"Peak memory of all its processes, with {PHOTOGRAPHS} photographs"
    yield Result(name, peak, 600, f"{large_peak:.0f} MB without them", " MB")
    yield ratio("Time with PDFs, at 300 pages to 30", large, small, 10, "s")
    yield ratio("Peak memory with PDFs, at 300 pages to 30", large_peak, small_peak, 10, "MB")
