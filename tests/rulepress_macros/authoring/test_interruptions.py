"""Ctrl-C, or a kill, before any line of a command or a build."""

import errno
import shutil
import signal
from itertools import count
from pathlib import Path

import pytest

from rulepress.errors import RulepressError
from rulepress_macros.authoring.changes import Changes
from rulepress_macros.authoring.site_folder import install
from tests.support import sites
from tests.support.disks import at_each_line
from tests.support.spreadsheets import contents


def command(folder):
    sites.write(folder / "scout.md", "My page")
    sites.write(folder / "index.md", "My link")
    changes = Changes()
    changes.delete(folder / "scout.md")
    changes.write(folder / "index.md", "No link")
    for name in ("scout.md", "index.md"):
        changes.keep_copy(folder / name, folder / "copies" / name)
    return changes.apply


def build(folder):
    for name in ("old/gone/map.txt", "old/index.html", "new/gone", "new/index.html"):
        sites.write(folder / name, name)
    install(folder / "old", folder / "site")
    return lambda: install(folder / "new", folder / "site")


@pytest.fixture(autouse=True)
def usual_ctrl_c():
    """A run in the background starts with the signal ignored."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


def before_and_after(prepare, folder):
    run = prepare(folder)
    before = contents(folder)
    run()
    return before, contents(folder)


@pytest.mark.parametrize("again", [False, True], ids=["once", "again at every later line"])
@pytest.mark.parametrize("prepare", [command, build])
def test_ctrl_c_leaves_all_or_nothing(tmp_path, prepare, again):
    before, after = before_and_after(prepare, tmp_path / "whole")
    outcomes = []
    for line in count(1):
        folder = tmp_path / str(line)
        run, pressed = prepare(folder), []

        def press(now, line=line, pressed=pressed):
            if now == line or (again and now > line):
                pressed.append(now)
                signal.raise_signal(signal.SIGINT)

        try:
            with at_each_line(press):
                run()
        except KeyboardInterrupt:
            outcomes.append(contents(folder))
            assert outcomes[-1] in (before, after), f"at line {line}"
            assert signal.getsignal(signal.SIGINT) is signal.default_int_handler
        else:
            assert not pressed
            break
    assert before in outcomes and after in outcomes


def killed(prepare, tmp_path):
    """The folder in each state that it passes through."""
    run, states = prepare(tmp_path / "running"), []

    def copy(_):
        if (now := contents(tmp_path / "running")) not in states:
            states.append(now)
            shutil.copytree(tmp_path / "running", tmp_path / str(len(states)))

    with at_each_line(copy):
        run()
    folders = [tmp_path / str(number + 1) for number in range(len(states))]
    assert any(list(folder.rglob(".rulepress-????????????")) for folder in folders)
    return folders


def test_a_killed_command_loses_nothing_and_the_next_tidies_up(tmp_path):
    for folder in killed(command, tmp_path):
        changes = Changes()
        for name in ("other.md", "copies/other.md"):
            changes.write(folder / name, "More")
        changes.apply()
        assert not list(folder.rglob(".*"))
        assert {b"My page", b"My link"} <= set(contents(folder).values())


def test_the_next_build_clears_all_that_a_killed_one_left(tmp_path):
    for folder in killed(build, tmp_path):
        sites.write(folder / "newer" / "index.html", "Newer")
        sites.write(folder / "site" / ".rulepress-notes", "Mine")
        assert install(folder / "newer", folder / "site") == []
        left = {name for name, content in contents(folder / "site").items() if content}
        assert left == {"index.html", ".rulepress-build.json", ".rulepress-notes"}


def test_a_build_clears_litter_from_the_whole_book(starter):
    for folder in ("", "docs/deep", "rules/classes", "site/scout"):
        sites.write(starter / folder / ".rulepress-0123456789ab", "Half")
    sites.run(sites.without_pdfs(starter), "build")
    assert [path.name for path in starter.rglob(".rulepress-*")] == [".rulepress-build.json"]


def test_what_cannot_be_put_back_is_kept_and_named(tmp_path, monkeypatch):
    run, usual, taken = command(tmp_path), Path.replace, []

    def replace(source, target):
        if source.name == "scout.md" or target in taken:
            raise OSError(errno.EACCES, "In use")
        taken.append(target)
        return usual(source, target)

    monkeypatch.setattr(Path, "replace", replace)
    with pytest.raises(RulepressError, match=r"index\.md cannot be put back: In use") as caught:
        run()
    (rescued,) = tmp_path.glob("index.md.*")
    assert rescued.read_bytes() == b"My link"
    assert str(rescued) in str(caught.value)
