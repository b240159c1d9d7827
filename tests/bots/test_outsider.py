import random
import sys
from pathlib import Path

import pytest

from throwdown.bots.outsider import BrokenBotError, adapt, load_entrant
from throwdown.game import Move

ROCKY = "class Rocky:\n    def choose_move(self, history):\n        return 'Rock'\n"


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [*sys.path])


def write(name, source):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_bytes(source.encode())


async def first_move(spec):
    return await load_entrant(spec).build().choose_move(())


@pytest.mark.parametrize(
    "source",
    [
        ROCKY,
        "\ufeff" + ROCKY.replace("\n", "\r\n"),
        ROCKY.replace("def ", "async def "),
        ROCKY.replace("    def choose_move(self, ", "    @staticmethod\n    def choose_move("),
        "from throwdown.game import Fighter, Move\n" + ROCKY.replace("'Rock'", "Move.ROCK"),
        "from __future__ import annotations\nfrom dataclasses import dataclass\n@dataclass\n"
        + ROCKY
        + "    wins: int = 0\n",
        ROCKY.replace("Rocky", "Base") + "class Rocky(Base): pass\nclass Helper: pass\n",
        ROCKY + "if __name__ == '__main__':\n    raise SystemExit\n",
    ],
    ids=["plain", "windows", "async", "static", "imports", "dataclass", "subclass", "script"],
)
async def test_a_class_is_found_and_shown_by_its_name(source):
    write("bot.py", source)
    assert load_entrant("bot.py").name == "Rocky"
    assert await first_move("bot.py") is Move.ROCK


async def test_a_bare_function_starts_each_fight_afresh():
    write("once.py", "moves = ['paper']\ndef choose_move(history):\n    return moves.pop()\n")
    entrant = load_entrant("once.py")
    assert entrant.name == "once"
    assert [await entrant.build().choose_move(()) for _ in range(2)] == ["paper", "paper"]


@pytest.mark.parametrize("name", ["random.py", "bots.py", "colorsys.py", "my bot: v2.py"])
async def test_a_file_hides_no_module_whatever_its_name(name):
    write(name, "import colorsys, random\ncolorsys.rgb_to_hsv, random.choice\n" + ROCKY)
    assert await first_move(name) is Move.ROCK
    assert sys.modules["random"] is random


async def test_each_file_gets_its_own_siblings():
    for move in Move:
        write(f"{move}/favourite.py", f"MOVE = '{move}'")
        write(f"{move}/bot.py", "import favourite\n" + ROCKY.replace("'Rock'", "favourite.MOVE"))
    assert [await first_move(f"{move}/bot.py:Rocky") for move in Move] == list(Move)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (ROCKY.replace("history):", "history)"), "bot.py, line 2: SyntaxError: expected ':'"),
        ("import sys\nsys.exit(3)", "bot.py, line 2: SystemExit: 3"),
        ("\nimport nowhere", "bot.py, line 2: ModuleNotFoundError: No module named 'nowhere'"),
        ("import faulty", "faulty.py, line 3: ZeroDivisionError"),
        ("", "bot.py has no class with a choose_move method"),
        (ROCKY + ROCKY.replace("Rocky", "Two"), "has Rocky, Two; pick one, as in bot.py:Rocky"),
        (ROCKY + "    def __init__(self, size): pass", "bot.py, line 4: TypeError: "),
        (ROCKY.replace(", history", ""), "bot.py, line 2: TypeError: "),
        (ROCKY.replace("'Rock'", "history[-1]"), "bot.py, line 3: IndexError: "),
        (ROCKY.replace("'Rock'", "__import__('random').choice([])"), "bot.py, line 3: IndexError"),
        (ROCKY.replace("return 'Rock'", "raise SystemExit"), "bot.py, line 3: SystemExit"),
        (ROCKY.replace("Rock'", "lizard'"), "bot.py, line 2: choose_move returned 'lizard', not"),
        (ROCKY.replace("return ", ""), "bot.py, line 2: choose_move returned None, not rock"),
        (ROCKY.replace("'Rock'", "[0] * 10**6"), "returned [0, 0, 0, 0, 0, 0, ...], not rock"),
        ("\0", "null bytes"),
    ],
)
async def test_a_fault_is_reported_with_its_line_and_cause(source, message):
    write("faulty.py", "\n\n1 / 0")
    write("bot.py", source)
    with pytest.raises(BrokenBotError) as caught:
        await first_move("bot.py")
    assert message in str(caught.value)


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ("lost.py", "cannot read lost.py: No such file or directory"),
        ("bot.py:Rockie", "bot.py has no class Rockie; it has Rocky"),
        ("bot.py:Helper", "bot.py: Helper has no choose_move method"),
    ],
)
def test_a_wrong_spec_names_its_cause(spec, message):
    write("bot.py", ROCKY + "class Helper: pass")
    with pytest.raises(BrokenBotError) as caught:
        load_entrant(spec)
    assert str(caught.value) == message


def test_an_object_that_cannot_play_is_refused():
    with pytest.raises(BrokenBotError, match="int has no choose_move"):
        adapt(3)
