import subprocess
from pathlib import Path

import pytest


@pytest.mark.parametrize("tests", ["units.test.js", "seal_scenarios.test.js"])
def test_the_pages_parts_pass_their_own_tests(node_program, tests):
    command = [node_program, Path(__file__).with_name(tests)]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
