"""Drawing charts in a second process, while a build reads the rest of its pages.

Importing matplotlib is a seventh of a small book's build. multiprocessing is not used, since it
would run the program's main script again, and its workers outlive a build that is killed.
"""

import atexit
import gc
import os
import pickle
import subprocess
import sys
from collections import deque
from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import cached_property
from threading import Lock

from rulepress_macros.charts.values import Chart


class Drawings:
    def __init__(self) -> None:
        self._drawn: dict[Chart, str | None] = {}
        self._awaited: deque[Chart] = deque()
        self._lock = Lock()  # the PDFs take theirs from other threads

    def begin(self, charts: Iterable[Chart]) -> None:
        with self._lock, suppress(OSError):
            for chart in charts:
                if chart not in self._drawn:
                    assert self._process.stdin
                    pickle.dump(chart, self._process.stdin)
                    self._process.stdin.flush()
                    self._drawn[chart] = None
                    self._awaited.append(chart)

    def take(self, chart: Chart) -> str:
        """One that was not begun, or failed there, is drawn here, where an error can be seen."""
        with self._lock:
            with suppress(EOFError, pickle.UnpicklingError):
                while chart in self._awaited:
                    assert self._process.stdout
                    self._drawn[self._awaited[0]] = pickle.load(self._process.stdout)
                    self._awaited.popleft()
            return self._drawn.get(chart) or _draw(chart)

    @cached_property
    def _process(self) -> subprocess.Popen[bytes]:
        process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],  # -P: an author's numpy.py is not imported
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        atexit.register(_stop, process)
        return process


def _stop(process: subprocess.Popen[bytes]) -> None:
    with suppress(OSError), process:
        process.kill()


def _draw(chart: Chart) -> str:
    from rulepress_macros.charts.drawing import draw  # only a book with charts pays for this

    return draw(chart)


def _send(drawing: Future[str]) -> None:
    pickle.dump(None if drawing.exception() else drawing.result(), sys.stdout.buffer)
    sys.stdout.buffer.flush()


def _draw_all_that_come() -> None:
    """Reading, drawing and writing have a thread each, so that a full pipe holds up no other."""
    gc.set_threshold(50_000)  # an import makes many objects, and little garbage
    drawing, writing = ThreadPoolExecutor(1), ThreadPoolExecutor(1)
    try:
        while True:
            writing.submit(_send, drawing.submit(_draw, pickle.load(sys.stdin.buffer)))
    finally:
        os._exit(0)  # the build has ended, in whatever way, and wants nothing more


if __name__ == "__main__":
    _draw_all_that_come()
