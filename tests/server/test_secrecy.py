"""Two worlds from one seed, which differ only in a hidden move, must look the same to others."""

import json
import logging
import re
import tempfile
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from support.players import play_round, start_fight
from support.virtual import VirtualLobby, run_on_virtual_time, settle
from throwdown.server.ops.logs import JsonFormatter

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


class Lines(logging.Handler):
    def __init__(self):
        super().__init__()
        self.lines = []

    def emit(self, record):
        self.lines.append(json.loads(JsonFormatter().format(record)) | {"time": None})


def world(*arguments):
    logger, log = logging.getLogger("throwdown"), Lines()
    logger.addHandler(log)
    logger.setLevel(logging.DEBUG)
    try:
        with tempfile.TemporaryDirectory() as folder:
            seen = run_on_virtual_time(all_that_others_can_see(Path(folder), *arguments))
    finally:
        logger.removeHandler(log)
        logger.setLevel(logging.NOTSET)
    assert log.lines
    return seen, log.lines


@settings(max_examples=12)
@given(
    st.integers(), st.lists(st.tuples(moves, moves), max_size=4), st.integers(0, 1), st.booleans()
)
def test_before_the_reveal_nothing_but_the_seal_depends_on_the_move(seed, earlier, seat, resigns):
    rock, paper, scissors = (world(seed, earlier, seat, move, resigns) for move in MOVES)
    assert rock == paper == scissors
