"""Hands, the daily bot and the ladder: from Python, the command line and the full screen."""

import re
from datetime import date
from types import SimpleNamespace
from unittest.mock import AsyncMock

import pytest

from throwdown.client import Client, ClientError, DailyView
from throwdown.client import messages as m
from throwdown.client.opening import Opening
from throwdown.client.solo_view import DailyAttempt, DailyResult
from throwdown.client.terminal.replays import replay_link
from throwdown.client.terminal.solo_wording import read_hand


@pytest.mark.parametrize("text", ["rock,paper,rock", " Rock, p  R,", "rpr", "rp,rock", "кзк"])
def test_a_hand_is_words_or_letters(text):
    assert read_hand(text) == ["rock", "paper", "rock"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["localhost:1", "--ahead", "rock,paper"], "That is 2 throws. Give 1, 3, 5, 7 or 9"),
        (["localhost:1", "--ahead", ""], "That is 0 throws."),
        (["localhost:1", "--ahead", "rock,lizard,rock"], '"lizard" is not a move.'),
        (["localhost:1", "--ahead", "r", "--bot", "dice"], "play no fight"),
        (["localhost:1", "--withdraw"], "needs the hand's link"),
        (["--ahead", "rock"], "need a lobby's URL"),
        (["--daily", "--rounds", "5"], "their own number of rounds"),
    ],
)
def test_bad_options_are_named_before_any_lobby_is_asked(run, arguments, cause):
    done = run("play", *arguments)
    assert done.returncode == 2
    assert cause in done.errors[0]


def test_the_line_to_share_is_of_the_trys_own_day():
    latest = DailyAttempt(date(2026, 12, 5), "F", DailyResult(2, "ltww", 1, 1, [], "LINK"))
    daily = DailyView(date(2026, 12, 6), 30, 7, 100, 0, 1, latest)
    assert daily.share_line == "Throwdown 5 Dec 2/30 🟥⬜🟩🟩"
    assert daily.finished is None


@pytest.mark.parametrize("old", [False, True])
async def test_a_replay_has_a_link_even_if_the_lobby_gives_none(old):
    api = SimpleNamespace(read=AsyncMock(side_effect=ClientError("No.")))
    link = await replay_link("F", "http://club.test/", SimpleNamespace(lobby_is_old=old), api)
    assert (link, api.read.called) == ("http://club.test/#/fight/F", not old)


def test_a_hand_is_left_played_verified_sent_back_and_withdrawn(server, run, monkeypatch, home):
    def play(name, *arguments, stdin=b""):
        monkeypatch.setenv("XDG_CONFIG_HOME", str(home / name))
        return run("play", *arguments, "--name", name, stdin=stdin)

    server.start()
    link = play("Ann", server.url, "--ahead", "rock,paper,rock").lines[-1]
    played = play("Bea", link, stdin=b"p\np\np\n").lines
    assert "Seals matched in 3 of 3 rounds." in played
    assert played[-1] == "You won 2-0"
    (replay,) = re.findall(r"\S+\?f=\S+#/fight/\S+", "\n".join(played))
    assert run("verify", replay).returncode == 0
    back = play("Bea", replay, "--ahead", "s").lines[-1]
    shown = play("Ann", server.url, "--show", "hands").lines
    assert shown[1] == f"Bea left you 1 round: {back}"
    assert shown[2] == f"You lost 0-2 to Bea: {replay}"
    assert play("Bea", back, "--withdraw").lines == ["The hand is withdrawn."]
    assert play("Ann", back).returncode == 1


def test_offline_a_daily_try_is_kept_from_other_scripts_resumed_and_scored_once(run):
    assert "Your try is kept" in run("play", "--daily", stdin=b"r\np\n").lines[-1]
    other = run("play", "--bot", "statue", stdin=b"s\ns\ns\n")
    assert (other.returncode, "--daily" in other.errors[0]) == (1, True)
    lines = run("play", "--daily", stdin=b"r\n" * 28).lines
    assert any(line.startswith("Round 2. You threw paper.") for line in lines)
    assert re.fullmatch(r"Throwdown \d+ \w+ \d+/30 [🟥⬜🟩]{30}", lines[-2])
    again = run("play", "--daily")
    assert again.returncode == 1
    assert again.lines[1:-2] == lines[lines.index("Its rule:") : -3]
    assert again.lines[-1] == lines[-2]


