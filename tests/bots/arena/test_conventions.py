import pytest

from throwdown.bots.arena.entrant import BrokenBotError, Limits
from throwdown.bots.arena.entries import enter_one
from throwdown.bots.arena.processes.fighter import bots_in
from throwdown.game import Exchange, Move

ROCKY = "class Rocky:\n    def choose_move(self, history):\n        return 'Rock'\n"
UDACITY = """
class Player:
    def move(self): return 'rock'
    def learn(self, my_move, their_move): self.mine, self.theirs = my_move, their_move
def ask(): return input()
class Person(Player):
    def move(self): return self.prompt()
    def prompt(self): return ask()
class Mirror(Player):
    theirs = 'paper'
    def move(self): return self.theirs
class Stubborn(Mirror):
    mine = 'scissors'
    def move(self): return self.mine
"""


@pytest.fixture
def names(launcher):
    async def names(spec):
        return [bot.name for bot in await bots_in(enter_one(spec), launcher, Limits())]

    return names


@pytest.mark.parametrize(
    "source",
    [
        ROCKY,
        "\ufeff" + ROCKY.replace("\n", "\r\n"),
        ROCKY.replace("def ", "async def "),
        ROCKY.replace("    def choose_move(self, ", "    @staticmethod\n    def choose_move("),
        "from throwdown.game import Move\n" + ROCKY.replace("'Rock'", "Move.SCISSORS.counter"),
        "from __future__ import annotations\nfrom dataclasses import dataclass\n@dataclass\n"
        + ROCKY
        + "    wins: int = 0\n",
        ROCKY.replace("Rocky", "Base") + "class Rocky(Base): pass\nclass Helper: pass\n",
        ROCKY + "if __name__ == '__main__':\n    output = input()\n",
        ROCKY + "input = [1, 2]\noutput = sum(input)\n",
        ROCKY + "    def __init__(self): __import__('asyncio').get_running_loop()\n",
    ],
)
async def test_a_class_is_found_and_shown_by_its_name(write, names, play, source):
    assert await names(write("bot.py", source)) == ["Rocky"]
    assert await play("bot.py") == "R"


@pytest.mark.parametrize("name", ["random.py", "bots.py", "colorsys.py", "my bot: v2.py"])
async def test_a_file_hides_no_module_whatever_its_name(write, play, name):
    write(name, "import colorsys, random\ncolorsys.rgb_to_hsv, random.choice\n" + ROCKY)
    assert await play(name) == "R"


async def test_each_file_gets_its_own_packages(write, play):
    for move in Move:
        write(f"{move}/brain/__init__.py", f"MOVE = '{move}'")
        write(f"{move}/bot.py", "import brain\n" + ROCKY.replace("'Rock'", "brain.MOVE"))
    assert [await play(f"{move}/bot.py:Rocky") for move in Move] == ["R", "P", "S"]


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ("lost.py", "cannot read lost.py: No such file or directory"),
        ("bot.py", "bot.py: it has Rocky, Two; pick one, as in bot.py:Rocky"),
        ("bot.py:Rockie", "bot.py: there is no class Rockie; it has Rocky, Two"),
        ("bot.py:Helper", "bot.py: Helper has no choose_move method"),
    ],
)
async def test_a_wrong_spec_names_its_cause(write, play, spec, message):
    write("bot.py", ROCKY + ROCKY.replace("Rocky", "Two") + "class Helper: pass")
    with pytest.raises(BrokenBotError) as caught:
        await play(spec)
    assert str(caught.value) == message


@pytest.mark.parametrize(
    "source", ["", "class Bot: pass", "def chose_move(history): return 'rock'", "def f(x): x + 1"]
)
async def test_a_file_that_fits_no_convention_says_which_were_looked_for(write, play, source):
    with pytest.raises(BrokenBotError, match=r"choose_move.*Kaggle.*rpscontest.*freeCo.*Udacity"):
        await play(write("bot.py", source))


async def test_a_kaggle_agent_sees_what_it_would_on_kaggle(write, play):
    source = """
import numpy as np
from kaggle_environments.envs.rps.utils import get_score
assert [get_score(1, theirs) for theirs in range(3)] == [1, 0, -1]
def player(prev_play): raise AssertionError
input = output = ''
def last(observation, configuration):
    print(observation.step, observation['reward'], observation.get('lastOpponentAction', 'absent'))
    assert hasattr(observation, 'lastOpponentAction') == (observation.step > 0)
    assert (configuration.signs, configuration['episodeSteps']) == (3, 5)
    return np.ones(1, np.int)[0]
"""
    said = []
    assert await play(write("agent.py", source), "RRS", rounds=4, say=said.append) == "PPPP"
    assert said == ["0 0 absent", "1 1 0", "2 2 0", "3 1 2"]


