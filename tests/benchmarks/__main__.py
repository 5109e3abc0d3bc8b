"""`make bench`, or `make bench ONLY="odds page"`. Every ratio is measured side by side."""

import os
import platform
import sys
import tempfile
from pathlib import Path

from tests.benchmarks import board, book, builds, odds, page, paper, reference, serving, sources

SUITES = {
    "odds": odds.measure,
    "page": page.measure,
    "builds": builds.measure,
    "serving": serving.measure,
    "book": book.measure,
    "reference": reference.measure,
    "board": board.measure,
    "paper": paper.measure,
    "sources": sources.measure,
    "scale": builds.measure_scale,
}

print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores\n")
print("| Measure | Result | Target | Met | From |\n|--|--|--|--|--|")
for name in sys.argv[1:] or SUITES:
    with tempfile.TemporaryDirectory() as scratch:
        for result in SUITES[name](Path(scratch)):
            print(result, flush=True)