def test_only_its_player_can_verify_todays_try(server, run, monkeypatch, home):
    server.start()
    said = run("play", server.url, "--daily", stdin=b"r\nresign\n").stdout.decode()
    (replay,) = re.findall(r"\S+#/fight/\S+", said)
    assert run("verify", replay).returncode == 0
    monkeypatch.setenv("XDG_CONFIG_HOME", str(home / "stranger"))
    refused = run("verify", replay)
    assert (refused.returncode, "day" in refused.errors[0]) == (2, True)


async def test_the_lobby_leaves_a_hand_shows_its_result_and_sends_one_back(server, until, typist):
    server.start()
    async with typist(server.url) as ann, Client(server.url, name="[b]Bea") as bea:
        await ann.sees("Throw ahead", "Next rung")
        assert "While you were away" not in ann.screen
        ann.hit("down", "down", "down", "enter")
        await ann.sees("Your hand:")
        ann.type("rp\r")
        await ann.sees("That is 2 throws")
        ann.type("rps\r")
        await ann.sees("Your hand is ready, 3 rounds", "#/invite/")
        (hand,) = (await ann.game.state.client.hands()).left
        assert hand.link in ann.screen
        await bea.accept(hand.challenge)
        ann.type("\r")
        for _ in range(3):
            await until(bea, m.RoundStarted)
            await bea.throw("rock")
        await ann.clicks_away("Your hand was played.")
        await ann.sees("While you were away", "1-1 with [b]Bea")
        await ann.answers("shift+tab", "See each round", "enter")
        await ann.sees("Ann threw ahead", "r P s", "r r R", "Send one back")
        await ann.answers("b", "Your hand:", "p", "enter")
        await ann.clicks_away("Your hand waits for [b]Bea")
        assert [hand.by.name for hand in (await bea.hands()).waiting] == ["Ann"]
        ann.hit("escape")
        await ann.sees("Your hands out", "1 round for [b]Bea, 7 days left")
        assert "While you were away" not in ann.screen
        ann.game.screen.query_one("#your-hands-out").focus()
        await ann.sees("Withdraw")
        await ann.answers("d", "Withdraw this hand?", "y")
        assert (await until(bea, m.ChallengeClosed)).reason == "cancelled"


async def test_a_daily_try_shows_its_moves_then_its_rule_and_can_be_looked_at_again(server, typist):
    server.start("--public-url", "https://club.test")
    async with typist(server.url, Opening("daily", m.FirstTo(1))) as ann:
        await ann.sees("Round 1 of 30", "one hidden rule", "Your move")
        ann.type("r")
        await ann.sees("Round 2 of 30", "sealed before you threw")
        await ann.answers("escape", "End your one try", "y")
        await ann.sees("Its rule:", "Your streak is 1 day", "/30 ", "Copy")
        daily = await ann.game.state.client.daily()
        assert daily.latest.result.rule[0].text[:40] in ann.screen
        assert "Rematch" not in ann.screen
        ann.type("c")
        await ann.clicks_away("Copied")
        assert (link := daily.latest.result.link) in ann.screen
        assert ann.game.clipboard == f"{daily.share_line}\n{link}"
        ann.hit("escape")
        await ann.sees("Today's bot  ✓")
        await ann.answers("shift+tab", "See its rule", "enter")
        await ann.sees("Its rule:")


async def test_two_failures_earn_a_hint_and_a_pass_is_marked_and_offers_the_next_rung(
    server, typist
):
    server.start()
    async with typist(server.url, Opening("rung", m.FirstTo(1), "statue")) as ann:
        for hinted in (False, True):
            await ann.sees("The Immovable: Lead by 3 after 5 rounds.", "Round 1 of 5")
            ann.type("ppppp")
            await ann.sees("Not passed. Your lead is 0, and the mark is +3.")
            assert ("Hint: It watches nothing" in ann.screen) == hinted
            ann.type("a")
        await ann.sees("Round 1 of 5")
        ann.type("pssss")
        await ann.sees("Rung passed!", "Your best is +4.", "Next rung")
        ann.type("n")
        await ann.sees("cycler (bot)", "Round 1 of 9")
        await ann.answers("escape", "Give up this rung", "y")
        await ann.sees("Only a whole match counts.")
        ann.hit("escape")
        await ann.sees("Next rung: cycler", "1 of 8")
        await ann.answers("shift+tab", "One hidden rule", "down", "down", "enter")
        await ann.sees("✓ statue", "best +4", "The Mind Reader")