@pytest.mark.parametrize(
    "source",
    [
        "def two(): return 2",
        "def player(obs): return obs.step + 2",
        "act = lambda o, c, extra=2: extra",
        "class Agent:\n    def __call__(self, o, c): return c.signs - 1\nagent = Agent()",
    ],
)
async def test_a_kaggle_agent_gets_the_arguments_that_it_takes(write, play, source):
    assert await play(write("agent.py", source)) == "S"


async def test_a_kaggle_agent_that_returns_nothing_plays_rock_as_it_does_there(write, play):
    assert await play(write("agent.py", "def act(obs, conf): return obs.step or None"), "R") == "RP"


async def test_a_main_that_follows_a_kaggle_agent_does_not_play_rock_in_its_place(write, play):
    with pytest.raises(BrokenBotError, match="line 2: main returned None, not 0, 1 or 2"):
        await play(write("agent.py", "def act(obs, conf): return 1\ndef main(): pass"))


@pytest.mark.parametrize("answer", ["3", "-1", "1.0"])
async def test_a_kaggle_agent_must_answer_with_a_sign(write, play, answer):
    with pytest.raises(BrokenBotError, match=f"line 1: act returned {answer}, not 0, 1 or 2$"):
        await play(write("agent.py", f"def act(obs, conf): return {answer}"))


async def test_an_rpscontest_entry_runs_again_each_round_in_one_scope(write, play):
    source = """
def choose_move(): return seen[len(seen) / 2]
if input == "":
\tseen = "S"
        print "hello",
else:
\tseen += input
output = choose_move()
"""
    assert await play(write("entry.py", source), "RPP") == "SRRP"


@pytest.mark.parametrize(
    "source",
    [
        "ok = (7 / 2, -7 / 2, 7. / 2) == (3, -4, 3.5)",
        "from __future__ import division\nok = 7 / 2 == 3.5",
        "a = [7, 7.]; a[0] /= 2; a[1] /= 2; ok = a == [3, 3.5]",
        "ok = range(2) + map(abs, xrange(1)) + zip('a', 'b') == [0, 1, 0, ('a', 'b')]",
        "d = {1: 2}; ok = d.has_key(1) and d.keys() + d.values() + d.items() == [1, 2, (1, 2)]",
        "ok = {1: 2}.iteritems().next() == (1, 2)",
        "ok = filter(str.isupper, 'aB') == 'B' and reduce(max, [1, 2L]) == 2",
        "a = [1, 2]; a.sort(lambda x, y: cmp(y, x)); ok = a == sorted(a, key=abs, reverse=True)",
        "ok = (round(2.5), round(-0.5), 010, `1`) == (3, -1, 8, '1') and 1 <> 2",
        "try: raise ValueError, 'x'\nexcept ValueError, e: ok = (lambda (a, b): b)((0, 1))",
        "import sys\nfrom itertools import izip\nprint >>sys.stderr, izip\nok = sys.maxint",
    ],
)
async def test_an_rpscontest_entry_means_what_it_did_in_python_2(write, play, source):
    assert await play(write("entry.py", f"{source}\noutput = 'P' if ok else 'R'")) == "P"


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("print 'a'\noutput = input\n", "entry.py: output is '', and must be R, P or S"),
        ("print 'a'\noutput = {}[input]\n", "entry.py, line 2: KeyError"),
        ("print 'a'\noutput = = input\n", "entry.py, line 2: SyntaxError"),
    ],
)
async def test_a_fault_in_python_2_keeps_its_line(write, play, source, message):
    with pytest.raises(BrokenBotError, match=message):
        await play(write("entry.py", source))


async def test_a_freecodecamp_player_keeps_its_state_and_its_sibling(write, play):
    write("RPS_game.py", "def kris(prev_play): return prev_play or 'P'")
    source = """
from RPS_game import kris
def player(prev_play, seen=[]):
    seen.append(prev_play)
    return kris(seen[max(0, len(seen) - 2)])
def helper(): pass
"""
    assert await play(write("RPS.py", source), "SRR") == "PPSR"
    assert await play("RPS_game.py:kris", "SR") == "PSR"


@pytest.mark.parametrize("ending", ["", "Person().move()"])
async def test_udacitys_classes_all_enter_but_the_person_and_the_base(write, names, play, ending):
    assert await names(write("rps.py", UDACITY + ending)) == ["Mirror", "Stubborn"]
    assert await play("rps.py:Mirror", "SR") == "PSR"
    assert await play("rps.py:Stubborn", "PR") == "SSS"


async def test_a_bot_that_counts_rounds_gets_each_once_whatever_a_lobby_asks(write, seat):
    history = [Exchange(Move.ROCK, Move.ROCK)] * 2
    source = "def player(prev, seen=[]):\n    seen.append(prev)\n    return ' RPS'[len(seen)]"
    with seat(write("RPS.py", source)) as bot:
        assert [await bot.choose_move(history) for _ in range(2)] == [Move.SCISSORS] * 2


async def test_a_history_is_a_tuple(write, play):
    source = "def choose_move(history):\n    return (history + (('r', 'p'),))[0][1]"
    assert await play(write("bot.py", source), "S") == "PS"
