"""Two worlds from one seed, which differ only in a hidden move, must look the same to others."""

import asyncio
import json
import logging
import re
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.parties import open_party
from support.players import leave_hand, play_round, start_fight
from support.virtual import VirtualLobby, run_on_virtual_time, settle
from throwdown.server.ops.export import json_lines
from throwdown.server.ops.logs import JsonFormatter
from throwdown.server.store.admin import AdminStore

pytestmark = pytest.mark.protocol

MOVES = ["rock", "paper", "scissors"]
moves = st.sampled_from(MOVES)


async def all_that_others_can_see(folder, seed, earlier, seat, hidden, resigns):
    lobby = await VirtualLobby(folder, seed).start()
    players = await lobby.pair()
    fight = await start_fight(*players, first_to=50)
    early = await lobby.join()
    await early.send("watch", fight=fight)
    await early.send("watch_lobby")
    for number, pair in enumerate(earlier, 1):
        await play_round(*players, fight, number, *pair)
    thrower, opponent = players[seat], players[1 - seat]
    await thrower.send("throw", fight=fight, round=len(earlier) + 1, move=hidden)
    seal = (await opponent.expect("sealed", round=len(earlier) + 1))["seal"]
    if resigns:
        await opponent.send("resign", fight=fight)

    late, returning = await lobby.join(), await lobby.join(token=opponent.token)
    await late.send("watch", fight=fight)
    await settle()
    paths = [f"fights/{fight}", f"players/{thrower.id}", f"players/{thrower.id}/fights", "tells"]
    pages = [await lobby.get(f"/api/{p}", {"Throwdown-Token": opponent.token}) for p in paths]
    assert {page.status for page in pages} == {200}
    metrics = re.findall(
        r"throwdown_\w+(?:_total|_live)\b.*", (await lobby.get("/metrics")).body.decode()
    )
    rows = [
        lobby.sql(f"SELECT * FROM {table}")
        for table in ("fights", "rounds", "new_rounds", "results")
    ]
    await lobby.stop()
    tabs = [tab.seen for tab in (opponent, early, late, returning)]
    seen = json.dumps([tabs, [page.json for page in pages], metrics, rows], default=bytes.hex)
    assert seal in seen
    return seen.replace(seal, "SEAL")


async def in_a_showdown(folder, seed, goal, hidden, called_off):
    lobby = await VirtualLobby(folder, seed).start()
    host, thrower, other = [await lobby.join() for _ in range(3)]
    party, screen = await open_party(host, thrower, other), lobby.connect()
    await screen.send("watch_party", party=party)
    await host.send("start_contest", party=party, kind="showdown", goal=goal)
    contest = (await thrower.expect("showdown_round"))["contest"]
    await thrower.send("throw", fight=contest, round=1, move=hidden)
    await other.send("throw", fight=contest, round=1, move="rock")
    await asyncio.sleep(1)
    assert screen.seen[-1]["contest"]["thrown"] == 2
    if called_off:
        await host.send("call_off", party=party)
    returning = await lobby.join(token=other.token)
    await asyncio.sleep(1)
    paths = [f"contests/{contest}", f"contests/{contest}/results.csv", f"parties/{party}/members"]
    pages = [(await lobby.get(f"/api/{path}")).body for path in paths]
    rows = [lobby.sql(f"SELECT * FROM {table}") for table in ("entrants", "showdown_rounds")]
    await lobby.stop()
    return [tab.seen for tab in (host, other, screen, returning)], pages, rows


async def in_a_hand(folder, seed, shown, hidden, resigns):
    """Its owner's connection counts as one of the others."""
    lobby = await VirtualLobby(folder, seed).start()
    owner, friend = await lobby.pair()
    code, as_owner = await leave_hand(owner, *shown, *hidden), {"Throwdown-Token": owner.token}
    pages = [await lobby.get(f"/api/{path}", as_owner) for path in ("hands", f"invites/{code}")]
    await friend.send("accept", challenge=code)
    fight = (await friend.expect("fight_joined"))["fight"]
    for number in range(1, len(shown) + 1):
        await friend.expect("round_started", round=number)
        await friend.send("throw", fight=fight, round=number, move="rock")
    seal = (await friend.expect("sealed", round=len(shown) + 1, seat=0))["seal"]
    if resigns:
        await friend.send("resign", fight=fight)
    await owner.send("watch", fight=fight)
    await settle()
    paths = ("hands", "tells", f"fights/{fight}", f"players/{owner.id}/fights")
    pages += [await lobby.get(f"/api/{path}", as_owner) for path in paths]
    assert {page.status for page in pages} == {200}
    tables = {name for (name,) in lobby.sql("SELECT name FROM sqlite_master WHERE type = 'table'")}
    rows = [
        lobby.sql(f"SELECT * FROM {each}") for each in sorted(tables) if resigns or each != "hands"
    ]
    export = [*json_lines(AdminStore(lobby.db).results())]
    await lobby.stop()
    seen = [owner.seen, friend.seen, [page.json for page in pages], rows, export]
    return json.dumps(seen, default=bytes.hex).replace(seal, "SEAL")


class Lines(logging.Handler):
    def __init__(self):
        super().__init__()
        self.lines = []

    def emit(self, record):
        self.lines.append(json.loads(JsonFormatter().format(record)) | {"time": None})


def world(scenario, *arguments):
    logger, log = logging.getLogger("throwdown"), Lines()
    logger.addHandler(log)
    logger.setLevel(logging.DEBUG)
    try:
        with tempfile.TemporaryDirectory() as folder:
            seen = run_on_virtual_time(scenario(Path(folder), *arguments))
    finally:
        logger.removeHandler(log)
        logger.setLevel(logging.NOTSET)
    return seen, log.lines


@settings(max_examples=12)
@given(
    st.integers(), st.lists(st.tuples(moves, moves), max_size=4), st.integers(0, 1), st.booleans()
)
def test_before_the_reveal_nothing_but_the_seal_depends_on_the_move(seed, earlier, seat, resigns):
    rock, paper, scissors = (
        world(all_that_others_can_see, seed, earlier, seat, move, resigns) for move in MOVES
    )
    assert rock == paper == scissors
    assert rock[1], "the log was not captured"


@settings(max_examples=4)
@given(st.integers(), st.sampled_from(["winner", "loser"]), st.booleans())
def test_nor_does_anything_depend_on_a_showdowns_move(seed, goal, called_off):
    rock, paper, scissors = (world(in_a_showdown, seed, goal, move, called_off) for move in MOVES)
    assert rock == paper == scissors


@settings(max_examples=6)
@given(st.integers(), st.lists(moves, max_size=4), st.booleans())
def test_nor_on_the_rest_of_a_hand_outside_its_own_table(seed, shown, resigns):
    rest = ([move] * (5 - len(shown)) for move in MOVES)
    rock, paper, scissors = (world(in_a_hand, seed, shown, each, resigns) for each in rest)
    assert rock == paper == scissors
