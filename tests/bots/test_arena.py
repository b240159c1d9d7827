import json
import os
import re
import signal
import subprocess
from itertools import cycle
from pathlib import Path

import pytest

from support.process import THROWDOWN
from throwdown.bots import make_bot
from throwdown.bots.arena import NetWins, enter, round_robin
from throwdown.bots.outsider import Entrant, adapt
from throwdown.bots.registry import ROSTER

GUIDE = Path(__file__).parents[2] / "docs" / "arena.md"


@pytest.fixture
def throwdown(tmp_path):
    def run(*words, bot=""):
        (tmp_path / "bot.py").write_text(bot)
        environment = {**os.environ, "COLUMNS": "80"}
        done = subprocess.run(
            [THROWDOWN, *words], cwd=tmp_path, env=environment, capture_output=True, text=True
        )
        assert "Traceback" not in done.stderr
        return done

    return run


class Always:
    def __init__(self, move):
        self.move = move

    def choose_move(self, history):
        return self.move


async def test_the_table_holds_means_and_standard_errors_best_first():
    moves, finished = cycle(["scissors", "paper"]), []
    entrants = [
        Entrant("statue", lambda: make_bot("statue")),
        Entrant("fickle", lambda: adapt(Always(next(moves)))),
        Entrant("rock", lambda: adapt(Always("rock"))),
    ]
    statue, fickle, rock = await round_robin(entrants, 10, 2, lambda: finished.append(1))
    assert len(finished) == 6
    assert fickle.against == {"statue": NetWins(5, 5), "rock": NetWins(0, 10)}
    assert statue.against == {"fickle": NetWins(-5, 5), "rock": NetWins(10, 0)}
    assert (rock.overall, statue.overall) == (NetWins(-5, 5), NetWins(2.5, 2.5))


async def test_a_bot_can_meet_itself_with_other_dice():
    first, second = await round_robin(enter(["dice", "dice"], seed=0), 50, 3, lambda: None)
    assert {first.name, second.name} == {"dice", "dice #2"}
    assert first.overall.standard_error > 0


def test_a_seed_repeats_a_run_and_an_outsiders_prints_stay_out_of_the_json(throwdown):
    bot = (
        "import random\nclass Chatty:\n    def choose_move(self, history):\n"
        "        print('thinking')\n        return random.choice(['Rock', 'Paper', 'Scissors'])"
    )
    words = ("arena", "bot.py", "watcher", "--rounds", "50", "--seed", "0", "--json")
    first, second = (json.loads(throwdown(*words, bot=bot).stdout) for _ in range(2))
    assert first == second
    assert {row["name"] for row in first["standings"]} == {"Chatty", "watcher"}


def test_the_bot_in_the_guide_beats_the_statue(throwdown):
    bot = re.search(r"```python\n(.*?)```", GUIDE.read_text(), re.DOTALL)[1]
    assert len(bot.splitlines()) <= 10
    done = throwdown("arena", "bot.py", "statue", "--matches", "1", "--json", bot=bot)
    best = json.loads(done.stdout)["standings"][0]
    assert best["name"] != "statue"
    assert best["overall"]["standard_error"] is None


def test_a_wide_table_is_split_and_no_figure_is_cut(throwdown):
    done = throwdown("arena", *ROSTER, "--rounds", "3", "--matches", "2")
    assert max(map(len, done.stdout.splitlines())) <= 80
    assert len(re.findall(r"[+-]\d\.\d ± \d\.\d", done.stdout)) == len(ROSTER) ** 2


@pytest.mark.parametrize(
    ("words", "status", "message"),
    [
        (["dice"], 2, "two or more entrants"),
        (["dice", "wacher"], 2, "no bot named 'wacher'; choose from dice,"),
        (["dice", "bot.py"], 1, "bot.py, line 3: ZeroDivisionError: division by zero"),
    ],
)
def test_a_run_that_cannot_finish_gives_one_line_and_no_table(throwdown, words, status, message):
    bot = "class Late:\n    def choose_move(self, h):\n        return 'rock' if len(h) < 9 else 1/0"
    done = throwdown("arena", *words, bot=bot)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (status, "", 1)
    assert message in done.stderr


def test_one_ctrl_c_stops_a_bot_that_never_answers(tmp_path):
    stuck = tmp_path / "stuck.py"
    stuck.write_text("import time\ndef choose_move(history):\n    print('in')\n    time.sleep(99)")
    with subprocess.Popen([THROWDOWN, "arena", stuck, "dice"], stderr=subprocess.PIPE) as arena:
        assert arena.stderr.readline() == b"in\n"
        arena.send_signal(signal.SIGINT)
        assert (arena.wait(30), arena.stderr.read()) == (130, b"")


def test_the_bots_command_lists_the_roster(throwdown):
    listed = re.findall(r"^(\S+) +(\d) of 5", throwdown("bots").stdout, re.MULTILINE)
    assert listed == [(name, str(entry.difficulty)) for name, entry in ROSTER.items()]
