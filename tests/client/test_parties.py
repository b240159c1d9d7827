"""Parties through the Python client, a connected bot, plain mode and the full-screen game."""

import asyncio
import contextlib
import signal

import pytest

from support.terminal import terminal
from throwdown.client import Client, PartyGone, RoundRestarted, SealMismatch, party_wording
from throwdown.client import messages as m
from throwdown.client.opening import Opening
from throwdown.client.tracked_party import TrackedShowdown
from throwdown.game import Move

ROCKY = """
def choose_move(history):
    print([tuple(map(str, exchange)) for exchange in history])
    return "rock"
"""


@pytest.fixture
async def host(server, until):
    """Hal, with the view of the party that he has opened as `party`."""
    server.start()
    async with Client(server.url, name="Hal") as hal:
        await hal.open_party()
        code = (await until(hal, m.PartyJoined)).party
        hal.party = hal.parties[code]
        yield hal


@pytest.fixture
def rocky(tmp_path):
    (file := tmp_path / "rocky.py").write_text(ROCKY)
    return file


@pytest.fixture
def guest(server, host, until):
    @contextlib.asynccontextmanager
    async def guest():
        async with Client(server.url, name="Gus") as gus:
            await gus.join_party(host.party.link)
            await until(gus, m.PartyJoined)
            yield gus

    return guest


async def begin(host, kind, **rules):
    await host.start_contest(host.party.code, kind, **{"first_to": 1, "pause": 0, **rules})


async def play_out(client, *moves):
    """Throws the moves, and then the last for ever. Returns the player's place."""
    moves = list(moves)
    async with asyncio.timeout(60):
        async for event in client:
            assert not isinstance(event, SealMismatch | m.Error)
            if isinstance(event, m.RoundStarted | m.ShowdownRound):
                await client.throw(moves.pop(0) if moves[1:] else moves[0])
            elif isinstance(event, m.ContestEnded):
                return event.place
    return None


async def test_a_showdown_is_thrown_again_after_a_restart(server, host, guest, until):
    async with guest() as gus:
        await begin(host, "showdown", goal="loser")
        await until(host, m.ShowdownRound)
        assert await host.throw("scissors")
        assert not await host.throw("rock")
        await until(host, m.ContestStatus)
        await until(gus, m.ShowdownRound)
        server.stop()
        server.start()
        assert (await until(host, RoundRestarted)).fight == host.showdown.id
        assert await asyncio.gather(play_out(host, "paper"), play_out(gus, "rock")) == [1, 2]
        assert host.party.showdown.exchanges == (("paper", "rock"),)
        assert (host.showdown, host.contesting) == (None, None)


async def test_what_ended_during_a_drop_is_told_on_return(scripted, until):
    ann = m.PlayerInfo("P", "Ann")
    async with Client(scripted.url) as client:
        await scripted.say(
            m.PartyJoined("OLD", "link"),
            m.PartyJoined("ON", "link"),
            m.ContestStarted("ON", "C", "league"),
            m.ContestStatus("ON", "C", "waiting", 1),
        )
        await until(client, m.ContestStatus)
        scripted.drop()
        await until(client, m.Welcome)
        await scripted.hear_of("ping")
        over = m.ContestStatus("ON", "C", "over", 3, placing=m.Placing(ann, 2, 2, 1, False, False))
        await scripted.say(m.PartyJoined("ON", "link"), over, m.Pong())
        assert await until(client, m.ContestEnded) == m.ContestEnded("ON", "C", 2)
        assert await anext(client) == PartyGone("OLD")
        assert list(client.parties) == ["ON"]


async def test_the_hosts_calls_reach_the_party(host, guest, until):
    code = host.party.code
    async with guest() as gus:
        await gus.cheer(code, "wow")
        assert (await until(host, m.Cheered)).by.name == "Gus"
        await gus.take_over(code)
        assert (await until(gus, m.Error)).key.endswith("not_seated.heir")
        await host.lock_party(code)
        await host.hand_over(code, gus.player.id)
        while (await until(gus, m.PartyState)).host.name != "Gus":
            pass
        assert gus.parties[code].state.locked
        await gus.remove_member(code, host.player.id)
        assert (await until(host, m.PartyLeft)).reason == "removed"
        await gus.leave_party(code)
        await until(gus, m.PartyLeft)
        assert not gus.parties


