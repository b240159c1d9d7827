import asyncio
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from throwdown.client import Client
from throwdown.client import messages as m

EXAMPLES = Path(__file__).parents[2] / "examples"
COPYCAT = EXAMPLES / "copycat.py"


async def throw_all(client, until, *moves):
    for move in moves:
        await until(client, m.RoundStarted)
        await client.throw(move)


async def test_the_example_takes_challenges_as_a_bot_and_survives_a_restart(server, start, until):
    server.start()
    bot = await start("connect", COPYCAT, server.url)
    await bot.expect("Copycat is in the lobby")
    async with Client(server.url, name="Ann") as ann:
        await ann.challenge(to="Copycat", rounds=3)
        await throw_all(ann, until, "rock")
        await until(ann, m.Revealed)
        server.stop()
        server.start()
        await until(ann, m.Welcome)
        await throw_all(ann, until, "paper", "scissors")
        await until(ann, m.FightEnded)
        assert [theirs for _, theirs in ann.fight.exchanges[1:]] == ["rock", "paper"]
        assert ann.fight.fighters[1].bot

        await ann.rematch()
        await until(ann, m.FightJoined)
    assert server.get_json("api/leaderboard")["players"] == []
    bot.process.send_signal(signal.SIGINT)
    await bot.finish()


async def test_a_challenge_that_comes_during_a_fight_is_taken_after_it(server, start, until):
    server.start()
    bot = await start("connect", COPYCAT, server.url, "--fights", 2)
    await bot.expect("in the lobby")
    async with Client(server.url) as ann, Client(server.url) as bob:
        await ann.challenge(to="Copycat")
        await until(ann, m.RoundStarted)
        await bob.challenge(to="Copycat", rounds=1)
        await until(bob, m.ChallengeOpened)
        await ann.resign()
        await throw_all(bob, until, "rock")
        assert await bot.finish() == 0


def test_a_bot_issues_challenges_and_keeps_its_name_between_runs(server, run, tmp_path):
    server.start("--password", "sesame")
    file = tmp_path / "snip.py"
    file.write_text("class Snip:\n    def choose_move(self, history):\n        return 'Scissors'\n")
    for fights in (2, 1):
        options = ["--bot", "statue", "--first-to", 2, "--fights", fights, "--password", "sesame"]
        done = run("connect", file, server.url, *options)
        assert (done.returncode, done.lines.count("You won 2-0")) == (0, fights)


async def test_two_bots_find_each_other(server, start):
    server.start()
    options = ["connect", COPYCAT, server.url, "--anyone", "--rounds", 5, "--name"]
    one, two = await start(*options, "One"), await start(*options, "Two")
    await one.expect("One (bot) against Two (bot), 5 rounds.")
    assert (await one.finish(), await two.finish()) == (0, 0)


def test_a_bot_that_raises_resigns_and_gets_its_line_and_cause(server, run, tmp_path):
    server.start()
    file = tmp_path / "bot.py"
    file.write_text("class Bad:\n    def choose_move(self, history):\n        return history[0]\n")
    broken = run("connect", file, server.url, "--bot", "statue")
    assert (broken.returncode, len(broken.errors)) == (1, 1)
    assert "bot.py, line 3: IndexError" in broken.errors[0]
    mended = run("connect", COPYCAT, server.url, "--name", "Bad", "--bot", "dice", "--rounds", 1)
    assert "Bad (bot) against dice (bot), 1 round." in mended.lines


def test_the_python_example_plays_its_fight(server):
    server.start()
    example = [sys.executable, EXAMPLES / "copycat_client.py", server.url]
    mine, theirs = subprocess.check_output(example, text=True, timeout=60).split()[-2].split("-")
    assert int(mine) + int(theirs) in (9, 10)


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
async def test_stopping_a_bot_in_mid_thought_resigns_its_fight(server, start, until, tmp_path, how):
    server.start()
    file = tmp_path / "slow.py"
    file.write_text("import time\ndef player(prev_play):\n    print('hmm')\n    time.sleep(99)\n")
    bot = await start("connect", file, server.url)
    await bot.expect("in the lobby")
    async with Client(server.url) as ann:
        await ann.challenge(to="slow")
        await bot.expect("hmm")
        bot.process.send_signal(how)
        assert (await until(ann, m.FightEnded)).reason == "resigned"
    assert await bot.finish() == 128 + how


async def test_a_second_ctrl_c_does_not_cut_the_resigning_short(server, start, tmp_path):
    server.start()
    file = tmp_path / "slow.py"
    file.write_text("import time\ndef player(prev_play):\n    print('hmm')\n    time.sleep(99)\n")
    bot = await start("connect", file, server.url, "--bot", "statue")
    await bot.expect("hmm")
    server.process.send_signal(signal.SIGSTOP)
    for _ in range(2):
        bot.process.send_signal(signal.SIGINT)
        await asyncio.sleep(0.1)
    server.process.send_signal(signal.SIGCONT)
    await bot.expect("Resigned")
    assert await bot.finish() == 130


def test_a_bot_that_misses_the_lobbys_clock_is_told(server, run, tmp_path):
    server.start("--round-clock", 0.01)
    file = tmp_path / "slow.py"
    file.write_text("import time\ndef choose_move(history):\n    time.sleep(99)\n")
    done = run("connect", file, server.url, "--bot", "statue")
    assert "Round 1: the clock ran out before the bot chose." in done.lines


async def test_a_bot_in_mid_thought_is_free_as_its_opponent_leaves(server, start, until, tmp_path):
    server.start("--round-clock", 0)
    file = tmp_path / "slow.py"
    file.write_text("import time\ndef choose_move(_):\n    print('hmm')\n    time.sleep(999)\n")
    bot = await start("connect", file, server.url)
    await bot.expect("in the lobby")
    async with Client(server.url) as ann:
        await ann.challenge(to="slow")
        await until(ann, m.RoundStarted)
        await bot.expect("hmm")
        await ann.resign()
        await until(ann, m.FightEnded)
        file.write_text("def choose_move(history):\n    return 'paper'\n")
        await ann.challenge(to="slow")
        await throw_all(ann, until, "rock")
        assert (await until(ann, m.Revealed)).moves == ("rock", "paper")
