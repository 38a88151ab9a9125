import shutil
import subprocess
import sys
from pathlib import Path

TESTS = """
from tests.outside_data import needs_outside_data

def test_plain(): pass

@needs_outside_data
def test_outside(): raise AssertionError
"""


def test_a_run_on_workers_with_no_shared_folder_passes_and_says_what_it_left_out(tmp_path):
    copy = tmp_path / "checkout" / "tests"
    copy.mkdir(parents=True)
    for name in ("__init__.py", "left_out.py", "outside_data.py"):
        shutil.copy(Path(__file__).with_name(name), copy)
    (copy / "test_two.py").write_text(TESTS)
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-p", "xdist.plugin", "-p", "tests.left_out", "-n", "1"],
        cwd=copy.parent,
        env={"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout
    assert "no ../shared/data: 1 of the tests in tests/test_two.py" in done.stdout
    assert "1 passed" in done.stdout
