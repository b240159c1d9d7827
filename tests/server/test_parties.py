"""A party's members, its host and its big screens."""

import asyncio
import re

import pytest

from support.parties import open_party, play_out
from support.postgres import one_server_only
from support.virtual import ELSEWHERE, settle

pytestmark = pytest.mark.protocol


async def state_of(tab):
    await asyncio.sleep(1)
    return [message for message in tab.seen if message["type"] == "party_state"][-1]


async def names_in(tab):
    return [member["name"] for member in (await state_of(tab))["members"]]


async def test_a_party_is_joined_by_its_code_however_typed_and_outlives_a_crash(lobby):
    ann, bob = await lobby.pair()
    party = await open_party(ann)
    assert re.fullmatch(rf"http://lobby.test/\?p=\S+#/party/{party}", ann.seen[1]["link"])
    assert (await lobby.get(f"/api/parties/{party}")).json["host"]["name"] == "Ann"
    await bob.send("join_party", party=f"{party[:5]}-{party[5:]}".lower())
    await bob.expect("party_joined", party=party)
    await lobby.restart()
    bob = await lobby.join(token=bob.token)
    await bob.expect("party_joined", party=party)
    state = await state_of(bob)
    assert [(each["name"], each["online"]) for each in state["members"]] == [
        ("Bob", True),
        ("Ann", False),
    ]


@pytest.mark.parametrize(
    ("type_", "fields"),
    [
        ("start_contest", {"kind": "league"}),
        ("lock_party", {"on": True}),
        ("remove_member", {"player": ""}),
        ("hand_over", {"player": ""}),
        ("take_over", {}),
        ("close_party", {}),
        ("call_off", {}),
    ],
)
async def test_only_the_host_runs_it(lobby, type_, fields):
    ann, bob = await lobby.pair()
    party = await open_party(ann, bob)
    for other in (bob, await lobby.join()):
        assert await other.refused(type_, party=party, **fields) == "not_seated"


async def test_a_locked_door_and_a_removal_hold_after_a_restart(lobby):
    ann, bob, cat, dan = [await lobby.join(name) for name in ("Ann", "Bob", "Cat", "Dan")]
    party = await open_party(ann, bob, cat)
    await ann.send("lock_party", party=party, on=True)
    await ann.send("remove_member", party=party, player=bob.id)
    await bob.expect("party_left", reason="removed")
    await lobby.restart()
    ann, bob, cat, dan = [await lobby.join(token=each.token) for each in (ann, bob, cat, dan)]
    assert await dan.refused("join_party", party=party) == "busy"
    await ann.send("lock_party", party=party, on=False)
    await dan.send("join_party", party=party)
    assert await bob.refused("join_party", party=party) == "not_seated"
    assert await names_in(cat) == ["Dan", "Cat", "Ann"]


async def test_the_longest_standing_member_online_can_take_over_after_two_minutes(lobby):
    ann, bob, cat, dan = [await lobby.join() for _ in range(4)]
    party = await open_party(ann, bob, cat, dan)
    await ann.drop()
    await bob.drop()
    await asyncio.sleep(118)
    assert await cat.refused("take_over", party=party) == "not_seated"
    await asyncio.sleep(2)
    assert (await state_of(dan))["heir"] == cat.id
    assert await dan.refused("take_over", party=party) == "not_seated"
    await cat.send("take_over", party=party)
    await cat.send("hand_over", party=party, player=dan.id)
    state = await state_of(dan)
    assert (state["host"]["id"], state["heir"]) == (dan.id, None)


async def test_a_host_who_leaves_hands_it_on_and_the_last_one_out_closes_it(lobby):
    ann, bob = await lobby.pair()
    party = await open_party(ann, bob)
    await ann.send("leave_party", party=party)
    assert (await state_of(bob))["host"]["id"] == bob.id
    await bob.send("leave_party", party=party)
    await bob.expect("party_left", reason="left")
    assert await ann.refused("join_party", party=party) == "not_found"
    assert lobby.sql("SELECT * FROM parties, members") == []


