"""Contests in a party, through the protocol."""

import asyncio
import csv
import json
from typing import Annotated

import pytest
from pydantic import Field, TypeAdapter

from support.parties import open_party, opponent_of, play_out, start_contest
from support.players import challenge_bot, invite, play_round, start_fight
from support.postgres import one_server_only
from support.virtual import settle
from throwdown.game.protocol.messages import Message

pytestmark = pytest.mark.protocol

KINDS = ["knockout", "league", "showdown"]


async def results(lobby, contest):
    return (await lobby.get(f"/api/contests/{contest}")).json


async def places(lobby, contest):
    rows = (await results(lobby, contest))["standings"]
    return {row["player"]["id"]: row["place"] for row in rows}


@pytest.mark.parametrize(
    ("kind", "size", "fights"),
    [("knockout", 6, 5), ("league", 5, 10), ("league", 11, 30), ("showdown", 12, 0)],
)
async def test_a_contest_is_played_out_unrated_and_everyone_is_told_their_place(
    lobby, kind, size, fights
):
    party, contest, players = await start_contest(lobby, size, kind)
    assert {*(await places(lobby, contest)).values()} == {None}
    endings = await play_out(*players)
    told = {player.id: ended["place"] for player, ended in zip(players, endings, strict=True)}
    assert told == await places(lobby, contest)
    assert len((await results(lobby, contest))["fights"]) == fights
    assert lobby.sql("SELECT count(*), count(rating) FROM results") == [(2 * fights, 0)]
    assert not any(player.count("error") for player in players)

    await lobby.restart()
    back = await lobby.join(token=players[0].token)
    status = await back.expect("contest_status", status="over")
    assert status["placing"]["place"] == told[back.id]
    (past,) = (await back.expect("party_state", party=party))["past"]
    assert {told[each["id"]] for each in past["chosen"]} == {1}
    await challenge_bot(back, "dice")


async def test_starting_enters_those_who_can_be_free_and_tells_the_rest(lobby):
    host, idle, with_bot, rival, other, gone = players = [await lobby.join() for _ in range(6)]
    party = await open_party(*players)
    await challenge_bot(with_bot, "dice")
    await start_fight(rival, other)
    await idle.send("challenge")
    await gone.drop()
    await host.send("start_contest", party=party, kind="knockout", sit_out=True)
    await with_bot.expect("fight_ended", stopped=True)
    await idle.expect("challenge_closed")
    status = await idle.expect("contest_status", status="next")
    assert (status["opponent"]["id"], status["starts_in"]) == (with_bot.id, 5)
    for watcher in (host, rival, other):
        await watcher.expect("contest_status", status="watching")
    assert await host.refused("start_contest", party=party, kind="league") == "busy"
    await play_out(idle, with_bot)
    await host.expect("contest_ended", place=None)


async def test_a_start_needs_two(lobby):
    party = await open_party(ann := await lobby.join())
    assert await ann.refused("start_contest", party=party, kind="showdown") == "not_found"


async def test_an_entrant_is_busy_until_they_are_out(lobby):
    _, _, players = await start_contest(lobby, 4, "knockout", first_to=1)
    ann, stranger = players[0], await lobby.join()
    bob = await opponent_of(ann, players)
    code = await invite(stranger)
    assert await ann.refused("challenge", bot="dice") == "busy"
    assert await ann.refused("accept", challenge=code, leave_bot=True) == "busy"
    await stranger.send("accept", challenge=await invite(ann))
    await stranger.expect("challenge_held")
    fight = (await ann.expect("round_started", seconds_left=15))["fight"]
    await play_round(ann, bob, fight, 1, "rock", "paper")
    await stranger.expect("fight_joined")
    assert await bob.refused("challenge") == "busy"


async def test_if_neither_turns_up_both_are_out_and_the_next_opponent_goes_through(lobby):
    _, contest, players = await start_contest(lobby, 4, "knockout")
    absent = [players[0], await opponent_of(players[0], players)]
    for player in absent:
        await player.drop()
    endings = await play_out(*(each for each in players if each not in absent))
    assert sorted(ended["place"] for ended in endings) == [1, 2]
    assert len((await results(lobby, contest))["fights"]) == 2


