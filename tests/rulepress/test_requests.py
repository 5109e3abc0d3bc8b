import ast
import json
import pickle
import subprocess
import sys

from rulepress import requests
from tests.support.sites import ROOT

SOURCE = ROOT / "rules_src"


def test_the_page_needs_only_the_standard_library_and_no_pathlib():
    script = "import sys, rulepress.requests; assert 'pathlib' not in sys.modules"
    # -S leaves site-packages out, so any other import would fail.
    result = subprocess.run(
        [sys.executable, "-S", "-c", script],
        cwd=SOURCE,
        capture_output=True,
        check=False,
    )
    assert result.returncode == 0, result.stderr


def test_no_import_hides_in_a_function_where_the_trace_would_miss_it():
    for path in SOURCE.rglob("*.py"):
        tree = ast.parse(path.read_text(encoding="utf-8"))
        imports = [node for node in ast.walk(tree) if isinstance(node, ast.Import | ast.ImportFrom)]
        for_types = (one for one in tree.body if ast.unparse(one).startswith("if TYPE_CHECKING:"))
        at_top = [*tree.body, *(node for block in for_types for node in block.body)]
        assert all(node in at_top for node in imports), path


def test_no_code_knows_a_class_by_name():
    for folder in (SOURCE, ROOT / "macros" / "rulepress_macros"):
        for path in (
            *folder.rglob("*.py"),
            *folder.rglob("scripts/**/*.js"),
            *folder.rglob("*.typ"),
        ):
            assert "burglar" not in path.read_text(encoding="utf-8").lower(), path


def test_typed_dice_are_asked_for_and_counted(book, tmp_path):
    (tmp_path / "book").write_bytes(pickle.dumps(book))
    answer = requests.start(str(tmp_path / "book"))

    def rolled(typed):
        return json.loads(
            answer(json.dumps({"action": "roll_dice", "dice": "2d6", "typed": typed}))
        )

    assert "Roll 2d6" in rolled("")["prompt"]
    assert "takes 2 dice, but you typed 3" in rolled("1 2 3")["error"]
    assert rolled("4 5")["entry"]["total"] == 9
