import asyncio
import gc
import weakref

import pytest

from support.players import challenge_bot, invite, play_round, start_fight
from support.virtual import settle

pytestmark = pytest.mark.protocol


async def test_a_token_returns_as_its_player_and_is_stored_only_as_a_hash(lobby):
    ann = await lobby.join("Ann")
    await lobby.restart()
    again = await lobby.join("Someone else", token=ann.token)
    assert (again.id, again.name) == (ann.id, "Ann")
    if lobby.on_postgres:
        ((stored,),) = lobby.sql("SELECT record_send(players) FROM players")
    else:
        stored = b"".join(path.read_bytes() for path in lobby.db.parent.iterdir())
    assert b"Ann" in stored
    assert ann.token.encode() not in stored
    assert bytes.fromhex(ann.token) not in stored


async def test_a_refused_hello_may_be_tried_again(lobby):
    await lobby.join("Ann")
    tab = lobby.connect()
    assert await tab.refused("challenge") == "hello_first"
    assert await tab.refused("hello", name=" ANN") == "name_taken"
    assert await tab.refused("hello", name="\u200b") == "bad_name"
    assert await tab.refused("hello", token="guess") == "bad_token"
    assert (await tab.hello()).name
    assert await tab.refused("hello") == "bad_message"


async def test_of_those_who_ask_for_one_name_at_once_one_gets_it(lobby):
    tabs = [lobby.connect() for _ in range(6)]
    for tab, name in zip(tabs, ["Ann", "ann", "Bob", "ANN", "Eve", "A nn"], strict=True):
        await tab.send("hello", name=name)
    await settle()
    assert [tab.seen[0].get("code") for tab in tabs].count("name_taken") == 3
    assert lobby.sql("SELECT name_key FROM players ORDER BY 1") == [("ann",), ("bob",), ("eve",)]


async def test_a_sign_up_that_drops_before_its_welcome_leaves_the_name_free(lobby):
    tab = lobby.connect()
    await tab.send("hello", name="Ann")
    await asyncio.sleep(0.001)
    await tab.drop()
    assert tab.seen == []
    await lobby.join("Ann")


async def test_requests_sent_behind_a_hello_wait_for_it(lobby):
    tab = lobby.connect()
    await tab.send("hello")
    await tab.send("challenge", invite=True)
    await tab.send("ping")
    await tab.expect("pong")
    assert [message["type"] for message in tab.seen] == ["welcome", "challenge_opened", "pong"]


async def test_more_requests_than_the_queue_holds_are_all_answered_in_order(lobby):
    ann = await lobby.join()
    for number in range(40):
        await ann.send("rename", name=f"Ann {number}")
    await asyncio.sleep(10)
    assert [each["player"]["name"] for each in ann.seen[1:]] == [f"Ann {n}" for n in range(40)]


async def test_a_rename_reaches_every_tab_and_frees_the_old_name(lobby):
    ann, bob = await lobby.pair()
    other_tab = await lobby.join(token=ann.token)
    assert await ann.refused("rename", name="bob") == "name_taken"
    await ann.send("rename", name="ANN")
    await ann.send("rename", name="Annie")
    await other_tab.expect("account", player={"id": ann.id, "name": "Annie", "bot": False})
    assert await bob.refused("challenge", to="Ann") == "not_found"
    await bob.send("challenge", to="annie")
    await ann.expect("challenged")
    await lobby.join("Ann")


async def test_deleting_an_account_keeps_the_opponents_result(lobby):
    ann, bob = await lobby.pair()
    fight = await start_fight(ann, bob, first_to=1)
    assert await ann.refused("delete_account") == "busy"
    await play_round(ann, bob, fight, 1, "rock", "paper")
    await ann.expect("fight_ended")
    code = await invite(ann)
    await ann.send("delete_account")
    await ann.expect("signed_out", reason="deleted")

    assert await lobby.connect().refused("hello", token=ann.token) == "bad_token"
    assert await bob.refused("accept", challenge=code) == "not_found"
    assert (await lobby.get(f"/api/players/{ann.id}")).status == 404
    nobody = {"name": "Deleted player", "bot": False, "id": None}
    assert (await lobby.get(f"/api/fights/{fight}")).json["fighters"][0] == nobody
    opponents = (await lobby.get(f"/api/players/{bob.id}")).json["opponents"]
    assert opponents == [{"opponent": nobody, "wins": 1, "losses": 0, "draws": 0}]
    assert [each["name"] for each in (await lobby.get("/api/leaderboard")).json["players"]] == [
        "Bob"
    ]
    await lobby.join("Ann")


