import asyncio
import os
import sys
from contextlib import closing
from pathlib import Path

import psutil
import pytest

from support.programs import require_program
from throwdown.bots.arena.entrant import BrokenBotError
from throwdown.bots.arena.processes import fighter
from throwdown.bots.arena.processes.launchers import PlainLauncher
from throwdown.game import Exchange, Move

EXAMPLES = Path(__file__).parents[3] / "examples"
ROCKY = "class Rocky:\n    def choose_move(self, history):\n        return 'Rock'\n"
COIN = "import {0}\ndef choose_move(history):\n    return str({0}.choice(['r', 'p', 's']))"
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="only Linux can enforce it")


def doing(statement):
    return ROCKY.replace("return 'Rock'", statement)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (ROCKY.replace("history):", "history)"), "bot.py, line 2: SyntaxError: expected ':'"),
        ("import sys\nsys.exit(3)", "bot.py, line 2: SystemExit: 3"),
        ("\nimport nowhere", "bot.py, line 2: ModuleNotFoundError: No module named 'nowhere'"),
        ("import sklearn.tree", "-m pip install scikit-learn"),
        ("import brain.faulty", "brain/faulty.py, line 3: ZeroDivisionError"),
        (ROCKY + "    def __init__(self, size): pass", "bot.py, line 4: TypeError: "),
        (ROCKY.replace(", history", ""), "bot.py, line 2: TypeError: "),
        (doing("history[-1]"), "bot.py, line 3: IndexError: "),
        (doing("__import__('random').choice([])"), "bot.py, line 3: IndexError"),
        (doing("raise __import__('asyncio').CancelledError"), "line 3: CancelledError"),
        (doing("raise KeyboardInterrupt"), "bot.py, line 3: KeyboardInterrupt"),
        (doing("raise TimeoutError").replace("def", "async def"), "line 3: TimeoutError"),
        (doing("raise ValueError('a\\n\\x1b[2J')"), "ValueError: a \ufffd[2J"),
        (doing("input()"), "line 3: EOFError: EOF when reading a line; nobody is there"),
        (doing("__import__('os')._exit(7)"), "bot.py: it exited with status 7"),
        (doing("__import__('ctypes').string_at(0)"), "bot.py, line 3: it crashed: Segmentation"),
        (doing("return 'lizard'"), "bot.py, line 2: choose_move returned 'lizard', not"),
        (doing("pass"), "bot.py, line 2: choose_move returned None, not rock"),
        (doing("return [0] * 10**6"), "returned [0, 0, 0, 0, 0, 0, ...], not rock"),
        ("\0", "null bytes; save it as UTF-8"),
        ("print('r')\ninput()", "if it reads moves, enter 'run:python3 bot.py'"),
        ("from bot import Classifier", "-m pip install bot"),
    ],
)
async def test_a_fault_is_reported_with_its_line_and_cause(write, play, source, message):
    write("brain/faulty.py", "\n\n1 / 0")
    with pytest.raises(BrokenBotError) as caught:
        await play(write("bot.py", source))
    assert message in str(caught.value)


@pytest.mark.parametrize("loop", ["while history: len(history)", "history and sum(range(9**15))"])
async def test_a_loop_is_stopped_by_the_clock_and_named_by_its_line(write, play, loop):
    write("Zoë 李.py", doing(f"{loop}\n        return 'r'"))
    with pytest.raises(BrokenBotError, match=r"Zoë 李.py, line 3: .* the move clock's 0.3 s"):
        await play("Zoë 李.py", "R", move_clock=0.3)


@linux_only
async def test_a_bot_that_hoards_memory_is_told_of_the_limit(write, play):
    write("bot.py", "hoard = []\n" + doing("for _ in range(400): hoard.append(bytes(2**20))"))
    with pytest.raises(BrokenBotError, match=r"line 4: MemoryError; .* --memory"):
        await play("bot.py", memory=200 * 2**20)


@linux_only
async def test_a_bot_has_as_much_of_its_memory_left_however_many_cores_there_are(write, play):
    source = "import numpy\nnumpy.ones((200, 200)) @ numpy.ones((200, 200))\n"
    source += "import os\nprint(len(os.listdir('/proc/self/task')))\n"
    threads = []
    await play(write("bot.py", source + ROCKY), say=threads.append)
    assert threads == ["1"]


async def test_nothing_is_left_of_a_bots_last_match(write, play):
    write(
        "bot.py", "import sys\n" + doing("sys.seen = 'sp'[hasattr(sys, 'seen')]; return sys.seen")
    )
    assert [await play("bot.py", "R") for _ in range(2)] == ["SP", "SP"]


