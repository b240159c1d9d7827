import csv
import json
import re
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from support.commands import refusal, throwdown
from support.process import THROWDOWN
from throwdown.bots.arena.standings import Results, rank
from throwdown.bots.registry import ROSTER
from throwdown.cli.cross_table import print_cross_table

GUIDE = Path(__file__).parents[3] / "docs" / "arena.md"
BOT = "import random\nclass Bot:\n    def choose_move(self, history):\n        {}\n"
BROKEN = {
    "colon.py": "def choose_move(history)",
    "empty.py": "",
    "imports.py": "import nowhere",
    "late.py": BOT.format("return 'rock' if len(history) < 9 else 1 / 0"),
    "cancels.py": BOT.format("raise __import__('asyncio').CancelledError"),
    "lizard.py": BOT.format("return 'lizard'"),
    "quits.py": BOT.format("__import__('os')._exit(0)"),
    # It plays whole matches before it meets the one opponent that breaks it.
    "zpicky.py": BOT.format("assert [r.theirs for r in history] != ['scissors'] * 9; return 'r'"),
}


def arena(*words):
    done = throwdown("arena", *words, "--json")
    assert "Traceback" not in done.stderr
    return done, json.loads(done.stdout)


def test_broken_bots_the_cores_and_the_order_change_nothing_for_the_good_ones(write):
    good = {f"s{n}.py": BOT.format(f"return random.choice('rps' + 'r' * {n})") for n in range(11)}
    good["a.py"] = BOT.format("print('thinking'); return 'S'")
    for name, source in (good | BROKEN).items():
        write(f"class/{name}", source)
    terms = ("--rounds", 12, "--matches", 1, "--seed", 0)
    done, mixed = arena("class", "--jobs", 2, *terms)
    clean, alone = arena(*(f"class/{name}" for name in reversed(good)), "--jobs", 1, *terms)
    assert (done.returncode, clean.returncode, alone["faults"]) == (1, 0, [])
    assert mixed["standings"] == alone["standings"]
    assert {row["name"] for row in alone["standings"]} == {f"Bot ({name})" for name in good}
    faults = {fault["source"]: fault["cause"] for fault in mixed["faults"]}
    assert set(faults) == {f"class/{name}" for name in BROKEN}
    assert "line 4: ZeroDivisionError: division by zero (round 10 " in faults["class/late.py"]
    assert clean.stderr.count("class/a.py: thinking") == 10


def test_the_bot_in_the_guide_beats_the_statue_and_the_reports_keep_text_as_text(write):
    bot = re.search(r"```python\n(.*?)```", GUIDE.read_text(), re.DOTALL)[1]
    assert len(bot.splitlines()) <= 10
    entrants = (write("=1.py", bot), write("<b>.py", "raise ValueError('<script>')"), "statue")
    _, report = arena(*entrants, "--matches", 1, "--csv", "a.csv", "--html", "a.html")
    assert report["standings"][0]["overall"] == {"mean": 998, "standard_error": None}
    best, _, broken = csv.DictReader(Path("a.csv").read_text("utf-8-sig").splitlines())
    assert (best["rank"], best["source"], best["against statue"]) == ("1", "'=1.py", "998.0")
    assert (broken["rank"], broken["fault"]) == ("", "'<b>.py, line 1: ValueError: <script>")
    page = Path("a.html").read_text()
    assert "&lt;b&gt;.py, line 1: ValueError: &lt;script&gt;" in page
    assert (page.count("<polyline"), re.search("<script|https?:|src=", page)) == (1, None)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can enforce --memory")
def test_the_limits_that_were_asked_for_reach_each_bot(write):
    write("hoards.py", BOT.format("return bytes(300 * 2**20) and 'r'"))
    write("naps.py", BOT.format("__import__('time').sleep(5); return 'r'"))
    limits = ("--memory", "200MB", "--move-clock", 1)
    _, report = arena("hoards.py", "naps.py", "--rounds", 1, "--matches", 1, "--jobs", 1, *limits)
    hoards, naps = (fault["cause"] for fault in report["faults"])
    assert "hoards.py, line 4: MemoryError" in hoards
    assert "naps.py, line 4: it took longer than the move clock's 1 s" in naps


