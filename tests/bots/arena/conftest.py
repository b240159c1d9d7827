from contextlib import closing
from pathlib import Path

import pytest

from throwdown.bots.arena.entrant import Assignment, Limits
from throwdown.bots.arena.entries import enter_one
from throwdown.bots.arena.processes.fighter import BotProcess
from throwdown.bots.arena.processes.launchers import new_launcher
from throwdown.game import Exchange, Move

MOVES = {move[0].upper(): move for move in Move}


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def launcher():
    with closing(new_launcher()) as launcher:
        yield launcher


@pytest.fixture
def write():
    def write(name, source):
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(source.encode())
        return name

    return write


@pytest.fixture
def seat(launcher):
    def seat(spec, *, rounds=9, seed=0, say=None, launcher=launcher, **limits):
        return BotProcess(
            launcher, Assignment(enter_one(spec), rounds, seed, Limits(**limits)), say
        )

    return seat


@pytest.fixture
def play(seat):
    """A bot's moves as letters: its first, and one more after each of its opponent's."""

    async def play(spec, theirs="", **options):
        history = []
        with seat(spec, **options) as bot:
            moves = [await bot.choose_move(history)]
            for letter in theirs:
                history.append(Exchange(moves[-1], MOVES[letter]))
                moves.append(await bot.choose_move(history))
        return "".join(move[0].upper() for move in moves)

    return play
