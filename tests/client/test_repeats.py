"""When a node is lost, a lobby says things again on sockets that never dropped."""

from dataclasses import replace

import pytest

from support.terminal import terminal
from throwdown.client import Client, RoundRestarted, SealMismatch
from throwdown.client import messages as m
from throwdown.client.opening import Opening
from throwdown.game import Move
from throwdown.game.transcript import Round

BOB = m.PlayerInfo("B", "Bob")
FIGHTERS = (m.FighterInfo("Ann", False, "P"), m.FighterInfo("Bob", False, "B"))
JOINED = m.FightJoined("F", 0, FIGHTERS, m.FirstTo(1), (0, 0), [], None)
STARTED = m.RoundStarted("F", 1, 30)
OLD, NEW = (Round.of("F", 1, (Move.ROCK, Move.PAPER), (salt * 32,) * 2) for salt in "ab")
ENDING = (
    m.Revealed("F", 1, NEW.moves, NEW.salts, 1, (0, 1)),
    m.FightEnded("F", 1, (0, 1), "finished"),
)
SHOWN_AGAIN = (replace(JOINED, seat=None, score=(0, 1), history=[NEW]), ENDING[1])
NEXT = replace(JOINED, fight="G")
INVITE = m.ChallengeOpened("I", 0, "invite", m.FirstTo(1), None, "http://lobby/#/invite/I")
SHOWDOWN = (
    m.PartyJoined("0N", "link"),
    m.ContestStarted("0N", "C", "showdown"),
    m.ContestStatus("0N", "C", "fighting", 1),
    m.ShowdownRound("C", 1, 30),
)


def seal(round_, seat):
    return m.Sealed("F", 1, seat, round_.seals[seat])


async def events_after(lobby, client, *said):
    await lobby.say(*said, mark := m.Delayed("the end of a step"))
    events = []
    while (event := await anext(client)) != mark:
        events.append(event)
    return events


async def notices_after(lobby, client, *said):
    events = await events_after(lobby, client, *said)
    return [event for event in events if isinstance(event, RoundRestarted | SealMismatch)]


@pytest.fixture
def rocky(tmp_path):
    (file := tmp_path / "rocky.py").write_text("def choose_move(history):\n    return 'rock'\n")
    return file


@pytest.mark.parametrize(
    ("kept", "seals", "restarts"),
    [(Move.ROCK, [seal(NEW, 0)], 1), (Move.ROCK, [seal(OLD, 0)], 0), (None, [], 1)],
)
async def test_a_fight_that_is_shown_again_raises_no_alarm(scripted, kept, seals, restarts):
    async with Client(scripted.url) as client:
        await notices_after(scripted, client, JOINED)
        assert not await client.throw("rock")
        await notices_after(scripted, client, STARTED)
        assert await client.throw("rock")
        await notices_after(scripted, client, seal(OLD, 0))
        notices = await notices_after(scripted, client, replace(JOINED, move=kept), STARTED, *seals)
        assert notices == [RoundRestarted("F", 1)] * restarts
        assert await client.throw("rock") == (kept is None)
        last = NEW if restarts else OLD
        reveal = replace(ENDING[0], salts=last.salts)
        assert not await notices_after(scripted, client, seal(last, 1), reveal, ENDING[1])


async def test_a_fight_that_ended_meanwhile_has_no_round_to_restart(scripted):
    tie = Round.of("F", 1, (Move.ROCK, Move.ROCK), OLD.salts)
    async with Client(scripted.url) as client:
        joined = replace(JOINED, history=[tie])
        await notices_after(scripted, client, joined, m.RoundStarted("F", 2, 30))
        assert await client.throw("rock")
        resigned = m.FightEnded("F", 0, (0, 0), "resigned")
        assert not await notices_after(scripted, client, replace(joined, seat=None), resigned)


@pytest.mark.parametrize("meanwhile", [(), (NEXT,)], ids=["at once", "in the next fight"])
async def test_a_result_comes_once_unless_it_is_asked_for(scripted, meanwhile):
    async with Client(scripted.url) as client:
        await events_after(scripted, client, JOINED, STARTED, *ENDING, *meanwhile)
        assert await events_after(scripted, client, *SHOWN_AGAIN) == []
        for _ in range(2):
            await client.watch("F")
        assert await events_after(scripted, client, *SHOWN_AGAIN * 2) == [*SHOWN_AGAIN * 2]


async def test_a_connected_bot_counts_a_fight_once(scripted, start, rocky):
    scripted.welcome = m.Welcome(1, m.PlayerInfo("P", "Ann", True), "T", None, True, "link", False)
    bot = await start("connect", rocky, scripted.url, "--fights", "2")
    await bot.expect("in the lobby")
    await scripted.say(
        JOINED, *ENDING, *SHOWN_AGAIN, NEXT, m.FightEnded("G", 0, (0, 0), "resigned")
    )
    assert await bot.finish() == 0
    assert bot.lines[-2:] == ["You lost 0-1", "Bob resigned. You won 0-0"]