async def test_a_showdowns_history_has_one_of_the_others_drawn_by_lot():
    def seen_by(player):
        showdown = TrackedShowdown("C", player)
        showdown.note_status(
            m.ContestStatus("P", "C", "fighting", 1, move=Move.ROCK), returning=False
        )
        showdown.reveal(m.ShowdownRevealed("C", 1, m.MoveCounts(1, 1, 3), 0, ["rock"], 1))
        return showdown.exchanges[0].theirs

    theirs = [seen_by(str(player)) for player in range(400)]
    assert "rock" not in theirs
    assert 270 < theirs.count("scissors") < 330


def test_places_are_spelt_as_ordinals():
    spelt = [party_wording.ordinal(place) for place in (1, 2, 3, 4, 11, 13, 21, 112)]
    assert spelt == ["1st", "2nd", "3rd", "4th", "11th", "13th", "21st", "112th"]


async def test_a_bot_plays_every_kind_until_the_party_closes(host, rocky, start):
    bot = await start("connect", rocky, host.party.link)
    await bot.expect("Waiting for Hal to start")
    for kind in ("knockout", "league", "showdown"):
        await begin(host, kind)
        assert await play_out(host, "rock", "scissors") == 2
        await bot.expect("[('rock', 'rock')]")
        await bot.expect("You came 1st")
    await host.close_party(host.party.code)
    assert await bot.finish() == 0
    assert bot.lines[-1] == "The party has closed."


async def test_a_bot_takes_a_challenge_only_once_it_is_out(server, host, rocky, start, until):
    bot = await start("connect", rocky, host.party.link)
    await bot.expect("in the party")
    await begin(host, "knockout", pause=600)
    await bot.expect("you fight Hal in")
    async with Client(server.url) as ann:
        await ann.challenge(to="rocky")
        await until(ann, m.ChallengeOpened)
        await host.call_off(host.party.code)
        assert (await until(ann, m.FightJoined)).contest is None


async def test_a_whole_contest_counts_as_one_of_a_bots_fights(host, rocky, start):
    bot = await start("connect", rocky, host.party.link, "--fights", 1)
    await bot.expect("in the party")
    await begin(host, "showdown")
    await play_out(host, "paper")
    assert await bot.finish() == 0
    assert "Hal wins the showdown." in bot.lines


async def test_a_bot_that_is_stopped_withdraws(host, rocky, start):
    bot = await start("connect", rocky, host.party.link)
    await bot.expect("in the party")
    await begin(host, "showdown", pause=600)
    await bot.expect("Round 1 starts in")
    bot.process.send_signal(signal.SIGINT)
    assert await play_out(host, "rock") == 1
    assert await bot.finish() == 130


async def test_a_wrong_party_link_is_explained(server, rocky, run):
    server.start()
    for command in (["play"], ["connect", rocky]):
        done = run(*command, f"{server.url}#/party/0000000000")
        assert (done.returncode, len(done.errors)) == (1, 1)
        assert "No party has that code" in done.errors[0]


async def test_plain_mode_plays_withdraws_and_is_called_off(server, host, start, until, run):
    ann = await start("play", host.party.link, "--name", "Ann")
    await ann.expect("Waiting for Hal to start")
    ann.type("paper")
    await begin(host, "showdown")
    assert await play_out(host, "rock") == 2
    await ann.expect("Round 1: 1 rock, 1 paper. You threw paper. Still in: paper (1).")
    await ann.expect(" 1. Ann (you)")

    await begin(host, "league", pause=600)
    await ann.expect("you fight Hal in 600 s")
    ann.type("withdraw")
    await ann.expect("Hal wins the league.")

    await begin(host, "knockout")
    await ann.expect("Your move?")
    fight = (await until(host, m.FightJoined)).fight
    await host.call_off(host.party.code)
    await ann.expect("Called off at 0-0")
    await ann.expect("The knockout was called off.")
    ann.type("quit")
    assert await ann.finish() == 0
    assert not any("WARNING" in line for line in ann.lines)
    checked = run("verify", f"{server.url}#/fight/{fight}")
    assert checked.returncode == 0
    assert checked.lines[0].endswith("(first to 1, called off)")


