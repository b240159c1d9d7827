import json
from random import Random

import pytest

from support.players import play_round, start_fight
from throwdown.game.rules import Move


async def test_a_profile_shows_record_rating_rivals_and_pages_of_fights(lobby, visit):
    await lobby.restart(rate_limit=0)
    ann, bob = await lobby.pair()
    for moves in [("paper", "rock")] * 19 + [("rock", "paper")] * 2:
        fight = await start_fight(ann, bob, first_to=1)
        await play_round(ann, bob, fight, 1, *moves)
        ended = await ann.expect("fight_ended", fight=fight)
    rating = ended["ratings"][0]["after"]

    cyd = await visit()
    await cyd.press("Ranks")
    await cyd.sees("People against the bots")
    assert cyd.texts("tbody tr:first-child > *")[:5] == ["1Ann", f"{rating}?", "19", "2", "0"]
    await cyd.press("Ann")
    await cyd.sees("Older fights")
    assert cyd.texts("dd") == [f"{rating}?", "19", "2", "0"]
    assert cyd.act("attributes", ".plot", "aria-label") == [
        f"Rating over time, from 1000 to {rating}"
    ]
    assert cyd.texts("tbody tr > *") == ["Bob", "19", "2", "0"]
    assert cyd.texts(".tag") == ["unlisted"] * 20
    await cyd.press("Older fights")
    await cyd.does_not_see("Older fights")
    assert cyd.texts(".tag") == ["unlisted"] * 21


async def test_tells_name_a_habit_only_once_there_is_one(lobby, device):
    await lobby.restart(rate_limit=0)
    player = await lobby.join("Ann")
    ann = await device().sign_in(player.token)
    await ann.press("You", "Your tells")
    await ann.sees("Too early to tell")
    ann.close()

    await player.send("challenge", bot="dice", rounds=60)
    for number in range(1, 61):
        fight = (await player.expect("round_started", round=number))["fight"]
        await player.send("throw", fight=fight, round=number, move="rock")
    await player.expect("fight_ended")

    tells = (await lobby.get("/api/tells", {"Throwdown-Token": player.token})).json
    ann.open("tells")
    await ann.sees(tells["habits"][0]["text"], "Rock100%", f"{tells['nemesis']} would beat you by")
    await ann.press(f"100 rounds vs {tells['nemesis']}")
    await ann.sees("Round 1 of 100")


async def test_no_bot_is_said_to_beat_a_player_whom_luck_explains(lobby, device):
    player, dice = await lobby.join("Ann"), Random(1)
    await player.send("challenge", bot="dice", rounds=21)
    for number in range(1, 22):
        fight = (await player.expect("round_started", round=number))["fight"]
        await player.send("throw", fight=fight, round=number, move=dice.choice([*Move]))
    await player.expect("fight_ended")
    ann = await device().sign_in(player.token)
    ann.go("tells")
    await ann.sees("From your last 21 rounds", "Who would beat you", "no bot’s lead is beyond luck")
    assert "Lead" not in ann.texts("th")


async def win(winner, loser):
    fight = await start_fight(winner, loser, first_to=1)
    await play_round(winner, loser, fight, 1, "paper", "rock")
    await winner.expect("fight_ended", fight=fight)


async def test_ranks_says_where_it_stops_and_shows_your_place_and_the_programs(lobby, device):
    await lobby.restart(rate_limit=0, max_per_address=100)
    last = await lobby.join("Last")
    for _ in range(52):
        await win(await lobby.join(), last)
    await win(await lobby.join("Marvin", bot=True), await lobby.join("Hal", bot=True))

    ann = await device().sign_in(last.token)
    await ann.press("Ranks")
    await ann.sees("The top 50 of 53", "Programs")
    assert ann.texts(".beside tbody th")[50:] == ["53Lastyou", "1Marvin", "2Hal"]
    lobby.sql("UPDATE players SET banned = 1 WHERE name = 'Marvin'")
    await ann.does_not_see("Marvin")


async def test_a_resignation_in_the_lead_is_told_as_one(lobby, visit):
    ann, bob = await visit("Ann"), await lobby.join("Bob")
    fight = await ann.start_fight_with(bob)
    await ann.press("Rock")
    await bob.send("throw", fight=fight, round=1, move="paper")
    await ann.sees("Round 2")
    await bob.send("resign", fight=fight)
    await ann.sees("Bob resigned while leading 1–0")
    ann.go(f"player/{bob.id}")
    await ann.sees("1–0 Lost", "Resigned")


@pytest.mark.parametrize("sign", ["🇳🇴", "👩🏽‍🚀", "É", "李"])
async def test_an_avatar_shows_a_whole_sign(lobby, visit, sign):
    ann = await visit()
    await lobby.join("Bob")
    ann.network.rewrite = lambda told: [json.loads(json.dumps(told).replace("Bob", f"{sign}x"))]
    await ann.sees("Online · 2")
    assert ann.texts(".listings .avatar") == [sign]
