"""A lobby's title and rules, casual fights, ranks, and keeping pests away."""

import asyncio
import json
from dataclasses import asdict
from pathlib import Path
from types import SimpleNamespace

import pytest
from pydantic import TypeAdapter

from throwdown.client import Client, RefusedError
from throwdown.client import messages as m
from throwdown.client.opening import Opening, Search
from throwdown.client.terminal.reports import read_report

COPYCAT = Path(__file__).parents[2] / "examples" / "copycat.py"
ANN = m.PlayerInfo("P", "Ann")


async def test_the_title_and_rules_stay_text(scripted, start, typist):
    title, about = "[b]Club\x1b[2J", "[i]Be kind.\r\n\x1b]0;x\x07No spam."
    welcome = m.Welcome(1, ANN, "TOKEN", None, True, scripted.url, False, title=title, about=about)
    safe = ["[b]Club\ufffd[2J", "[i]Be kind.", "\ufffd]0;x\ufffdNo spam."]
    async with typist(scripted.url, bots=[]) as ann:
        await ann.sees("THROWDOWN")
        assert "About" not in ann.screen
        await scripted.say(welcome)
        await ann.sees("About", *safe)
    scripted.welcome = welcome
    plain = await start("play", scripted.url)
    await plain.expect("No spam")
    assert plain.lines == safe


async def test_a_pest_is_blocked_reported_and_unblocked_and_a_fight_is_casual(
    server, until, typist
):
    server.start()
    async with typist(server.url) as ann, Client(server.url, name="[b]Bea") as bea:
        await bea.challenge(to="Ann", casual=True)
        await ann.sees("Accept [b]Bea, first to 3, casual")
        await ann.answers("b", "Block or report [b]Bea?", "b")
        await ann.clicks_away("You blocked [b]Bea")
        await ann.sees("[b]Bea blocked")
        assert "Accept" not in ann.screen
        await ann.answers("tab", "You have blocked [b]Bea", "b")
        await ann.sees("Block or report [b]Bea?")
        ann.type("r")
        await ann.clicks_away("You reported the name [b]Bea")
        await ann.answers("p", "Blocked: [b]Bea", "enter")
        await ann.sees("emotes: muted")
        ann.hit("down", "enter")
        await ann.sees("strangers: refused")
        ann.hit("down")
        await ann.answers("enter", "Unblock [b]Bea?", "y")
        await ann.sees("0 blocked")
        await ann.answers("escape", "Casual: off", "u", "enter")
        offer = await until(bea, m.Challenged)
        await bea.accept(offer.challenge)
        await ann.sees("Your move", "first to 1, casual")
        await until(bea, m.FightJoined)
        assert bea.fight.casual


async def test_connect_outlives_a_refused_name_and_gives_up_on_a_refusal_of_strangers(
    server, run, until, tmp_path
):
    server.start()
    file = tmp_path / "admin.py"
    file.write_text("def choose_move(history):\n    return 'rock'\n")
    async with Client(server.url, name="Ann") as ann:
        await ann.prefer(refuse_strangers=True)
        await until(ann, m.Preferences)
        done = run("connect", file, server.url, "--challenge", "Ann", "--casual")
    assert done.returncode == 1
    assert "made one up" in done.errors[0]
    assert "only from people they have played" in done.errors[1]
    assert "--name" in run("connect", COPYCAT, server.url, "--name", "Host").errors[0]


@pytest.mark.looptime
async def test_a_cool_down_is_waited_out_without_holding_up_other_events():
    pinged = asyncio.Event()

    async def ping():
        pinged.set()

    search = Search(SimpleNamespace(ping=ping), Opening("player", m.FirstTo(1), "Bea"))
    refusal = m.Error("rate_limited", "Give Bea a rest.", "challenge", args={"seconds": 90})
    began = (now := asyncio.get_running_loop().time)()
    assert await search.follow(refusal) == "Give Bea a rest. Waiting until then."
    assert now() == began
    await pinged.wait()
    assert now() - began == pytest.approx(90)


async def test_an_old_lobby_is_sent_nothing_that_it_would_misread(scripted, until):
    welcome = asdict(m.Welcome(1, ANN, "TOKEN", None, True, scripted.url, False))
    scripted.welcome = {key: welcome[key] for key in welcome.keys() - {"title", "about"}}
    async with Client(scripted.url) as ann:
        for request in (ann.challenge(casual=True), ann.block("B"), ann.play_daily()):
            await request
            assert "This lobby is too old" in (await until(ann, m.Error)).message
        with pytest.raises(RefusedError, match="too old"):
            await ann.ladder()
        await ann.challenge(bot="dice", casual=True)
        assert await scripted.hear() == {"type": "challenge", "bot": "dice"}


async def test_ranks_share_places_and_mark_the_provisional_as_does_the_record():
    record = {"wins": 1, "losses": 0, "draws": 0}
    rows = [("A", 1100, 1, False), ("B", 1100, 1, False), ("P", 1500, 3, True)]
    players = [
        {"id": name, "name": name, "rating": rating, "place": place, "provisional": new, **record}
        for name, rating, place, new in rows
    ]
    answers = {
        "api/leaderboard": {"players": players, "bots": [], "total": 3, "you": players[2]},
        "api/players/P": {**players[2], "record": record, "ratings": [], "opponents": []},
        "api/players/P/fights": {"fights": [], "next": None},
    }

    async def read(route, shape):
        return TypeAdapter(shape).validate_json(json.dumps(answers[route]))

    api = SimpleNamespace(read=read)
    ranks = [line.text for line in await read_report("ranks", api, ANN)]
    assert ranks[1] == "You are number 3 of 3, with a provisional rating."
    assert [line.split()[:3] for line in ranks[3:6]] == [
        ["=1", "A", "1100"],
        ["=1", "B", "1100"],
        ["3", "P", "1500?"],
    ]
    assert (await read_report("record", api, ANN))[2].text.startswith("Rating 1500, provisional")