@one_server_only
async def test_nobody_waits_twice_on_someone_who_never_threw(lobby):
    _, contest, players = await start_contest(lobby, 4, "league", pause=0)
    began = lobby.now()
    await play_out(*players[1:])
    assert lobby.now() - began == pytest.approx(30, abs=1)
    last = (await results(lobby, contest))["standings"][-1]
    assert (last["player"]["id"], last["points"], last["withdrawn"]) == (players[0].id, 0, True)


@pytest.mark.parametrize("when", ["next", "fighting"])
@pytest.mark.parametrize("way", ["withdraw", "leave_party", "ban"])
async def test_a_withdrawal_gives_the_opponent_the_bout(lobby, way, when):
    party, _, (ann, bob) = await start_contest(lobby, 2, "knockout")
    await bob.expect("contest_status", status=when)
    if way == "ban":
        await bob.drop()
        lobby.sql("UPDATE players SET banned = TRUE WHERE id = ?", bob.id)
    else:
        await bob.send(way, party=party)
    began = lobby.now()
    await ann.expect("contest_ended", place=1)
    assert lobby.now() - began < 2


async def test_deleting_your_account_between_stages_is_a_withdrawal(lobby):
    _, contest, (ann, bob) = await start_contest(lobby, 2, "league")
    await bob.send("delete_account")
    await ann.expect("contest_ended", place=1)
    await asyncio.sleep(1)
    for shown in (await results(lobby, contest), ann.seen[-1]["contest"]):
        assert [row["player"]["name"] for row in shown["standings"]] == ["P0", "Deleted player"]


@pytest.mark.parametrize("kind", KINDS)
async def test_each_message_is_spelled_as_its_type_says_floats_too(lobby, kind):
    _, _, players = await start_contest(lobby, 3, kind)
    await play_out(*players)
    typed = TypeAdapter(Annotated[Message, Field(discriminator="type")])
    for message in players[0].seen:
        again = typed.dump_json(typed.validate_python(message))
        assert json.dumps(json.loads(again)) == json.dumps(message)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("way", ["call_off", "all withdraw"])
async def test_it_ends_in_mid_stage_with_no_fight_left_live(lobby, kind, way):
    party, contest, players = await start_contest(lobby, 4, kind)
    await players[0].expect("contest_status", status="fighting")
    for player in players[: 1 if way == "call_off" else 4]:
        await player.send(way.removeprefix("all "), party=party)
    ended = await players[0].expect("contest_ended")
    assert (ended["place"] is None) == (way == "call_off")
    assert (await results(lobby, contest))["finished"]
    assert lobby.sql("SELECT id FROM fights WHERE reason IS NULL") == []
    if way == "call_off":
        assert {*lobby.sql("SELECT outcome FROM results")} <= {("stopped",)}
    players[1].unread.clear()
    await challenge_bot(players[1], "dice")


async def test_a_latecomer_enters_a_swiss_league_until_half_its_stages_have_begun(lobby):
    party, contest, players = await start_contest(lobby, 10, "league", first_to=1)
    playing = asyncio.create_task(play_out(*players))
    early, late = await lobby.pair()

    async def until_stage(stage):
        while not any(each.get("stage") == stage for each in players[0].seen):
            await settle()

    await until_stage(3)
    await early.send("join_party", party=party)
    await early.expect("contest_status", status="waiting")
    also_playing = asyncio.create_task(play_out(early, seed=1))
    await until_stage(4)
    await late.send("join_party", party=party)
    assert await late.refused("enter_contest", party=party) == "busy"
    await asyncio.gather(playing, also_playing)
    fights = (await results(lobby, contest))["fights"]
    assert {each["stage"] for each in fights if early.id in each["players"]} == {5, 6}
    assert lobby.sql("SELECT stage FROM bouts WHERE player1 IS NULL AND player0 = ?", early.id) == [
        (4,)
    ]


