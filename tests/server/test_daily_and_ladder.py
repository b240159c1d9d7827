import asyncio
from datetime import date

import pytest

from support.parties import open_party
from support.players import invite
from support.postgres import one_server_only
from throwdown.bots.daily import ROUNDS, DailyBot, rule_for
from throwdown.bots.ladder import LADDER
from throwdown.game import Exchange

pytestmark = pytest.mark.protocol

TODAY = "2027-01-15"  # when a virtual lobby starts, at 8 in the morning


async def get(lobby, route, player):
    return (await lobby.get(f"/api/{route}", {"Throwdown-Token": player.token})).json


async def start_daily(player):
    await player.send("play_daily")
    return (await player.expect("fight_joined", seat=0))["fight"]


async def winning_moves(lobby, day=TODAY):
    bot, history = DailyBot(rule_for(date.fromisoformat(day), lobby.server.store.secret)), []
    for _ in range(ROUNDS):
        move = await bot.choose_move(history)
        history.append(Exchange(move, move.counter))
    return [each.theirs for each in history]


async def throw_all(player, fight, moves, first=1):
    for number, move in enumerate(moves, first):
        await player.expect("round_started", fight=fight, round=number)
        await player.send("throw", fight=fight, round=number, move=move)
        await player.expect("revealed", fight=fight, round=number)


async def give_up_after(player, moves):
    await throw_all(player, fight := await start_daily(player), moves)
    await player.send("resign", fight=fight)
    await player.expect("fight_ended", fight=fight)
    return fight


@one_server_only
async def test_one_try_outlasts_a_crash_and_then_tells_its_rule(lobby):
    ann, moves = await lobby.join(), await winning_moves(lobby)
    await throw_all(ann, fight := await start_daily(ann), moves[:10])
    assert (await get(lobby, "daily", ann))["latest"]["result"] is None
    await lobby.restart()
    await asyncio.sleep(21 * 60)
    ann = await lobby.join(token=ann.token)
    await ann.expect("fight_joined", fight=fight, daily=TODAY, score=[10, 0])
    assert await start_daily(ann) == fight
    await throw_all(ann, fight, moves[10:], first=11)
    await ann.expect("fight_ended", score=[ROUNDS, 0])
    reactions = [each for each in ann.seen if each["type"] == "bot_reacted" and each["round"] > 10]
    assert {(each["key"], *each["args"]) for each in reactions} == {("reason.daily",)}

    assert await ann.refused("play_daily") == await ann.refused("rematch", fight=fight) == "busy"
    daily = await get(lobby, "daily", ann)
    result, rule = daily["latest"]["result"], rule_for(date(2027, 1, 15), lobby.server.store.secret)
    assert (daily["day"], daily["streak"], result["marks"]) == (TODAY, 1, "w" * ROUNDS)
    assert [each["text"] for each in result["rule"]] == rule.in_words()
    assert (await lobby.get("/api/daily")).json["latest"] is None


async def test_equal_scores_share_a_place(lobby):
    players, moves = [await lobby.join() for _ in range(4)], await winning_moves(lobby)
    for player, wins in zip(players, (1, 2, 2, 0), strict=True):
        await give_up_after(player, moves[:wins])
    results = [(await get(lobby, "daily", each))["latest"]["result"] for each in players]
    assert [(each["place"], each["players"]) for each in results] == [
        (3, 4),
        (1, 4),
        (1, 4),
        (4, 4),
    ]


async def test_nobody_else_sees_a_try_until_its_day_is_over(lobby):
    ann, bob = await lobby.pair()
    fight = await start_daily(ann)
    for _ in ("live", "finished"):
        assert await bob.refused("watch", fight=fight) == "not_found"
        assert (await get(lobby, f"fights/{fight}", bob))["key"] == "refusal.not_found.daily"
        assert (await lobby.get(f"/api/fights/{fight}")).status == 404
        assert (await get(lobby, f"fights/{fight}", ann))["daily"] == TODAY
        await ann.send("resign", fight=fight)
    assert bob.count("fight_ended") == 0
    lobby.days_skipped = 1
    assert (await get(lobby, f"fights/{fight}", bob))["daily"] == TODAY


async def test_a_try_belongs_to_the_day_it_began_and_a_day_off_ends_a_streak(lobby):
    ann, moves = await lobby.join(), await winning_moves(lobby)
    fight = await start_daily(ann)
    lobby.days_skipped = 1
    await throw_all(ann, fight, moves)
    await ann.expect("fight_ended", score=[ROUNDS, 0])
    daily = await get(lobby, "daily", ann)
    assert (daily["day"], daily["latest"]["day"], daily["players"]) == ("2027-01-16", TODAY, 0)
    await give_up_after(ann, ["rock"])
    for lobby.days_skipped, streak in ((1, 2), (2, 2), (3, 0)):
        assert (await get(lobby, "daily", ann))["streak"] == streak
    await give_up_after(ann, ["rock"])
    assert (await get(lobby, "daily", ann))["streak"] == 1


async def test_two_tabs_start_one_try_and_neither_a_friend_nor_a_contest_stops_it(lobby):
    ann, bob = await lobby.pair()
    party = await open_party(bob, ann)
    fights = await asyncio.gather(start_daily(ann), start_daily(await lobby.join(token=ann.token)))
    assert len({*fights}) == 1
    assert await ann.refused("accept", challenge=await invite(bob), leave_bot=True) == "busy"
    assert await bob.refused("start_contest", party=party, kind="knockout") == "not_found"
    assert ann.count("fight_ended") == 0


async def play_rung(player, bot, moves, request=None):
    await player.send(**request or {"type_": "play_rung", "bot": bot})
    fight = (await player.expect("fight_joined", rung=True))["fight"]
    await throw_all(player, fight, moves)
    await player.send("resign", fight=fight)
    await player.expect("fight_ended", fight=fight)
    return fight


async def test_a_rung_keeps_the_best_lead_and_hints_after_two_failures(lobby):
    ann, rung = await lobby.join(), LADDER["statue"]

    async def standing():
        ladder = await get(lobby, "ladder", ann)
        row = ladder["rungs"][0]
        return row["best"], row["passed"], row["hint"] and row["hint"]["text"], ladder["next"]

    assert await standing() == (None, False, None, "statue")
    fight = await play_rung(ann, "statue", ["rock"] * rung.rounds)
    assert await standing() == (-rung.rounds, False, None, "statue")
    # Stopping while ahead is a failure.
    await play_rung(ann, "", ["scissors"] * (rung.rounds - 1), {"type_": "rematch", "fight": fight})
    assert await standing() == (-rung.rounds, False, rung.hint, "statue")
    for wins in (rung.pass_mark - 1, rung.pass_mark, 0):
        assert (await standing())[1] == (wins == 0)
        await play_rung(ann, "statue", ["scissors"] * wins + ["paper"] * (rung.rounds - wins))
    assert await standing() == (rung.pass_mark, True, rung.hint, [*LADDER][1])
    assert lobby.sql("SELECT * FROM fights WHERE remembered") == []


async def test_only_the_ladders_bots_are_rungs(lobby):
    ann = await lobby.join()
    assert await ann.refused("play_rung", bot="dice") == "not_found"
    assert await ann.refused("challenge", bot="daily") == "not_found"
