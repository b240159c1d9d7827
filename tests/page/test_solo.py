"""The daily bot, the ladder and the bots' faces."""

import asyncio
import re

import pytest
from page_source import PAGE

from support import virtual
from throwdown.bots.moods import MOODS
from throwdown.bots.registry import ROSTER

DAY = 86_400
END_OF_DEFEAT = 196  # hertz


def test_every_bot_and_every_mood_is_drawn():
    drawn = set(re.findall(r'id="((?:bot|mood)-[\w-]+)"', (PAGE / "index.html").read_text()))
    moods = {"mood-ready", *(mood.key.replace(".", "-") for mood in MOODS)}
    assert drawn == {f"bot-{name}" for name in [*ROSTER, "daily"]} | moods


async def test_a_bots_face_shows_its_mood_beside_its_title(lobby, visit):
    ann = await visit()
    await ann.press("All bots", "Fight statue", "Rock")
    await ann.until(lambda: ann.text(".mood"), "no mood")
    drawn = ann.act("attributes", ".remark use", "href")
    assert drawn == ["#bot-statue", f"#mood-{ann.text('.mood').lower()}"]
    assert ann.text(".corner.far .bot-title") == ann.text(".who b") != ""


@pytest.fixture
def near_midnight(monkeypatch):
    monkeypatch.setattr(virtual, "EPOCH", virtual.EPOCH // DAY * DAY + DAY - 40)


async def test_an_open_page_gets_the_new_bot_at_midnight(near_midnight, lobby, visit):
    ann = await visit()
    await ann.press("Try today’s bot", "Start", "Stop", "Yes, stop")
    await ann.sees("You won 0 of 30", "Its rule")
    await ann.hears("You won 0 of 30")
    await ann.press("Back to the lobby", "Result of today’s bot")
    await ann.sees("15 Jan", "0 h 1 min")
    await asyncio.sleep(40)
    await ann.sees("16 Jan", "Your try of 15 Jan")
    assert ann.control("Start")


async def test_a_try_is_not_left_for_a_challenge_nor_shown_to_others(lobby, visit):
    ann, bob = await visit("Ann"), await visit("Bob")
    await ann.press("Try today’s bot", "Start", "Rock")
    await bob.press("Challenge Ann")
    await ann.sees("Bob challenges you")
    assert not ann.control("Leave and accept")
    bob.go(ann.url)
    await bob.sees("Today’s bot", within=".message")
    ann.go("")
    await ann.press("Resume your try")
    await ann.sees("one hidden rule")
    await ann.press("Resume your try")
    await ann.sees("Round 2 of 30")


async def test_a_hint_comes_after_two_failures(lobby, visit):
    ann = await visit()
    for attempt, button in enumerate(["Climb: statue", "Try again"]):
        await ann.press(button)
        await ann.sees("Make your throw", "Lead 0")
        for number in range(int(ann.text(".stage-label").split()[-1])):
            ann.act("key", "rps"[number % 3])
        await ann.sees("Short of the mark")
        await asyncio.sleep(4)
        assert ("Hint: " in ann.text()) == bool(attempt)
    await ann.press("The ladder")
    await ann.sees("0 of", "Your best lead", "Hint: ")


async def test_a_win_that_is_short_of_the_mark_is_heard_as_a_failure(lobby, visit):
    ann = await visit()
    await ann.press("Climb: statue", "Rock")
    await ann.sees("Round 2", "Pass mark +3")
    its = "rps".index(ann.text(".past-rounds .unseen").split()[-1][0])
    for step in [1, 1, 0, 0] if its == 1 else [1, 0, 0, 0]:
        ann.act("key", "rps"[(its + step) % 3])
    await ann.hears("Short of the mark Final score")
    assert "You win!" not in ann.text("[role=log]")
    assert ann.act("status")["lastNote"] == END_OF_DEFEAT


@pytest.mark.parametrize("buttons", [["Climb: statue"], ["Try today’s bot", "Start"]])
async def test_a_start_that_is_lost_is_reported(lobby, visit, buttons):
    ann = await visit()
    await ann.press(*buttons[:-1])
    await ann.until(lambda: ann.control(buttons[-1]), "no button")
    ann.network.lose_sockets()
    await ann.press(buttons[-1])
    await ann.sees("could start. Try again")


def test_these_screens_styles_and_a_partys_leave_each_other_alone():
    """Once loaded, a sheet stays for every screen."""

    def classes(*sheets):
        css = "".join((PAGE / f"styles/{sheet}.css").read_text() for sheet in sheets)
        return set(re.findall(r"^\.([\w-]+)(?: \{|,)$", css, re.MULTILINE))

    assert classes("solo", "hands") & classes("party", "contest", "boards", "big") == set()