async def test_a_throw_goes_out_after_the_clock_seems_to_have_run_out(scripted):
    async with Client(scripted.url) as client:
        await events_after(scripted, client, JOINED, replace(STARTED, seconds_left=0))
        assert client.fight.seconds_left == 0
        assert await client.throw("rock")


@pytest.mark.parametrize("kept", [Move.ROCK, None])
async def test_a_showdown_is_thrown_again_only_if_the_throw_was_lost(scripted, kept):
    joined, started, status, opened = SHOWDOWN
    async with Client(scripted.url) as client:
        await notices_after(scripted, client, *SHOWDOWN)
        assert await client.throw("rock")
        await notices_after(scripted, client, replace(status, move=Move.ROCK))
        again = joined, started, replace(status, move=kept), opened
        notices = await notices_after(scripted, client, *again)
        assert notices == ([] if kept else [RoundRestarted("C", 1)])
        assert client.showdown.can_throw == (kept is None)


async def test_a_contest_whose_end_was_never_announced_still_ends(scripted, until):
    async with Client(scripted.url) as client:
        await scripted.say(*SHOWDOWN, SHOWDOWN[0], m.ContestStatus("0N", "C", "over", 1), m.Pong())
        assert await until(client, m.ContestEnded | m.Pong) == m.ContestEnded("0N", "C", None)


@pytest.mark.parametrize("opening", [(JOINED, STARTED), SHOWDOWN], ids=["fight", "showdown"])
async def test_a_connected_bot_throws_again_what_was_lost(scripted, start, rocky, opening):
    scripted.welcome = m.Welcome(1, m.PlayerInfo("P", "Ann", True), "T", None, True, "link", False)
    bot = await start("connect", rocky, scripted.url)
    await bot.expect("in the lobby")
    await scripted.say(*opening)
    first = await scripted.hear_of("throw")
    await scripted.say(*opening)
    await bot.expect("Round 1 was restarted")
    assert await scripted.hear_of("throw") == first


async def test_a_repeated_invite_is_not_taken_for_the_challenge_that_plain_mode_sent(
    scripted, start
):
    ann = await start("play", scripted.url, "--challenge", "Bob")
    await scripted.hear_of("ping")
    await scripted.say(m.Pong())
    await scripted.hear_of("challenge")
    direct = m.ChallengeOpened("C", 0, "direct", m.FirstTo(3), BOB)
    await scripted.say(direct, direct, INVITE, m.ChallengeClosed("C", "declined"))
    await ann.expect("Waiting for")
    assert await ann.finish() == 1
    assert ann.lines == ["Waiting for Bob, first to 3.", "throwdown: The challenge was declined."]


async def test_a_repeated_party_is_not_taken_for_the_one_that_was_asked_for(scripted, start):
    other, asked = m.PartyJoined("OTHER", "other-link"), m.PartyJoined("10AB", "asked-link")
    ann = await start("play", f"{scripted.url}#/party/lo-ab")
    await scripted.hear_of("ping")
    await scripted.say(other, m.Pong())
    await scripted.hear_of("join_party")
    await scripted.say(other, asked)
    assert (await ann.expect("in the party")).endswith("asked-link")

    async with terminal(scripted.url, Opening("party", m.FirstTo(1), "lo-ab"), bots=[]) as bea:
        await scripted.hear_of("ping")
        await scripted.say(other, m.Pong())
        await scripted.hear_of("join_party")
        await scripted.say(other, asked)
        await bea.sees("Code ")
        assert "Code 10AB" in bea.screen


async def test_a_spectator_in_plain_mode_is_told_of_a_contests_fight_once(scripted, start):
    fan = await start("play", f"{scripted.url}#/fight/F")
    await scripted.hear_of("ping")
    watched = replace(JOINED, seat=None, contest="C")
    await scripted.say(watched, STARTED, watched, STARTED, *ENDING)
    assert await fan.finish() == 0
    assert sum("Ann against Bob" in line for line in fan.lines) == 1


async def test_the_full_screen_game_holds_a_throw_for_the_round_and_asks_again(scripted):
    async with terminal(scripted.url, bots=[]) as ann:
        await scripted.say(JOINED)
        await ann.sees("Waiting for Bob")
        await ann.press("r")
        await scripted.say(STARTED)
        first = await scripted.hear_of("throw")
        await scripted.say(JOINED, STARTED)
        await ann.sees("Round 1 was restarted", "Your move")
        await ann.press("r")
        assert await scripted.hear_of("throw") == first
        await scripted.say(seal(NEW, 0), seal(NEW, 1), *ENDING)
        await ann.sees("You lost 0-1", "match their seals")