async def test_what_a_bot_writes_is_kept_though_it_never_closes_the_file(write, play):
    source = """
import atexit
log = open('log.txt', 'a')
atexit.register(log.write, 'saved ')
def choose_move(history):
    log.write('move ')
    return 'r'[len(history)]
"""
    write("ann/bot.py", source)
    await play("ann")
    with pytest.raises(BrokenBotError):
        await play("ann", "R")
    assert await asyncio.to_thread(Path("ann/log.txt").read_text) == "move saved move move "


async def test_a_bot_that_will_not_finish_tidying_up_is_ended(write, play, monkeypatch):
    monkeypatch.setattr(fighter, "_TIDYING_SECONDS", 0.05)
    source = "import atexit, os, time\natexit.register(time.sleep, 999)\nprint(os.getpid())\n"
    said = []
    await play(write("bot.py", source + ROCKY), say=said.append)
    assert not psutil.pid_exists(int(said[0]))


@pytest.mark.parametrize("dice", ["random", "numpy.random"])
async def test_a_bots_dice_follow_its_seed(write, play, dice):
    write("bot.py", COIN.format(dice))
    one, again, other = [await play("bot.py", "R" * 20, seed=seed) for seed in (1, 1, 2)]
    assert one == again != other


@linux_only
async def test_what_a_bot_starts_ends_with_it_even_in_another_session(write, play):
    start = "subprocess.Popen(['sleep', '60'], start_new_session=True).pid"
    said = []
    await play(write("bot.py", f"import subprocess\nprint({start})\n{ROCKY}"), say=said.append)
    assert not psutil.pid_exists(int(said[0]))


async def test_whatever_a_bot_prints_is_kept_from_its_moves_and_made_safe(write, play):
    write("bot.py", "import os\nprint('paper')\nos.write(1, b'\\x1b[2J\\xff')\n" + ROCKY)
    said = []
    assert await play("bot.py", say=said.append) == "R"
    assert said == ["paper", "\ufffd[2J\ufffd"]


async def test_an_async_bot_that_misses_a_lobbys_clock_plays_the_next_round(write, seat):
    source = """
import asyncio
waits = [0, 60, 0]
async def choose_move(history):
    await asyncio.sleep(waits.pop())
    return 'rps'[len(waits)]
"""
    with seat(write("bot.py", source)) as bot:
        assert await bot.choose_move([]) is Move.SCISSORS
        with pytest.raises(TimeoutError):
            await asyncio.wait_for(bot.choose_move([]), 0.05)
        assert await bot.choose_move([]) is Move.ROCK


async def test_the_javascript_example_copies_and_its_dice_follow_the_seed(write, play):
    require_program("node", how="install Node.js")
    assert (await play(str(EXAMPLES / "copycat.js"), "SPR", memory=2**30))[1:] == "SPR"
    write("coin.js", "for (let n = 0; n < 30; n++) console.log('RPS'[Math.random() * 3 | 0])")
    one, again, other = [await play("coin.js", "R" * 20, seed=seed) for seed in (1, 1, 2)]
    assert one == again != other


async def test_a_fault_in_javascript_has_its_line(write, play):
    require_program("node", how="install Node.js")
    with pytest.raises(BrokenBotError, match=r"bad.js, line 2: .*ReferenceError: nothing is not"):
        await play(write("bad.js", "\nnothing();"))


async def test_the_c_example_copies(play, tmp_path):
    compiler = require_program("cc", how="install a C compiler")
    build = await asyncio.create_subprocess_exec(compiler, "-o", "bot", EXAMPLES / "copycat.c")
    assert await build.wait() == 0
    assert (await play(f"run:{tmp_path}/bot", "SPR"))[1:] == "SPR"


async def test_a_program_that_joins_a_fight_late_is_told_each_round(seat):
    history = [Exchange(Move.ROCK, theirs) for theirs in (Move.PAPER, Move.SCISSORS)]
    with seat("run:sh -c 'echo r; cat'") as bot:
        assert [await bot.choose_move(history) for _ in range(2)] == [Move.SCISSORS] * 2


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("sh -c 'printf rock; read move'", "flush its output?"),
        ("echo hello", "it printed 'hello', not a move"),
        ("sh -c 'echo no luck >&2; exit 3'", "it exited with status 3: no luck"),
        ("true", "status 0; a program prints a move, reads its opponent's, and repeats"),
        ("./absent", "./absent is not a program that can be run"),
        ("'open", "no closing quotation"),
    ],
)
async def test_a_program_that_breaks_says_how(play, monkeypatch, command, message):
    monkeypatch.setattr(fighter, "START_SECONDS", 0)
    with pytest.raises(BrokenBotError) as caught:
        await play(f"run:{command}", move_clock=0.1 if "flush" in message else None)
    assert message in str(caught.value)


async def test_bots_also_play_where_there_is_no_fork(play):
    with closing(PlainLauncher()) as launcher:
        for spec in (os.fspath(EXAMPLES / "copycat.py"), "run:sh -c 'echo r; cat'"):
            assert (await play(spec, "SPR", launcher=launcher))[1:] == "SPR"