@pytest.mark.parametrize(
    ("goal", "moves", "expected"),
    [
        ("winner", ["rock", "rock", "paper"], [2, 2, 1]),
        ("loser", ["rock", "rock", "scissors"], [1, 1, 3]),
        ("loser", ["rock", "paper", None], [1, 1, 3]),
    ],
)
async def test_three_friends_settle_it_in_one_round(lobby, goal, moves, expected):
    _, contest, players = await start_contest(lobby, 3, "showdown", goal=goal, pause=0)
    for player, move in zip(players, moves, strict=True):
        await player.expect("showdown_round", contest=contest, round=1, seconds_left=15)
        if move:
            await player.send("throw", fight=contest, round=1, move=move)
    counts = (await players[0].expect("showdown_revealed"))["counts"]
    assert counts == {move: moves.count(move) for move in ("rock", "paper", "scissors")}
    assert [(await each.expect("contest_ended"))["place"] for each in players] == expected


async def test_a_showdown_throw_is_final_and_a_return_finds_it(lobby):
    _, contest, (ann, _, _) = await start_contest(lobby, 3, "showdown")
    throw = {"fight": contest, "round": 1}
    assert await ann.refused("throw", **throw, move="rock") == "wrong_round"
    await ann.expect("showdown_round")
    await ann.send("throw", **throw, move="rock")
    assert await ann.refused("throw", **throw, move="paper") == "already_thrown"
    await asyncio.sleep(5)
    ann = await lobby.join(token=ann.token)
    await ann.expect("contest_status", move="rock")
    assert (await ann.expect("showdown_round"))["seconds_left"] == pytest.approx(10, abs=0.1)


async def test_results_are_a_spreadsheet_in_which_names_stay_text(lobby):
    _, contest, (ann, bob) = await start_contest(lobby, 2, "league")
    await ann.send("rename", name="=1+1")
    await play_out(ann, bob)
    sheet = (await lobby.get(f"/api/contests/{contest}/results.csv")).body.decode("utf-8-sig")
    rows = [*csv.DictReader(sheet.splitlines())]
    assert {row["name"] for row in rows} == {"'=1+1", "P1"}
    assert [(row["place"], row["points"]) for row in rows] == [("1", "1"), ("2", "0")]


@pytest.mark.parametrize("kind", ["knockout", "league"])
async def test_the_winner_of_the_last_fight_is_never_told_that_they_are_out(lobby, kind):
    _, _, (ann, bob) = await start_contest(lobby, 2, kind, first_to=1)
    fight = (await ann.expect("round_started"))["fight"]
    await ann.send("throw", fight=fight, round=1, move="paper")
    await bob.send("throw", fight=fight, round=1, move="rock")
    statuses = []
    while (message := await ann.next())["type"] != "contest_ended":
        statuses.append(message.get("status"))
    assert "over" in statuses
    assert "out" not in statuses


@pytest.mark.parametrize("kind", KINDS)
async def test_whoever_is_told_that_they_are_next_is_told_when(lobby, kind):
    _, _, players = await start_contest(lobby, 5, kind)
    await play_out(*players)
    told = [each for player in players for each in player.seen if each.get("status") == "next"]
    assert {each["starts_in"] for each in told} == {5}


@pytest.mark.parametrize("kind", ["knockout", "league"])
async def test_a_bye_is_worth_nothing_to_someone_who_withdraws_before_its_stage(lobby, kind):
    party, contest, players = await start_contest(lobby, 7, kind)
    await settle()
    (rested,) = (tab for tab in players if any(each.get("status") == "bye" for each in tab.seen))
    await rested.send("withdraw", party=party)
    await play_out(*players)
    rows = (await results(lobby, contest))["standings"]
    (row,) = (each for each in rows if each["player"]["id"] == rested.id)
    assert (row["place"], row["points"]) == ((4, None) if kind == "knockout" else (7, 0))