async def test_a_member_in_plain_mode_is_seated_without_the_link(server, host, start):
    ann = await start("play", host.party.link, "--name", "Ann")
    await ann.expect("in the party")
    ann.type("quit")
    await ann.finish()
    ann = await start("play", server.url, "--bot", "statue")
    await ann.expect("Your move?")
    await begin(host, "knockout")
    await ann.expect("Ann against Hal")
    ann.type("paper")
    assert await play_out(host, "rock") == 2
    assert await ann.finish() == 0
    assert ann.lines[-1] == "Ann wins the knockout."


async def test_the_full_screen_game_plays_a_knockout_and_a_showdown(server, host):
    async with terminal(server.url, Opening("party", m.FirstTo(1), host.party.code)) as ann:
        await ann.sees("Hal's party", "Waiting for Hal to start", "2 of 2 members")
        await begin(host, "knockout")
        hal = asyncio.create_task(play_out(host, "rock"))
        await ann.sees("Your move")
        await ann.press("p")
        await ann.sees("You won 1-0", "Party")
        await ann.press("escape")
        await ann.sees("Ann wins the knockout. You came 1st of 2.", "2. Hal")
        await hal
        await begin(host, "showdown", goal="loser")
        await ann.sees("Round 1. Your move")
        await ann.press("s")
        await ann.sees("you threw scissors")
        await play_out(host, "rock")
        await ann.sees("Ann pays. You came 2nd of 2.", "1 rock, 1 scissors")


async def test_a_typed_code_joins_and_a_member_in_the_lobby_is_fetched(server, host):
    async with terminal(server.url) as ann:
        await ann.sees("Enter a code")
        await ann.press("down", "down", "enter")
        ann.type("0000000000\r")
        await ann.is_told("No invite or party has that code")
        await asyncio.sleep(0.5)  # A menu takes no second press sooner.
        await ann.press("enter")
        ann.type(f"{host.party.code.lower()}\r")
        await ann.sees("Members")
        await ann.press("escape")
        await ann.sees("Live fights", "Hal's party")
        await begin(host, "knockout", pause=600)
        await ann.sees("you fight Hal in")
        await ann.press("w", "y")
        await ann.sees("Hal wins the knockout.", "Ann (you), withdrawn")
        await host.close_party(host.party.code)
        await ann.is_told("The party has closed.")
        await ann.sees("Live fights")


async def test_quitting_the_game_in_a_contest_withdraws(server, host):
    async with terminal(server.url, Opening("party", m.FirstTo(1), host.party.code)) as ann:
        await ann.sees("Members")
        await begin(host, "league", pause=600)
        await ann.sees("you fight Hal in")
        await ann.press("q", "y")
        await ann.quits()
    assert await play_out(host, "rock") == 1


async def test_the_full_screen_game_enters_a_league_again_and_leaves_the_party(server, host, until):
    async with contextlib.AsyncExitStack() as stack:
        for _ in range(7):
            other = await stack.enter_async_context(Client(server.url))
            await other.join_party(host.party.code)
            await until(other, m.PartyJoined)
        opening = Opening("party", m.FirstTo(1), host.party.code)
        ann = await stack.enter_async_context(terminal(server.url, opening))
        await ann.sees("9 of 9 members")
        await begin(host, "league", pause=600)
        await ann.sees("Stage 1 of 6")
        await ann.press("w", "y")
        await ann.sees("You have withdrawn.", "Enter the league")
        await ann.press("e")
        await ann.sees("Stage 1 of 6")
        await ann.press("l", "y")
        await ann.is_told("You have left the party.")
        await ann.sees("Live fights")
        while (state := await until(host, m.PartyState)).size != 8 or not state.contest:
            pass
        assert state.contest.still_in == 8
