import subprocess
from pathlib import Path


def test_the_pages_pure_parts_pass_their_own_tests(node_program):
    command = [node_program, Path(__file__).with_name("units.test.js")]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
