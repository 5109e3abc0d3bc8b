import errno
import os
from pathlib import Path

import pytest

from rulepress.errors import RulepressError
from rulepress_macros.authoring.changes import Changes
from tests.support.spreadsheets import contents


@pytest.fixture
def plan(tmp_path):
    (tmp_path / "old.txt").write_bytes(b"\xef\xbb\xbfone\r\n")
    (tmp_path / "gone.txt").write_bytes(b"two")
    changes = Changes()
    changes.delete(tmp_path / "gone.txt")
    changes.write(tmp_path / "deep" / "er" / "new.txt", "three\n")
    changes.write(tmp_path / "old.txt", changes.read(tmp_path / "old.txt") + "more\n")
    return changes


def test_changes_keep_a_files_line_endings_and_leave_nothing_behind(plan, tmp_path):
    plan.apply()
    assert contents(tmp_path) == {
        "old.txt": b"\xef\xbb\xbfone\r\nmore\r\n",
        "deep": False,
        "deep/er": False,
        "deep/er/new.txt": b"three\n",
    }


@pytest.mark.parametrize(
    ("owner", "step", "failing"),
    [(os, "fsync", 1), (os, "fsync", 2), *((Path, "replace", nth) for nth in (1, 2, 3))],
)
def test_a_failure_at_any_step_changes_nothing(plan, tmp_path, monkeypatch, owner, step, failing):
    before, real, calls = contents(tmp_path), getattr(owner, step), []

    def fail_once(*arguments):
        calls.append(arguments)
        if len(calls) == failing:
            raise OSError(errno.ENOSPC, "No space left on device")
        return real(*arguments)

    monkeypatch.setattr(owner, step, fail_once)
    with pytest.raises(RulepressError, match=r"No space left on device\. Nothing was changed"):
        plan.apply()
    assert contents(tmp_path) == before


def test_a_file_saved_since_the_plan_was_made_is_not_overwritten(plan, tmp_path):
    (tmp_path / "old.txt").write_bytes(b"from the editor")
    before = contents(tmp_path)
    with pytest.raises(RulepressError, match="saved by something else"):
        plan.apply()
    assert contents(tmp_path) == before