async def test_a_ban_by_another_process_ends_the_players_fight(lobby):
    ann, bob = await lobby.pair()
    await start_fight(ann, bob)
    lobby.sql("UPDATE players SET banned = TRUE WHERE id = ?", ann.id)
    await ann.expect("signed_out", reason="banned")
    await bob.expect("fight_ended", winner=1, reason="resigned")
    assert await lobby.connect().refused("hello", token=ann.token) == "banned"


async def test_a_ban_is_not_lost_to_a_player_who_keeps_changing_their_account(lobby):
    ann = await lobby.join()
    lobby.latency = lambda: 0.03
    lobby.server.store._db.bulk.read = slowed(lobby.server.store._db.bulk.read)
    lobby.sql("UPDATE players SET banned = TRUE")
    for _ in range(40):
        await ann.send("remember", on=True)
        await settle()
    assert ann.count("signed_out") == 1


def slowed(read):
    async def slow(*arguments):
        await asyncio.sleep(0.5)
        return await read(*arguments)

    return slow


async def test_a_crowd_of_newcomers_shares_its_commits_though_their_names_clash(lobby):
    await lobby.restart(rate_limit=0)
    commits = []
    lobby.server.store._db.writer._on_commit = commits.append
    crowd = await asyncio.gather(*(lobby.join() for _ in range(150)))
    assert len({tab.name for tab in crowd}) == 150
    assert len(commits) < 20


async def test_guests_who_never_threw_go_after_a_month_away(lobby):
    ann, bob = await lobby.pair()
    await ann.send("throw", fight=await start_fight(ann, bob), round=1, move="rock")
    await ann.expect("fight_ended")
    tabs = [ann, bob, await lobby.join("Gone"), visitor := await lobby.join("Visitor")]
    await lobby.join("Still here")
    lobby.days_skipped = 20
    tabs.append(await lobby.join(token=visitor.token))
    for tab in tabs:
        await tab.drop()
    lobby.days_skipped = 31
    await asyncio.sleep(61)
    names = {name for (name,) in lobby.sql("SELECT name FROM players")}
    assert names == {"Ann", "Visitor", "Still here"}


async def test_players_who_left_are_freed_without_the_collector(lobby):
    gc.disable()
    try:
        ann, bob = await lobby.pair()
        await bob.send("resign", fight=await start_fight(ann, bob))
        await ann.expect("fight_ended")
        await ann.send("challenge", to="Bob")
        await bob.expect("challenged")
        await ann.drop()
        await bob.drop()
        assert (len(lobby.server.lobby.online), lobby.server.lobby.board._by_id) == (0, {})
        socket = weakref.ref(ann.wire.protocol)
        ann.wire.protocol = None
        await asyncio.sleep(30)
        assert socket() is None
    finally:
        gc.enable()


async def test_a_private_lobby_needs_its_password_everywhere_but_the_page(lobby):
    await lobby.restart(password="öpen sesame")
    ann = await lobby.join(password="öpen sesame")
    for fields in ({}, {"password": "guess"}, {"token": ann.token}):
        assert await lobby.connect().refused("hello", **fields) == "bad_password"
    for path in ("/metrics", "/api/bots", "/api/leaderboard"):
        assert (await lobby.get(path)).status == 401
        assert (await lobby.get(path, {"Authorization": "Bearer guess"})).status == 401
        assert (await lobby.get(path, {"Authorization": "Bearer %C3%B6pen%20sesame"})).status == 200
    for path in ("/", "/healthz"):
        assert (await lobby.get(path)).status == 200


async def test_a_rematch_that_races_a_deletion_leaves_no_fight(lobby):
    ann = await lobby.join()
    await ann.send("resign", fight=(fight := await challenge_bot(ann, "dice")))
    await ann.expect("fight_ended")
    other_tab = await lobby.join(token=ann.token)
    await ann.send("rematch", fight=fight)
    await other_tab.send("delete_account")
    await other_tab.expect("signed_out")
    await settle()
    assert lobby.sql("SELECT id FROM fights WHERE reason IS NULL") == []
