"""Every press counts once, where it was aimed, whatever the keyboard."""

import pytest

from support.terminal import terminal
from throwdown.client import messages as m
from throwdown.client.opening import Opening
from throwdown.client.terminal.keys import latin_key

ANN, BOB = m.FighterInfo("Ann", False, "P"), m.FighterInfo("Bob", False, "B")
JOINED = m.FightJoined("F", 0, (ANN, BOB), m.FirstTo(3), (0, 0), [], None)
MISSED = m.Revealed("F", 1, (None, None), (None, None), None, (0, 0))


@pytest.mark.parametrize(
    ("typed", "locale"),
    [
        *(
            (typed, "C")
            for typed in ["RPS", "кзы", "КЗІ", "ρπσ", "רפד", "قحس", "ㄱㅔㄴ", "พยห", "ｒｐｓ"]
        ),
        ("рпс", "sr_RS.UTF-8"),
    ],
)
def test_the_three_moves_keys_are_known_in_each_layout(typed, locale, monkeypatch):
    monkeypatch.setenv("LC_ALL", locale)
    assert [*map(latin_key, typed)] == ["r", "p", "s"]


async def test_shortcuts_follow_the_key_and_typed_text_follows_the_layout(scripted):
    async with terminal(scripted.url, bots=[]) as ann:
        await scripted.hear_of("watch_lobby")
        ann.type("N")
        await ann.sees("Your name")
        ann.type("Кира\r")
        assert (await scripted.hear_of("rename"))["name"] == "Кира"
        ann.type("ч")
        await ann.sees("forget all your fights")
        # As kitty sends the Y key, in Russian with Caps Lock on.
        ann.type("\x1b[1085;65;1053u")
        await scripted.hear_of("forget")
        ann.type("\x1b[1089;5u")
        await ann.quits()


async def test_quick_presses_against_a_bot_are_all_thrown_in_order_after_its_seal(server):
    server.start()
    async with terminal(server.url, Opening("bot", m.FixedRounds(12), "statue")) as ann:
        await ann.sees("Your move", "has thrown")
        ann.type("rЗs" * 4)
        await ann.sees("You drew 4-4")
        fight = ann.game.state.client.fight
    assert [each.mine for each in fight.exchanges] == ["rock", "paper", "scissors"] * 4
    assert set(fight.checks.values()) == {"sealed_first"}


async def test_against_a_person_one_early_throw_is_held_shown_and_can_be_taken_back(scripted):
    async with terminal(scripted.url, bots=[]) as ann:
        await scripted.say(JOINED)
        await ann.sees("Waiting for Bob")
        ann.type("rp")
        await ann.sees("Next: paper. ")
        await scripted.say(m.RoundStarted("F", 1, 30))
        assert (await scripted.hear_of("throw"))["move"] == "paper"
        ann.type("s")
        await ann.sees("Sending your throw", "Next: scissors")
        await ann.press("backspace")
        await scripted.say(
            m.Error("wrong_round", "Late.", "throw"), MISSED, m.RoundStarted("F", 2, 30)
        )
        await ann.sees("Round 2", "Your move", "Miss it again")


async def test_a_name_that_a_fight_cuts_into_throws_nothing(scripted, monkeypatch):
    monkeypatch.setattr("throwdown.client.terminal.full_screen.REACTION_SECONDS", 60)
    async with terminal(scripted.url, bots=[]) as ann:
        await ann.press("n", "C", "a")
        await scripted.say(JOINED, m.RoundStarted("F", 1, 30))
        await ann.sees("Your move")
        await ann.press(*"spar")
        assert ann.game.state.client.fight.can_throw


async def test_enter_lands_neither_twice_nor_on_what_replaced_its_aim(scripted, monkeypatch):
    monkeypatch.setattr("throwdown.client.terminal.widgets.REACTION_SECONDS", 60)
    async with terminal(scripted.url, bots=[]) as ann:
        await scripted.say(m.Challenged("C", m.PlayerInfo("B", "Bob"), m.FirstTo(3)))
        await ann.sees("Accept Bob")
        await ann.press("up")
        await scripted.say(m.ChallengeClosed("C", "cancelled"))
        await ann.is_told("The challenge from Bob is over.")
        await ann.press("enter", "down", "enter", "enter", "m")
        asked = [await scripted.hear_of("challenge", "remember") for _ in range(2)]
    assert [(each["type"], each.get("invite")) for each in asked] == [
        ("challenge", True),
        ("remember", None),
    ]