async def test_a_party_closes_after_a_week_unused(lobby):
    ann, bob = await lobby.pair()
    party = await open_party(ann)
    lobby.days_skipped = 6
    await bob.send("join_party", party=party)
    await settle()
    lobby.days_skipped = 12
    await asyncio.sleep(61)
    assert not ann.count("party_left")
    lobby.days_skipped = 14
    await ann.expect("party_left", reason="expired")


async def test_a_party_and_a_player_each_have_room_for_only_so_many(lobby, monkeypatch):
    monkeypatch.setattr("throwdown.server.parties.parties.MAX_MEMBERS", 2)
    ann, bob = await lobby.pair()
    party = await open_party(ann, bob)
    assert await (await lobby.join()).refused("join_party", party=party) == "busy"
    for _ in range(9):
        await open_party(ann)
    assert await ann.refused("open_party") == "rate_limited"


async def test_guessing_codes_is_stopped_but_not_for_a_member_at_that_address(lobby):
    ann, bob = await lobby.pair()
    party = await open_party(ann)
    for guess in range(100):
        assert await bob.refused("join_party", party=f"{guess:010}") == "not_found"
    assert await bob.refused("join_party", party=party) == "rate_limited"
    await ann.send("lock_party", party=party, on=True)
    assert (await state_of(ann))["locked"]


async def test_a_big_screen_needs_the_password_and_no_player_and_only_looks(lobby):
    await lobby.restart(password="sesame")
    ann, bob = [await lobby.join(password="sesame") for _ in range(2)]
    party, screen = await open_party(ann, bob), lobby.connect(ELSEWHERE)
    assert await screen.refused("watch_party", party=party) == "bad_password"
    await screen.send("watch_party", party=party, password="sesame")
    await screen.send("draw_qr", text=(await screen.expect("party_watched"))["link"])
    assert await screen.refused("close_party", party=party) == "hello_first"
    await asyncio.sleep(100)
    await ann.send("start_contest", party=party, kind="knockout", pause=0)
    (final,) = (await state_of(screen))["contest"]["bouts"]
    await screen.send("watch", fight=final["fight"])
    await bob.send("cheer", party=party, emote="wow")
    await play_out(ann, bob)
    await screen.expect("fight_ended")
    await screen.expect("cheered", emote="wow")
    assert len((await state_of(screen))["past"][0]["chosen"]) == 1
    await ann.send("close_party", party=party)
    await screen.expect("party_left", reason="closed")
    assert lobby.sql("SELECT count(*) FROM players") == [(2,)]


async def test_nothing_about_a_party_is_shown_before_it_is_stored(lobby):
    ann, bob, cat = [await lobby.join() for _ in range(3)]
    party = await open_party(ann, bob)
    await asyncio.sleep(1)
    heard = len(ann.seen)
    with lobby.locked():
        await cat.send("join_party", party=party)
        await ann.send("start_contest", party=party, kind="showdown")
        await asyncio.sleep(30)
        assert (ann.seen[heard:], cat.count("party_joined")) == ([], 0)
    await cat.expect("contest_started")


@one_server_only
async def test_a_large_party_hears_a_bounded_state_and_few_of_its_cheers(lobby):
    crowd = [await lobby.join() for _ in range(100)]
    party = await open_party(*crowd)
    for tab in crowd:
        await tab.send("cheer", party=party, emote="wave")
    state = await state_of(crowd[0])
    assert (state["size"], len(state["members"]), crowd[0].count("cheered")) == (100, 40, 4)
    assert len((await lobby.get(f"/api/parties/{party}/members")).json["members"]) == 100


async def test_a_countdown_is_told_once_and_not_tick_by_tick(lobby):
    ann, bob = await lobby.pair()
    party = await open_party(ann, bob)
    await ann.send("start_contest", party=party, kind="knockout", pause=30)
    assert (await state_of(bob))["contest"]["starts_in"] > 29
    states = bob.count("party_state")
    await asyncio.sleep(28)
    assert bob.count("party_state") == states
    late = await lobby.join(token=bob.token)
    assert (await late.expect("party_state"))["contest"]["starts_in"] == pytest.approx(1, abs=0.5)
