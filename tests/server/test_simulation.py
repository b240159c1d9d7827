"""A crowd acts at random while the server, or a cluster's parts, fail under it."""

import asyncio
import logging
from collections import Counter
from itertools import product
from random import Random

import pytest

from support.cluster import VirtualCluster, cluster_only, without
from support.commands import sized
from support.virtual import VirtualLobby, run_on_virtual_time
from throwdown.server.store.pace import Pace
from throwdown.server.store.sqlite import database

PLAYERS = 12
SECONDS = 120
CALM_SECONDS = 20
SETTINGS = {"bot_after": 2, "friend_wait": 4, "round_clock": 3, "rate_limit": 0}
STORED_ROUND = """
    SELECT 1 FROM rounds JOIN fights ON number = fight WHERE id = ?1 AND round = ?2
    UNION SELECT 1 FROM new_rounds WHERE fight_id = ?1 AND round = ?2"""
PARTY_ACTS = ["leave_party", "close_party", "call_off", "withdraw", "withdraw", "enter_contest"]
MOVES = ["rock", "paper", "scissors"]
TIMES = ("seconds_left", "starts_in")


@pytest.fixture(autouse=True)
def rounds_reach_the_journal_early(monkeypatch):
    monkeypatch.setattr(database, "ROUNDS_FILED_AT_ONCE", 2)


class Crowd:
    """Acts, and notes all that anyone is shown."""

    def __init__(self, lobby, dice):
        self.lobby, self.dice = lobby, dice
        self.running = True
        self.challenges, self.fights = ["none"], ["none"]
        self.parties, self.players = ["none"], ["none"]
        self.reveals, self.results = {}, {}
        self.shown = Counter()
        self.faults = []
        self.fair_refusals = {"refusal.bad_message.yourself"}

    def note(self, message):
        self.shown[message["type"]] += 1
        match message:
            case {"type": "challenge_opened" | "hand_left", "challenge": challenge}:
                self.challenges.append(challenge)
            case {"type": "fight_joined", "fight": fight} if fight not in self.fights:
                self.fights.append(fight)
                self.check(self.lobby.sql("SELECT 1 FROM fights WHERE id = ?", fight), message)
            case {"type": "revealed", "fight": fight, "round": number}:
                self.check(self.reveals.setdefault((fight, number), message) == message, message)
                self.check(self.lobby.sql(STORED_ROUND, fight, number), message)
            case {"type": "challenged", "by": {"id": player}}:
                self.players.append(player)
            case {"type": "party_joined", "party": party} if party not in self.parties:
                self.parties.append(party)
            case {"type": "contest_ended", "contest": contest}:
                live = "SELECT 1 FROM fights WHERE contest = ? AND reason IS NULL"
                self.check(not self.lobby.sql(live, contest), message)
            case {"type": "fight_ended", "fight": fight}:
                result = [message[field] for field in ("winner", "score", "reason")]
                self.check(self.results.setdefault(fight, result) == result, message)
            case {"type": "error", "code": "unavailable" | "bad_message" | "bad_token"}:
                self.check(message["key"] in self.fair_refusals, message)

    def check_order(self, played, message):
        """`played` has the rounds that one connection was shown of each fight that it follows."""
        match message:
            case {"type": "fight_joined", "fight": fight, "history": history}:
                self.check(len(history) >= played.get(fight, 0), message)
                played[fight] = len(history)
            case {"type": "revealed", "fight": fight, "round": number}:
                self.check(number - 1 == played.get(fight), message)
                played[fight] = number

    def check(self, holds, message):
        if not holds:
            self.faults.append(message)

    def check_one_fight_each(self):
        live = [fight for each in self.lobby.servers for fight in each.runner._live.values()]
        in_memory = [player for fight in live for player in fight.pairing.in_person]
        rows = self.lobby.sql(
            "SELECT CASE WHEN NOT hand THEN player0 END, player1 FROM fights WHERE reason IS NULL"
        )
        on_disk = [player for row in rows for player in row if player]
        for seated in (in_memory, on_disk):
            assert len(seated) == len(set(seated))

    async def act(self, token):
        dice, tab, view = self.dice, None, {}
        played, unfinished = {}, set()

        def follow(message):
            self.note(message)
            self.check_order(played, message)
            # A program may count on a time's having a decimal point.
            self.check(int not in {type(message.get(each)) for each in TIMES}, message)
            if message["type"] == "fight_joined" and message["seat"] is not None:
                view["fight"] = message["fight"]
                unfinished.add(message["fight"])
            if message["type"] == "fight_ended":
                unfinished.discard(message["fight"])
            if message["type"] == "round_started" and message["fight"] == view.get("fight"):
                view["round"] = message["round"]
            if message["type"] == "showdown_round":
                view.update(fight=message["contest"], round=message["round"])
            if message["type"] == "party_joined":
                view["party"] = message["party"]

        while self.running:
            # Whole tenths of a second, so that many things happen at the same instant.
            await asyncio.sleep(dice.choices([0, 0.1, 0.5, 8], [6, 20, 10, 1])[0])
            if not self.lobby.up:
                continue
            if tab is None or tab.wire.closed:
                tab = self.lobby.connect()
                tab.on_message = follow
                played.clear()
                unfinished.clear()
                await tab.send("hello", token=token)
            elif dice.random() < 0.02:
                await tab.drop()
            else:
                type_, fields = self.request(view)
                await tab.send(type_, **fields)
        await self.check_nothing_is_stuck(tab, unfinished)
        await tab.drop()

    async def check_nothing_is_stuck(self, tab, unfinished):
        await asyncio.sleep(CALM_SECONDS)
        live = {fight for (fight,) in self.lobby.sql("SELECT id FROM fights WHERE reason IS NULL")}
        owed = unfinished - live
        await tab.send("ping")
        await asyncio.sleep(5)
        if not tab.wire.closed:
            self.check(tab.count("pong") and not owed & unfinished, tab.seen[-5:])

    def request(self, view):
        dice = self.dice
        fight = {"fight": view.get("fight", "none")}
        challenge = {"challenge": dice.choice(self.challenges[-5:])}
        whom = [{}, {"invite": True}, {"to": f"P{dice.randrange(PLAYERS)}"}, {"bot": "markov"}]
        format_ = dice.choice([{"first_to": 2}, {"rounds": 3}])
        party = {"party": view.get("party", "none")}
        rules = {"kind": dice.choice(["knockout", "league", "showdown"]), "clock": 2, "pause": 0.5}
        rare = [("open_party", {}), *((type_, party) for type_ in PARTY_ACTS)]
        weights = {
            6: ("start_contest", party | rules | {"first_to": 1}),
            2.5: ("join_party", {"party": dice.choice(self.parties[-2:])}),
            0.8: dice.choice(rare),
            1.5: ("leave_hand", {"moves": dice.choices(MOVES, k=3)}),
            0.3: (dice.choice(["block", "unblock"]), {"player": dice.choice(self.players)}),
            0.1: dice.choice([("play_daily", {}), ("play_rung", {"bot": "statue"})]),
            40: ("throw", fight | {"round": view.get("round", 1), "move": dice.choice(MOVES)}),
            12: ("challenge", dice.choices(whom, [4, 4, 4, 1])[0] | format_),
            10: ("accept", challenge | {"leave_bot": dice.random() < 0.5}),
            3: ("presence", {"away": dice.random() < 0.3}),
            4: (dice.choice(["cancel", "decline", "skip_wait"]), challenge),
            2: (dice.choice(["watch", "unwatch"]), {"fight": dice.choice(self.fights[-5:])}),
            1: (dice.choice(["resign", "rematch"]), fight),
        }
        return weights[dice.choices([*weights], [*weights])[0]]