async def test_a_showdown_takes_a_throw_while_a_bot_fight_is_still_being_stopped(lobby):
    ann, bob = await lobby.pair()
    party = await open_party(ann, bob)
    await challenge_bot(bob, "dice")
    await settle()
    bob.unread.clear()
    lobby.latency = lambda: 0.05
    await ann.send("start_contest", party=party, kind="showdown", pause=0)
    await play_out(ann, bob)
    assert not bob.count("error")


async def test_joining_as_a_league_ends_early_is_not_refused(lobby):
    party, _, players = await start_contest(lobby, 9, "league")
    late = await lobby.join()
    await settle()
    with lobby.locked():
        for player in players:
            await player.send("withdraw", party=party)
        await settle()
        await late.send("join_party", party=party)
        await settle()
    await late.expect("party_joined")
    assert not late.count("error")


async def test_a_ban_while_the_server_is_down_is_a_withdrawal(lobby):
    _, _, (ann, bob) = await start_contest(lobby, 2, "knockout", pause=600)
    await lobby.crash()
    lobby.sql("UPDATE players SET banned = TRUE WHERE id = ?", ann.id)
    await lobby.start()
    await asyncio.sleep(2)
    bob = await lobby.join(token=bob.token)
    assert (await bob.expect("contest_status", status="over"))["placing"]["place"] == 1
    assert (await bob.expect("party_state"))["host"]["id"] == bob.id


@one_server_only
async def test_a_bot_fight_that_a_crash_left_live_is_stopped_for_the_contest(lobby):
    ann, bob = await lobby.pair()
    party = await open_party(ann, bob)
    await challenge_bot(bob, "dice")
    await settle()
    bob.unread.clear()
    lobby.latency = lambda: 0.05
    await ann.send("start_contest", party=party, kind="knockout")
    await ann.expect("contest_started")
    await lobby.crash()
    assert lobby.sql("SELECT reason FROM fights") == [(None,)]
    await lobby.start()
    await asyncio.sleep(2)
    assert lobby.sql("SELECT outcome FROM results") == [("stopped",)]


async def test_a_member_of_two_parties_is_in_one_contest_at_a_time(lobby):
    first, _, (ann, bob) = await start_contest(lobby, 2, "showdown", pause=600)
    cat, dan = await lobby.join(), await lobby.join()
    second = await open_party(cat, dan, bob)
    await cat.send("start_contest", party=second, kind="knockout")
    await bob.expect("contest_status", party=second, status="watching")
    await play_out(cat, dan)
    assert await bob.refused("challenge", bot="dice") == "busy"
    await ann.send("close_party", party=first)
    await bob.expect("party_left", party=first)
    await cat.send("start_contest", party=second, kind="league")
    league = (await bob.expect("contest_started", kind="league"))["contest"]
    assert (await bob.expect("contest_status", contest=league, stage=1))["status"] in (
        "next",
        "bye",
    )


async def test_who_pays_is_settled_at_once_by_a_withdrawal_in_the_countdown(lobby):
    party, _, (_, _, cat) = await start_contest(lobby, 3, "showdown", goal="loser", pause=600)
    began = lobby.now()
    await cat.send("withdraw", party=party)
    await cat.expect("contest_ended", place=3)
    assert lobby.now() - began < 2


async def test_a_contest_that_a_crash_found_in_a_closed_party_ends_and_frees_its_entrants(lobby):
    party, contest, (ann, _) = await start_contest(lobby, 2, "knockout", pause=0)
    await ann.expect("round_started")
    await settle()
    lobby.latency = lambda: 0.05
    await ann.send("close_party", party=party)
    await ann.expect("party_left")
    await lobby.crash()
    assert lobby.sql("SELECT ended_at FROM contests") == [(None,)]
    await lobby.start()
    await asyncio.sleep(2)
    ended = await results(lobby, contest)
    assert (ended["finished"], ended["called_off"]) == (True, True)
    assert lobby.sql("SELECT outcome FROM results") == [("stopped",)] * 2
    await challenge_bot(await lobby.join(token=ann.token), "dice")
