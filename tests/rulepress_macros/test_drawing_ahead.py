"""A build draws its charts in a second process, which never outlives it or holds it up."""

import os
import signal
import subprocess
import sys
from dataclasses import replace

import psutil
import pytest

from rulepress_macros.charts import drawing
from rulepress_macros.charts.ahead import Drawings
from rulepress_macros.charts.values import Chart, Series
from tests.support import sites

CHART = Chart("lines", "Odds", "Rising", "Level", "Chance", (1, 2), (Series("Climb", (10, 20)),))
BUILD = """
import signal, sys, psutil
from mkdocs.__main__ import cli
cli(["build", "--quiet"], standalone_mode=False)
children = [one.pid for one in psutil.Process().children()]
signal.signal(signal.SIGINT, lambda *_: None)
print("matplotlib" in sys.modules, *children, flush=True)
sys.stdin.read()
"""


def begun(charts):
    before = set(psutil.Process().children())
    drawings = Drawings()
    drawings.begin(charts)
    (process,) = set(psutil.Process().children()) - before
    return drawings, process


def test_more_than_the_pipes_hold_come_back_in_any_order_as_if_drawn_here(monkeypatch):
    charts = [replace(CHART, across=f"L{at}", description=str(at) * 40_000) for at in range(9)]
    drawings, process = begun(charts + charts)
    expected = [drawing.draw(chart) for chart in reversed(charts)]
    monkeypatch.delattr(drawing, "draw")
    assert [drawings.take(chart) for chart in reversed(charts)] == expected
    process.kill()


def test_what_fails_there_is_drawn_here():
    faulty, later = replace(CHART, series=()), replace(CHART, title="Later")
    drawings, process = begun([faulty])
    with pytest.raises(ValueError, match="empty"):
        drawings.take(faulty)
    drawings.begin([CHART])
    process.kill()
    drawings.begin([later])
    assert [drawings.take(one) for one in (CHART, later)] == [*map(drawing.draw, (CHART, later))]


def building(folder, page):
    """A process that has built a book of one page, and waits."""
    config = "site_name: A\ntheme: material\nplugins:\n  - rulepress:\n      pdfs: false\n"
    sites.write(folder / "mkdocs.yml", config)
    sites.write(folder / "rules" / "rulebook.toml", "format = 1\n")
    sites.write(folder / "docs" / "index.md", page)
    sites.write(folder / "matplotlib.py", "raise SystemExit")
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    command = [sys.executable, "-P", "-c", BUILD]
    return subprocess.Popen(
        command, cwd=folder, env=sites.QUIET, text=True, start_new_session=True, **pipes
    )


def test_a_book_without_charts_pays_nothing(tmp_path):
    assert building(tmp_path, "# Home").communicate() == ("False\n", "")


@pytest.mark.parametrize(
    ("send", "number"), [(os.killpg, signal.SIGINT), (os.kill, signal.SIGKILL)]
)
def test_the_second_process_ends_with_the_build_and_says_nothing(tmp_path, send, number):
    build = building(tmp_path, '{{ distribution_chart("3d6") }}')
    has_matplotlib, child = build.stdout.readline().split()
    assert has_matplotlib == "False"
    assert "--rp-series-1" in (tmp_path / "site" / "index.html").read_text(encoding="utf-8")
    second = psutil.Process(int(child))
    send(build.pid, number)
    assert build.communicate() == ("", "")
    psutil.wait_procs([second], 20)
    assert not second.is_running() or second.status() == psutil.STATUS_ZOMBIE
