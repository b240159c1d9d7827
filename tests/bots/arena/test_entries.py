from pathlib import Path

import pytest

from throwdown.bots.arena.entrant import Entrant, Fault
from throwdown.bots.arena.entries import enter
from throwdown.bots.arena.standings import NetWins, distinct_names, rank

BOT = "def choose_move(history):\n    return 'rock'\n"


def test_a_folder_has_an_entrant_for_each_student_and_none_for_their_other_files(write):
    files = {
        "ann.py": "import tricks, bob\n" + BOT,
        "tricks.py": "",
        "test_ann.py": "from ann import choose_move",
        "bob.py": BOT,
        "cy/RPS.py": "def player(prev_play): pass",
        "cy/RPS_game.py": "def play(player1, player2): pass",
        "cy/main.py": "from RPS import player",
        "di/unzipped/mine.py": "import brain\noutput = brain.think(input)",
        "di/unzipped/brain.py": "",
        "dot/setup.py": "",
        "dot/src/entry.py": "if not input: pass",
        "env/pyvenv.cfg": "",
        "ed/one.py": BOT,
        "ed/two.py": BOT,
        "flo/essay.txt": "",
        "gus.zip": "",
        ".git/hook.py": "",
        "__pycache__/ann.pyc": "",
    }
    for name, source in files.items():
        write(f"class/{name}", source)
    *entrants, ed, flo, gus = enter(["class"])
    assert [(each.name, each.source) for each in entrants] == [
        ("ann", "class/ann.py"),
        ("bob", "class/bob.py"),
        ("cy", "class/cy/RPS.py"),
        ("di", "class/di/unzipped/mine.py"),
        ("dot", "class/dot/src/entry.py"),
    ]
    assert ed == Fault(
        "ed", "class/ed", "class/ed has one.py, two.py; call the one that plays bot.py"
    )
    assert "has no .py or .js file" in flo.cause
    assert [gus] == [Path("class/gus.zip")] == list(enter(["class/gus.zip"]))


def test_an_empty_folder_is_named(write):
    write("ann/.DS_Store", "")
    assert list(enter(["ann"])) == [Fault("ann", "ann", "ann is empty")]


def test_no_student_is_taken_for_a_helper_that_a_classmate_mentions(write):
    write(
        "class/ann.py", f"'''Ideas\nfrom bob\n'''\nfrom cy import di\nimport ed, lib as flo\n{BOT}"
    )
    write("class/gus.js", "require('./hal'); open('./ian.txt')")
    for name in ("bob.py", "cy.py", "cy.js", "di.py", "flo.py", "hal.js", "ian.js", "lib/maths.py"):
        write(f"class/{name}", "")
    write("class/ed/bot.py", BOT)
    entered = [entry.source.removeprefix("class/") for entry in enter(["class"])]
    assert " ".join(entered) == "ann.py bob.py cy.js di.py ed/bot.py flo.py gus.js ian.js"


async def test_a_students_bot_runs_as_if_started_in_their_folder(write, play):
    write("ann/move.txt", "scissors")
    write("ann/wave.py", "MOVE = open('move.txt').read()")
    write("ann/bot.py", "import wave\ndef choose_move(history):\n    return wave.MOVE")
    assert await play("ann") == "S"


@pytest.mark.parametrize(
    ("name", "sources", "names"),
    [
        ("Bot", ["c/ann/bot.py", "c/bob.py:Bot"], ["Bot (ann/bot.py)", "Bot (bob.py)"]),
        ("Bot", ["/c/a.py", "b.py"], ["Bot (/c/a.py)", "Bot (b.py)"]),
        ("dice", ["dice", "dice", "dice.py"], ["dice", "dice #2", "dice (dice.py)"]),
    ],
)
def test_namesakes_are_told_apart_by_their_paths(name, sources, names):
    assert distinct_names([Entrant(name, source) for source in sources]) == names


def test_the_table_holds_means_and_standard_errors_best_first():
    leads = {("statue", "fickle"): [-10, 0], ("statue", "rock"): [10, 10]}
    leads["fickle", "rock"] = [-10, 10]
    fickle, statue, rock = rank([(name, "") for name in ("statue", "fickle", "rock")], leads, 10)
    assert fickle.against == {"statue": NetWins(5, 5), "rock": NetWins(0, 10)}
    assert statue.against == {"fickle": NetWins(-5, 5), "rock": NetWins(10, 0)}
    assert (rock.overall, statue.overall) == (NetWins(-5, 5), NetWins(2.5, 2.5))


@pytest.mark.parametrize(
    ("leads", "luck"),
    [
        ([51], True),
        ([52], False),
        ([36, 36], True),
        ([37, 37], False),
        ([0, 99], True),
        ([-6, -6, 9, 24, 24], True),
        ([-1, -1, 14, 29, 29], False),
    ],
)
def test_a_gap_within_two_standard_errors_is_put_down_to_luck(leads, luck):
    first, second = rank([("a", ""), ("b", "")], {("a", "b"): leads}, 1000)
    assert (first.luck, second.luck) == (False, luck)