async def crash_now_and_then(lobby, crowd, dice):
    if dice.random() < 0.04:
        await lobby.crash()
        await asyncio.sleep(dice.uniform(0, 10))
        await lobby.start(**SETTINGS)
        crowd.shown["upset"] += 1


async def upset_a_cluster(lobby, crowd, dice):
    """Packets are always lost and late. A fault may come before the last has been got over."""
    crowd.fair_refusals |= {"refusal.unavailable"}
    lobby.broker.loss = 0.02
    lobby.broker.latency = lambda: dice.choices([0.0003, 0.02, 0.6], [50, 10, 1])[0]
    if dice.random() > 0.06 or not lobby.up:
        return
    node = dice.choice([each for each in lobby.nodes if each.up])
    crowd.shown["upset"] += 1
    if fault := dice.choice([None, None, None, "postgres", "nats", "both"]):
        with without(fault, *dice.choice([[node], lobby.nodes])):
            await asyncio.sleep(dice.choice([0.5, 3, 7, 12]))
    else:
        await dice.choice([node.crash, node.crash, node.stop])()
        await asyncio.sleep(dice.uniform(0, 8))
        await node.start(**SETTINGS)


async def simulate(place, seed, kind=VirtualLobby, upset=crash_now_and_then):
    dice = Random(seed)
    lobby = kind(place, seed)
    lobby.latency = lambda: dice.choice([0, 0, 0.001, 0.02])
    await lobby.start(**SETTINGS)
    crowd = Crowd(lobby, dice)
    first_tabs = [await lobby.join(f"P{number}") for number in range(PLAYERS)]
    tokens = [tab.token for tab in first_tabs]
    async with asyncio.TaskGroup() as group:
        for token in tokens:
            group.create_task(crowd.act(token))
        for _ in range(SECONDS * 2):
            await asyncio.sleep(0.5)
            crowd.check_one_fight_each()
            await upset(lobby, crowd, dice)
        crowd.running = False

    for tab in first_tabs:
        await tab.drop()
    for token in tokens:  # a try at the daily bot would wait all day
        tab = await lobby.join(token=token)
        if lobby.sql(
            "SELECT 1 FROM fights WHERE id = ? AND daily IS NOT NULL", tab.welcome["fight"]
        ):
            await tab.send("resign", fight=tab.welcome["fight"])
            await tab.expect("fight_ended")
        await tab.drop()
    await asyncio.sleep(2 * 20 * SETTINGS["round_clock"] + 70)
    assert lobby.sql("SELECT id FROM fights WHERE reason IS NULL") == []
    assert lobby.sql("SELECT code FROM hands JOIN fights ON challenge = code") == []
    assert lobby.sql("SELECT id FROM contests WHERE ended_at IS NULL") == []
    unmatched = """SELECT id FROM fights WHERE contest IS NOT NULL
                   AND NOT EXISTS (SELECT 1 FROM bouts WHERE done AND fight_id = id)"""
    assert lobby.sql(unmatched) == lobby.sql("SELECT * FROM bouts WHERE NOT done") == []
    left = lobby.server.lobby
    assert left.roll._in_contests == set()
    assert (len(left.fights), len(left.online), [*left.roll.fighters()]) == (0, 0, [])
    assert {challenge.kind for challenge in left.board._by_id.values()} <= {"invite"}
    lobby.days_skipped = 1  # or tries at the daily bot would be private
    stored = {fight: (await lobby.get(f"/api/fights/{fight}")).json for fight in crowd.fights[1:]}
    for (fight, number), shown in crowd.reveals.items():
        kept = stored[fight]["history"][number - 1]
        assert all(kept[field] == shown[field] for field in ("moves", "salts", "winner"))
    for fight, result in crowd.results.items():
        assert [stored[fight][field] for field in ("winner", "score", "reason")] == result
    rated = "SELECT count(*) FROM results WHERE rating IS NOT NULL"
    assert lobby.sql("SELECT sum(wins + losses + draws) FROM ratings") == lobby.sql(rated)

    await lobby.stop()
    await asyncio.sleep(0.6 * (kind is VirtualCluster))  # for the packets on their way
    assert asyncio.all_tasks() == {asyncio.current_task()}
    assert [timer for timer in asyncio.get_running_loop()._scheduled if not timer.cancelled()] == []
    return crowd


