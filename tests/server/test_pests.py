import pytest

from support.parties import open_party
from support.players import invite, leave_hand, play_hand, play_round, start_fight
from support.virtual import settle
from throwdown.server.players import blocks
from throwdown.server.store.admin import AdminStore

pytestmark = pytest.mark.protocol


async def block(player, pest):
    await player.send("block", player=pest.id)
    return (await player.expect("preferences"))["blocked"]


async def challenge(player, target, **fields):
    await player.send("challenge", player=target.id, **fields)
    return (await player.expect("challenge_opened"))["challenge"]


async def wait_asked_of(pest, target):
    await pest.send("challenge", player=target.id)
    return (await pest.expect("error", key="refusal.rate_limited.cool_down"))["args"]["seconds"]


async def test_each_decline_makes_the_wait_longer_until_they_fight(lobby):
    ann, pest = await lobby.pair()
    for wait in (10, 30, 90, 270, 810, 2430, 3600, 3600):
        await ann.send("decline", challenge=await challenge(pest, ann))
        await pest.expect("challenge_closed", reason="declined")
        assert await wait_asked_of(pest, ann) == wait
        lobby.stall(wait + 0.001)
    assert ann.count("challenged") == 8
    await ann.send("accept", challenge=await challenge(pest, ann))
    await ann.send("resign", fight=(await ann.expect("fight_joined"))["fight"])
    await pest.expect("fight_ended")
    await ann.send("decline", challenge=await challenge(pest, ann))
    await settle()
    assert await wait_asked_of(pest, ann) == 10
    await challenge(pest, await lobby.join())


async def test_ringing_again_and_again_counts_as_a_decline(lobby):
    ann, pest = await lobby.pair()
    for _ in range(20):
        await pest.send("challenge", player=ann.id)
    await settle()
    assert (ann.count("challenged"), pest.count("error")) == (6, 14)


async def test_to_a_blocked_player_a_challenge_just_goes_unanswered(lobby):
    ann, pest = await lobby.pair()
    assert await block(ann, pest) == [{"id": pest.id, "name": "Bob", "bot": False}]
    await lobby.restart()
    ann, pest = await lobby.join(token=ann.token), await lobby.join(token=pest.token)
    await pest.send("cancel", challenge=await challenge(pest, ann))
    code = await challenge(pest, ann)
    tab = await lobby.join(token=ann.token)
    await pest.expect("fight_joined", challenge=code)  # the watcher
    assert [len(ann.seen), len(tab.seen), pest.count("error")] == [1, 1, 0]
    assert await ann.refused("challenge", player=pest.id) == "busy"
    await ann.send("unblock", player=pest.id)
    await tab.expect("preferences", blocked=[])
    await challenge(ann, pest)


async def test_a_block_clears_what_was_waiting(lobby):
    ann, pest = await lobby.pair()
    code = await challenge(pest, ann)
    await block(ann, pest)
    await ann.expect("challenge_closed", challenge=code)
    assert pest.count("challenge_closed") == 0
    cat = await lobby.join()
    await ann.send("presence", away=True)
    await cat.send("accept", challenge=await invite(ann))
    await ann.expect("challenge_held")
    await block(ann, cat)
    await ann.expect("challenge_released")


@pytest.mark.parametrize("pest_first", [True, False])
async def test_open_challenges_pass_each_other_by(lobby, pest_first):
    ann, pest = await lobby.pair()
    await block(ann, pest)
    first, second = (pest, ann) if pest_first else (ann, pest)
    await first.send("challenge")
    code = (await first.expect("challenge_opened"))["challenge"]
    assert await second.refused("accept", challenge=code) == ("busy" if pest_first else "not_found")
    await second.send("challenge")
    await second.expect("challenge_opened")
    for waiting in (first, second):
        await (newcomer := await lobby.join()).send("challenge")
        assert (await newcomer.expect("fight_joined"))["fighters"][0]["id"] == waiting.id


async def test_no_link_lets_a_blocked_player_in(lobby):
    ann, pest = await lobby.pair()
    fight = (await play_hand(pest, await leave_hand(ann, "rock"), "rock"))["fight"]
    await block(ann, pest)
    for code in (await invite(ann), await leave_hand(ann, "rock")):
        assert await pest.refused("accept", challenge=code) == "not_found"
    await pest.send("join_party", party=await open_party(ann))
    await pest.expect("error", key="refusal.busy.party_locked")
    await pest.send("leave_hand", moves=["rock"], back=fight)
    await pest.expect("hand_left")
    assert (await lobby.get("/api/hands", {"Throwdown-Token": ann.token})).json["waiting"] == []


