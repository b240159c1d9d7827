"""The full-screen game at 80x24, driven by keys."""

import asyncio
from itertools import accumulate

import pytest
from hypothesis import given
from hypothesis import strategies as st
from textual import events

from support.terminal import TO_ONE, terminal
from throwdown.client import Client
from throwdown.client import messages as m
from throwdown.client.opening import Opening
from throwdown.client.terminal.lobby_screen import parse_format
from throwdown.client.terminal.plot import draw_plot


async def test_a_bot_fight_shows_clock_hands_mood_seal_check_and_plot_then_a_rematch(server):
    server.start()
    async with terminal(server.url, Opening("bot", m.FirstTo(2), "statue")) as ann:
        await ann.sees("Your move", "has thrown", "9:5")
        await ann.press("s")
        await ann.sees("SCISSORS", "PAPER", "Scissors cut paper", "annoyed", "Round 2")
        assert ann.game.screen.query_one("Digits").value == "1-0"
        await ann.sees("Round 1: sealed before you threw", "Ann's lead", "╭──", "Your move")
        await ann.press("S")
        await ann.sees("You won 2-0")
        await ann.press("a")
        await ann.sees("Round 1  ", "Your move")
        await ann.press("escape", "y")
        await ann.sees("You lost 0-0", "You resigned.")
        await ann.press("escape")
        await ann.sees("Live fights")


async def test_an_invite_brings_a_friend_who_emotes_and_asks_for_a_rematch(server, until):
    server.start()
    async with terminal(server.url) as ann, Client(server.url, name="Bea") as bea:
        await ann.sees("Invite a friend")
        await ann.press("down", "enter")
        await ann.sees("#/invite/", "this machine only")
        await bea.accept(ann.screen.partition("#/invite/")[2].split()[0])
        await until(bea, m.RoundStarted)
        await ann.sees("Your move")
        await ann.press("p", "1")
        await ann.sees("Waiting for Bea")
        assert (await until(bea, m.Emoted)).emote == "wave"
        await bea.throw("rock")
        await ann.sees("You won 1-0", "Your rating is")
        await until(bea, m.FightEnded)
        await bea.rematch()
        await ann.sees("Bea wants a rematch")
        await ann.press("a")
        await ann.sees("Your move")


async def test_challenges_are_declined_sent_cancelled_and_given_to_the_watcher(server, until):
    server.start("--bot-after", "600")
    async with terminal(server.url) as ann, Client(server.url, name="[red]Bea[/]") as bea:
        await bea.challenge(to="Ann")
        await ann.sees("Accept [red]Bea[/], first to 3", "2 online")
        await ann.press("d")
        assert (await until(bea, m.ChallengeClosed)).reason == "declined"
        await ann.press("tab", "enter")
        await ann.sees("Waiting for [red]Bea[/]")
        await ann.press("escape")
        assert (await until(bea, m.ChallengeClosed)).reason == "cancelled"
        await ann.press("shift+tab", "enter")
        await ann.sees("Waiting for anyone")
        await ann.press("w")
        await ann.sees("watcher (bot)", "Your move")


async def test_a_live_fight_is_watched_from_the_lobby(server, until):
    server.start()
    async with terminal(server.url) as ann, Client(server.url, name="[b]Bea") as bea:
        await bea.challenge(bot="statue", first_to=1)
        await until(bea, m.RoundStarted)
        await ann.sees("[b]Bea 0-0 statue")
        await ann.press("tab", "tab", "enter")
        await ann.sees("Watching", "[b]Bea's lead")
        await bea.throw("scissors")
        await ann.sees("[b]Bea won 1-0", "the moves match their seals")


async def test_name_format_and_memory_are_set_from_the_lobby(server):
    server.start()
    async with terminal(server.url) as ann:
        await ann.sees("first to 1 · memory on")
        await ann.press("n", *"Zed", "enter", "f", *"20r", "enter", "m")
        await ann.sees("Zed", "20 rounds · memory off")
        await ann.press("x", "y")
        await ann.sees("forgotten")
        await ann.press("n", *"dice", "enter")
        await ann.sees("dice is reserved")
        assert ann.game.state.client.player.name == "Zed"


async def test_the_game_reconnects_and_says_that_the_round_was_restarted(server):
    server.start()
    async with terminal(server.url, Opening("bot", TO_ONE, "statue")) as ann:
        await ann.sees("has thrown")
        server.stop()
        await ann.sees("Reconnecting")
        await asyncio.to_thread(server.start)
        await ann.sees("Round 1 was restarted", "Your move")
        await ann.press("s")
        await ann.sees("You won 1-0")


async def test_a_lying_server_gets_a_warning_and_its_names_stay_text(scripted):
    fighters = (m.FighterInfo("Ann", False, "P"), m.FighterInfo("\x1b[2J[/x]\u202e", False, "B"))
    async with terminal(scripted.url, bots=[]) as ann:
        await scripted.say(
            m.FightJoined("F", 0, fighters, m.FirstTo(3), (0, 0), [], None),
            m.RoundStarted("F", 1, 30),
            m.Sealed("F", 1, 1, "0" * 64),
            m.Revealed("F", 1, (None, "rock"), (None, "a" * 32), 1, (0, 1)),
            m.Error("busy", "[/oops]\x1b[2J"),
        )
        await ann.sees("WARNING: round 1 does not match its seals", "\ufffd[2J[/x]", "[/oops]")
        assert not {"\x1b", "\u202e"} & set(ann.screen)

        await scripted.say(m.SignedOut("banned"))
        await ann.quits()
    assert ann.game.failure.code == "banned"


async def test_a_key_pressed_twice_closes_one_dialog(scripted):
    async with terminal(scripted.url, bots=[]) as ann:
        await ann.press("f", "7")
        for _ in range(2):
            ann.game.post_message(events.Key("enter", None))
        await ann.sees("first to 7 · memory on")
        await ann.press("x")
        await ann.sees("forget all your fights")


async def test_no_color_leaves_only_the_terminals_own_colours(scripted, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with terminal(scripted.url, bots=[]) as ann:
        await ann.sees("Fight anyone")
        styles = [part.style for strip in ann.strips for part in strip if part.style]
    colours = {colour for style in styles for colour in (style.color, style.bgcolor) if colour}
    assert {colour.name for colour in colours} == {"default"}
    assert any(style.underline for style in styles)


@pytest.mark.parametrize(
    ("typed", "format_"),
    [
        ("5", m.FirstTo(5)),
        (" First to 50 ", m.FirstTo(50)),
        ("1 round", m.FixedRounds(1)),
        ("1000 rounds", m.FixedRounds(1000)),
        *((typed, None) for typed in ["0", "-3", "51", "1001 rounds", "best of 3", "2.5", ".5"]),
    ],
)
def test_a_format_is_read_as_it_is_shown(typed, format_):
    assert parse_format(typed) == format_


@given(st.lists(st.integers(-1, 1), max_size=300), st.integers(9, 120), st.integers(3, 20))
def test_the_plot_fills_its_box_whatever_the_fight(steps, width, height):
    rows = draw_plot(list(accumulate(steps, initial=0)), width, height).plain.split("\n")
    assert [len(row) for row in rows] == [width] * height
