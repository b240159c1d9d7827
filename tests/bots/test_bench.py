"""The commands that score the champion, run as their users run them."""

import subprocess
import sys
from pathlib import Path

BENCH = Path(__file__).parents[2] / "bench" / "bots"


def run(*arguments):
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(
        command, cwd=BENCH, capture_output=True, encoding="utf-8", timeout=60, check=False
    )


def score(folder, move):
    (folder / "tiny.py").write_text(f"def agent(observation, configuration):\n    return {move}\n")
    return run("agents.py", folder, "--bot", "statue", "--matches", 1)


def test_a_folder_is_scored_from_the_side_of_the_built_in_bot(tmp_path):
    assert score(tmp_path, move=0).stdout.splitlines()[1:] == [
        "| tiny | 1000.0 | 1 |",
        "mean 1000.0, worst 1000.0",
    ]


def test_an_agent_that_breaks_ends_the_run_with_its_cause_and_no_mean(tmp_path):
    result = score(tmp_path, move="1 // 0")
    assert result.returncode == 1
    assert "tiny.py, line 2: ZeroDivisionError" in result.stderr
    assert "mean" not in result.stdout


def test_a_file_with_nobody_to_train_on_is_refused(tmp_path):
    people = tmp_path / "people.csv"
    people.write_text("game,round,human,bot\n1,1,R,P\n")
    result = run("-c", "import common, sys; common.read_people(sys.argv[1])", people)
    assert "needs even games to train on" in result.stderr