def test_a_bot_can_meet_itself_with_other_dice():
    _, report = arena("dice", "dice", "--rounds", 50, "--seed", 0, "--jobs", 1)
    assert {row["name"] for row in report["standings"]} == {"dice", "dice #2"}
    assert report["standings"][0]["overall"]["standard_error"] > 0


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["dice"], "two or more entrants"),
        (["dice", "wacher"], "no bot named 'wacher'; choose from dice,"),
        (["dice", "dice", "--memory", "1"], "--memory takes 100MB or more"),
        (["--html", "ann.py", "dice", "dice"], "will not write a report over ann.py"),
        (["dice", "dice", "--csv", "no/such.csv"], "cannot write no/such.csv"),
    ],
)
def test_a_run_that_cannot_start_gives_one_line_and_no_table(words, message):
    assert message in refusal("arena", *words)


def ends(process):
    """Its pipes close a moment before it is gone, and in a container nobody may reap it."""
    with suppress(psutil.NoSuchProcess):
        for _ in range(500):
            if process.status() == psutil.STATUS_ZOMBIE:
                break
            time.sleep(0.01)
        else:
            return False
    return True


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_stopped_arena_leaves_no_process_and_ctrl_c_shows_the_standings(write, how):
    write("stuck.py", BOT.format("print('in'); __import__('time').sleep(60)"))
    command = [THROWDOWN, "arena", "dice", "markov", "stuck.py", "--jobs", "1", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stderr.readline() == b"stuck.py: in\n"
        family = psutil.Process(process.pid).children(recursive=True)
        process.send_signal(how)
        output, errors = process.communicate(timeout=30)
    assert (len(family), errors) == (4, b"")  # a worker, two keepers and the bot
    assert all(map(ends, family))
    if how != signal.SIGKILL:
        report = json.loads(output)
        assert (process.returncode, report["complete"]) == (128 + how, False)
        assert [len(row["against"]) for row in report["standings"]] == [1, 1, 0]


def table_of(count, capsys, monkeypatch):
    names = [f"student-{number}" for number in range(count)]
    leads = {(a, b): [100, 101] for n, a in enumerate(names) for b in names[n + 1 :]}
    standings = rank([(name, f"class/{name}.py") for name in names], leads, 1000)
    monkeypatch.setenv("COLUMNS", "80")
    print_cross_table(Results(1000, 2, None, standings, [], {}, complete=True))
    table = capsys.readouterr().out
    assert max(map(len, table.splitlines())) <= 80
    return table


def test_a_wide_table_is_split_and_no_figure_is_cut(capsys, monkeypatch):
    assert len(re.findall(r"[+-]\d+\.\d ± \d\.\d", table_of(14, capsys, monkeypatch))) == 14**2


def test_thirty_entrants_get_a_line_each_in_a_grid_and_in_a_ranking(capsys, monkeypatch):
    table = table_of(30, capsys, monkeypatch)
    assert "  7  ----- - +++ +++++ +++++ +++++ +++++\n" in table
    assert len(table.splitlines()) < 70


def test_the_table_says_whose_a_bot_is_where_its_name_does_not(capsys):
    named = [("Crusher", "class/ann.py"), ("Echo", "class/echo.py"), ("bob", "class/bob/RPS.py")]
    print_cross_table(Results(1, 1, None, rank(named, {}, 1), [], {}, complete=True))
    assert re.findall(r"class/\S+", capsys.readouterr().out) == ["class/ann.py"]


def test_the_bots_command_lists_the_roster():
    listed = re.findall(r"^(\S+) +(\d) of 5", throwdown("bots").stdout, re.MULTILINE)
    assert listed == [(name, str(entry.difficulty)) for name, entry in ROSTER.items()]