@pytest.mark.parametrize("request_", ["block", "prefer"])
async def test_emotes_and_cheers_reach_all_but_who_blocked_or_muted(lobby, request_):
    ann, pest = await lobby.pair()
    viewer, fight = await lobby.join(), await start_fight(ann, pest, first_to=1)
    party = await open_party(viewer, ann, pest)
    await viewer.send("watch", fight=fight)
    await ann.send(request_, player=pest.id, mute_emotes=True)
    await ann.expect("preferences")
    await pest.send("emote", fight=fight, emote="laugh")
    await pest.send("cheer", party=party, emote="laugh")
    await ann.send("emote", fight=fight, emote="gg")
    await play_round(ann, pest, fight, 1, "rock", "paper")
    await pest.expect("fight_ended")
    await pest.send("emote", fight=fight, emote="laugh")
    await settle()
    heard = [(each.count("emoted"), each.count("cheered")) for each in (ann, pest, viewer)]
    assert heard == [(1, 0), (3, 1), (2, 1)]


async def test_one_who_refuses_strangers_hears_from_those_they_have_fought(lobby):
    ann, bob = await lobby.pair()
    await ann.send("prefer", refuse_strangers=True)
    await ann.expect("preferences", refuse_strangers=True, mute_emotes=False)
    await lobby.restart()
    ann, bob = await lobby.join(token=ann.token), await lobby.join(token=bob.token)
    await bob.send("challenge", to="Ann")
    await bob.expect("error", key="refusal.busy.no_strangers")
    await challenge(ann, bob, rounds=1)
    await bob.send("challenge", to="Ann", rounds=1)
    await play_round(ann, bob, (await bob.expect("fight_joined"))["fight"], 1, "rock", "rock")
    await bob.expect("fight_ended")
    await ann.expect("challenged", challenge=await challenge(bob, ann))


async def test_blocks_are_of_others_who_exist_and_limited(lobby, monkeypatch):
    monkeypatch.setattr(blocks, "MAX_BLOCKS", 1)
    ann, bob = await lobby.pair()
    for request in ("block", "report_name"):
        assert await ann.refused(request, player=ann.id) == "bad_message"
        assert await ann.refused(request, player="nobody") == "not_found"
    assert await block(ann, bob) == await block(ann, bob)
    cat = await lobby.join()
    assert await ann.refused("block", player=cat.id) == "rate_limited"
    await bob.send("delete_account")
    await bob.expect("signed_out")
    await ann.send("prefer")
    await ann.expect("preferences", blocked=[])
    assert len(await block(ann, cat)) == 1


async def test_a_report_keeps_the_name_as_it_was_and_counts_each_reporter_once(lobby):
    ann, pest = await lobby.pair()
    for reporter in (ann, ann, await lobby.join()):
        await reporter.send("report_name", player=pest.id)
        await reporter.expect("name_reported", player=pest.id)
    await pest.send("rename", name="Angel")
    await pest.expect("account")
    (report,) = AdminStore(lobby.db).reported_names()
    assert (report.id, report.name, report.renamed, report.reporters) == (pest.id, "Bob", True, 2)
    assert pest.count("name_reported") == 0


async def test_calling_the_watcher_counts_as_withdrawing(lobby):
    ann, pest = await lobby.pair()
    for _ in range(5):
        await pest.send("skip_wait", challenge=await challenge(pest, ann))
        await pest.send("resign", fight=(await pest.expect("fight_joined"))["fight"])
        await pest.expect("fight_ended")
    assert await wait_asked_of(pest, ann) == 10


async def test_a_block_withdraws_the_hand_sent_back_and_hides_the_one_received(lobby):
    ann, pest = await lobby.pair()
    fight = (await play_hand(pest, await leave_hand(ann, "rock"), "rock"))["fight"]
    for each in (ann, pest):
        await each.send("leave_hand", moves=["rock"], back=fight)
        await each.expect("hand_left")
    await block(ann, pest)
    await settle()
    theirs = (await lobby.get("/api/hands", {"Throwdown-Token": pest.token})).json
    assert (len(theirs["left"]), theirs["waiting"]) == (1, [])
    ann.unread.clear()
    await ann.send("unblock", player=pest.id)
    await ann.expect("hands_changed")


async def test_a_rematch_of_a_fight_with_no_result_is_a_strangers_challenge(lobby):
    ann, pest = await lobby.pair()
    await ann.send("prefer", refuse_strangers=True)
    fight = await start_fight(ann, pest)
    await pest.expect("fight_ended", reason="abandoned")
    await pest.send("rematch", fight=fight)
    await settle()
    assert (ann.count("challenged"), pest.count("error")) == (0, 1)