@pytest.mark.parametrize(
    ("place", "seed"), [*product(["sqlite"], range(4)), ("postgres", 4)], indirect=["place"]
)
def test_the_invariants_hold_whatever_a_crowd_does(place, seed, caplog):
    crowd = run_on_virtual_time(simulate(place, seed))
    assert crowd.faults == []
    warnings = {record.message for record in caplog.records if record.levelno >= logging.WARNING}
    assert warnings <= {"storing has stopped; fights wait"}  # as the power goes
    for happening in ("upset", "challenge_held", "challenged", "bot_reacted", "contest_ended"):
        assert crowd.shown[happening] >= 3


@pytest.mark.parametrize("place", ["sqlite"], indirect=True)
def test_and_at_the_pace_of_a_full_lobby(place, monkeypatch):
    monkeypatch.setattr(Pace, "spacing", 0.03)
    crowd = run_on_virtual_time(simulate(place, 5))
    assert crowd.faults == []
    assert crowd.shown["contest_ended"] >= 3


@cluster_only
@pytest.mark.parametrize("seed", range(sized(1, 12)))
def test_and_whatever_befalls_a_cluster(place, seed, caplog):
    crowd = run_on_virtual_time(simulate(place, seed, VirtualCluster, upset_a_cluster))
    assert crowd.faults == []
    assert [record for record in caplog.records if record.levelno >= logging.ERROR] == []
    for happening in ("upset", "challenged", "bot_reacted", "contest_ended"):
        assert crowd.shown[happening] >= 3


def test_a_seed_replays_exactly(tmp_path_factory):
    folders = map(tmp_path_factory.mktemp, "ab")
    first, second = (run_on_virtual_time(simulate(folder, 99)) for folder in folders)
    assert first.reveals == second.reveals
