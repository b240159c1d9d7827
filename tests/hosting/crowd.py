"""Players who keep fighting, and note all that they are shown, to hold the server to it later."""

import asyncio
import json
import time
from collections import defaultdict
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from websockets.exceptions import ConnectionClosed

from support.commands import closing_players, query, until
from throwdown.server.addresses import PostgresUrl
from throwdown.server.store.copying import copy_lobby

MOVES = ("rock", "paper", "scissors")


class Crowd:
    """One in five fights a bot, and the others each other. Every fight has `rounds` rounds."""

    def __init__(self, server, size, *, rounds, think=0.0):
        self.shown = defaultdict(dict)  # by fight and round: the moves and the salts
        self.results = {}
        self.waits = []  # seconds from each throw to its reveal
        self.players = []
        self.rounds = rounds
        self._server = server
        self._tokens = [None] * size
        self._think = think
        self._chance = Random(0)
        self._wants_more = True

    @asynccontextmanager
    async def playing(self):
        """Connects everyone, as who they were. `players` has their welcomes."""
        async with closing_players() as join, asyncio.TaskGroup() as group:
            url = self._server.socket_url
            self.players = await asyncio.gather(
                *(join(url, token=t, ping_interval=None) for t in self._tokens)
            )
            self._tokens = [player.token for player in self.players]
            tasks = [group.create_task(self._play(*each)) for each in enumerate(self.players)]
            yield self
            for task in tasks:
                task.cancel()

    async def play_on(self):
        """Wait until the crowd has been shown as much as a round each."""
        enough = len(self.waits) + len(self.players)
        await until(lambda: len(self.waits) >= enough, "more rounds")

    async def finish(self):
        """Play every fight to its end, and check that the books are exactly right."""
        await until(lambda: self.results, "a result")
        self._wants_more = False
        live = "SELECT 1 FROM fights WHERE reason IS NULL AND daily IS NULL AND NOT rung"
        await until(lambda: not query(self._server.db, live), "the fights to end")
        self.check_stored(self._server.db)
        ended = "SELECT DISTINCT reason FROM fights WHERE reason IS NOT NULL AND NOT rung"
        assert query(self._server.db, ended) == [("finished",)]

    def check_stored(self, db):
        if isinstance(db, PostgresUrl):
            with TemporaryDirectory() as folder:
                copy_lobby(db, copy := Path(folder, "copy.db"))
                self.check_stored(copy)
            return
        assert query(db, "PRAGMA integrity_check") == [("ok",)]
        rounds = """SELECT id, round, move0, move1, lower(hex(salt0)), lower(hex(salt1))
                    FROM rounds JOIN fights ON number = fight
                    UNION ALL SELECT fight_id, round, move0, move1, lower(hex(salt0)),
                    lower(hex(salt1)) FROM new_rounds"""
        rows = query(db, rounds)
        stored = {(fight, number): row for fight, number, *row in rows}
        assert len(stored) == len(rows)
        for fight, shown in self.shown.items():
            assert {number: stored.get((fight, number)) for number in shown} == shown
        ended = query(db, "SELECT id, winner, score0, score1 FROM fights WHERE reason NOT NULL")
        assert self.results.items() <= {(fight, tuple(row)) for fight, *row in ended}

        # Each of these is added to when a fight ends, so a doubled or half-stored result shows.
        totals = """SELECT
            (SELECT total(1 + (bot IS NULL)) FROM fights WHERE reason NOT NULL),
            (SELECT count(*) FROM results),
            (SELECT total(fights) FROM players),
            (SELECT total(wins + losses + draws) FROM head_to_head) + deserted,
            (SELECT total(wins + losses + draws) FROM ratings)
                + (SELECT total(wins + losses + draws) FROM bot_records)
                + (SELECT 2 * count(*) FROM fights WHERE contest NOT NULL) + deserted
            FROM (SELECT count(*) AS deserted FROM fights WHERE rung AND reason NOT NULL)"""
        (counts,) = query(db, totals)
        assert len(set(counts)) == 1, counts

    async def _play(self, index, player):
        opponent = {"bot": "watcher"} if index % 5 == 4 else {}
        next_round = thrown_at = None

        async def challenge():
            if self._wants_more:
                await player.send("challenge", rounds=self.rounds, **opponent)

        with suppress(ConnectionClosed):
            if player.welcome["fight"] is None:
                await challenge()
            async for message in _messages(player):
                assert message["type"] != "error", message
                fight = message.get("fight")
                match message["type"]:
                    case "fight_joined":
                        next_round = len(message["history"]) + 1
                        assert next_round > max(self.shown[fight], default=0)
                        for earlier in message["history"]:
                            self._note(fight, earlier)
                    case "round_started":
                        await asyncio.sleep(self._think)
                        thrown_at = time.monotonic()
                        move = self._chance.choice(MOVES)
                        await player.send("throw", fight=fight, round=next_round, move=move)
                    case "revealed":
                        assert message["round"] == next_round
                        self._note(fight, message)
                        self.waits.append(time.monotonic() - thrown_at)
                        next_round += 1
                    case "fight_ended":
                        assert next_round == self.rounds + 1
                        result = (message["winner"], *message["score"])
                        assert self.results.setdefault(fight, result) == result
                        await challenge()

    def _note(self, fight, revealed):
        assert all(revealed["moves"]), "somebody was timed out"
        row = [*(move[0] for move in revealed["moves"]), *revealed["salts"]]
        assert self.shown[fight].setdefault(revealed["round"], row) == row


async def _messages(player):
    for message in player.unread:
        yield message
    async for frame in player.socket:
        for message in json.loads(frame):
            yield message
