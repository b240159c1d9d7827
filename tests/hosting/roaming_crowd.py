"""People, bots' opponents, spectators and a party, who each come back at any node.

Any fight's rounds, and the steps of the party's contests, are timed as they are first shown.
"""

import asyncio
import json
import time
from collections import Counter, defaultdict
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from itertools import cycle, pairwise
from random import Random

from hosting.crowd import MOVES, Crowd
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed, WebSocketException

from support.commands import until

CONTESTS = "the contests"
_ROUNDS = 20
_THINK = (0.1, 0.25)
_SILENCE_SECONDS = 2


@dataclass(order=True)
class Pause:
    seconds: float
    ended_at: float
    next_step: object = field(compare=False)


class RoamingCrowd(Crowd):
    """`clocks` has each time that a round was announced, and its seconds, by fight and round."""

    def __init__(self, nodes, clock, seed=0):
        super().__init__(None, 0, rounds=_ROUNDS)
        self.nodes, self.clock, self.chance = nodes, clock, Random(seed)
        self.hurry = False
        self.steps = defaultdict(dict)  # by fight: when each round, its start and its end came
        self.clocks = defaultdict(list)
        self.seats = defaultdict(dict)  # by fight and seat: the node at its start, None for a bot
        self.rejoined = set()
        self.contests = {}  # whether each has ended
        self.showdowns = defaultdict(dict)  # by contest and round: the counts
        self.party = None
        self.refusals, self.surprises = Counter(), []
        kinds = {Duellist: 8, BotFighter: 4, Spectator: 3, Host: 1, Entrant: 4}
        self.players = [kind(self) for kind, count in kinds.items() for _ in range(count)]

    @asynccontextmanager
    async def playing(self):
        async with asyncio.TaskGroup() as self.group:
            self.tasks = {self.group.create_task(player.roam()) for player in self.players}
            await until(lambda: len(self.live()) > 8 and self.steps[CONTESTS], "the crowd")
            yield self
            for task in self.tasks:
                task.cancel()

    def start(self, work):
        self.tasks.add(task := self.group.create_task(work))
        task.add_done_callback(self.tasks.discard)
        return task

    def live(self):
        return [each for each in [*self.steps] if each not in self.results]

    def untouched_by(self, node):
        """The live fights whose players have all been on other nodes from their start."""
        return [
            fight
            for fight in self.live()
            if len(seats := self.seats[fight]) == 2
            and node not in seats.values()
            and fight not in self.rejoined
        ]

    async def go_on(self, seconds=30):
        """Wait until every live fight, and the contests, have gone further than what was under
        way could take them. Returns the longest pause of each.
        """
        before = {each: len(self.steps[each]) for each in self.live()}

        def are_behind():
            return [
                each
                for each, steps in before.items()
                if each not in self.results and len(self.steps[each]) < steps + 2
            ]

        try:
            await until(lambda: not are_behind(), "all to go on", seconds)
        except AssertionError:
            raise AssertionError({each: self.steps[each] for each in are_behind()}) from None
        return {each: self._longest_pause(each, steps) for each, steps in before.items()}

    def _longest_pause(self, fight, since):
        times = pairwise([*self.steps[fight].items()][since - 1 :])
        return max(Pause(end - start, end, step) for (_, start), (step, end) in times)

    async def finish(self):
        """Play every fight and contest to its end."""
        self.hurry = True

        def is_done():
            return self.live() == [CONTESTS] and all([*self.contests.values()])

        await until(is_done, "the fights and the contest to end")

    def step(self, fight, step):
        self.steps[fight].setdefault(step, time.monotonic())

    def note(self, message):
        """What must be the same for everyone, on whichever node and whenever they hear it."""
        fight = message.get("fight")
        match message["type"]:
            case "fight_joined":
                self.step(fight, 0)
                if message["contest"]:
                    self.steps[CONTESTS].setdefault(fight, time.monotonic())
                for earlier in message["history"]:
                    self.note({"type": "revealed", "fight": fight, **earlier})
            case "round_started":
                self.clocks[fight, message["round"]].append(
                    (time.monotonic(), message["seconds_left"])
                )
            case "revealed":
                self._note(fight, message)
                self.step(fight, message["round"])
            case "fight_ended":
                assert message["reason"] == "finished", message
                result = (message["winner"], *message["score"])
                assert self.results.setdefault(fight, result) == result
                self.step(fight, "end")
            case "contest_started":
                self.contests.setdefault(message["contest"], False)
            case "showdown_revealed":
                assert not message["missed"], "somebody was timed out"
                self.step(CONTESTS, (message["contest"], message["round"]))
                showdown = self.showdowns[message["contest"]]
                assert showdown.setdefault(message["round"], message["counts"]) == message["counts"]
            case "party_state" if (contest := message["contest"]) and contest["finished"]:
                assert not contest["called_off"]
                self.contests[contest["contest"]] = True


class Roamer:
    """Throws when asked, and between fights may move to another node."""

    def __init__(self, crowd):
        self.crowd, self.chance = crowd, crowd.chance
        self.token = self.node = self.socket = self.fight = self._thinking = None

    async def roam(self):
        while True:
            self.node = self.chance.choice(self.crowd.nodes)
            try:
                self.socket = socket = await connect(
                    self.node.socket_url, proxy=None, ping_interval=None, open_timeout=1
                )
            except (OSError, WebSocketException):
                await asyncio.sleep(0.05)
                continue
            reading = self.crowd.start(self._read(socket))
            await self.send("hello", token=self.token)
            with suppress(ConnectionClosed, TimeoutError):
                while not (await asyncio.wait([reading], timeout=0.5))[0]:
                    async with asyncio.timeout(_SILENCE_SECONDS):
                        await (await socket.ping())
            self.socket = None

    async def send(self, type_, **fields):
        with suppress(ConnectionClosed):
            if self.socket:
                await self.socket.send(json.dumps({"type": type_, **fields}))

    async def seek(self):
        """What it does when it has no fight."""

    async def move_on(self):
        if self.chance.random() < 0.5:
            self.socket.transport.abort()
        else:
            await self.seek()

    async def hear(self, message):
        match message:
            case {"type": "welcome", "fight": fight}:
                self.token = message["token"]
                self.crowd.rejoined.add(fight)
                if self.fight not in (None, fight):
                    await self.send("watch", fight=self.fight)  # it ended while we were away
                self.fight = fight
                if fight is None:
                    await self.seek()
            case {"type": "fight_joined", "fight": fight, "seat": int(seat)}:
                assert self.fight in (None, fight), "somebody is in two fights"
                self.fight, self._has_thrown = fight, message["move"] is not None
                seats = self.crowd.seats[fight]
                seats.setdefault(seat, self.node)
                if message["fighters"][1]["id"] is None:
                    seats[1] = None
            case {"type": "round_started", "fight": self.fight} if not self._has_thrown:
                self._throw_soon(self.fight, message["round"])
            case {"type": "revealed", "fight": self.fight}:
                self._has_thrown = False
            case {"type": "showdown_round"}:
                self._throw_soon(message["contest"], message["round"])
            case {"type": "fight_ended", "fight": self.fight}:
                self.fight = None
                await self.after_fight()
            case {"type": "error"}:
                await self._take_refusal(message)
            case {"type": "challenge_closed"}:
                await self.seek()

    async def after_fight(self):
        await self.move_on()

    async def _take_refusal(self, error):
        self.crowd.refusals[error["request"], error["key"]] += 1
        match error["request"], error["code"]:
            case "throw", "wrong_round" | "already_thrown" | "not_found":
                pass  # it crossed the fight's move to another node, or a round's restart
            case "challenge", "busy":  # an earlier one of ours was taken meanwhile
                self.crowd.start(until(lambda: self.fight, "the fight that made us busy", 20))
            case (_, "unavailable") | ("start_contest", "not_found"):  # the rest are between nodes
                await self._come_again()
            case _:
                self.crowd.surprises.append(error)
                await self._come_again()

    async def _come_again(self):
        await asyncio.sleep(0.25)
        if self.socket:
            self.socket.transport.abort()

    def _throw_soon(self, fight, number):
        async def throw(socket):
            await asyncio.sleep(0 if self.crowd.hurry else self.chance.uniform(*_THINK))
            if socket is self.socket:
                await self.send("throw", fight=fight, round=number, move=self.chance.choice(MOVES))

        if self._thinking:
            self._thinking.cancel()
        self._thinking = self.crowd.start(throw(self.socket))

    async def _read(self, socket):
        """A socket that was given up for its silence is still held to what it says later."""
        next_round = {}
        try:
            with suppress(ConnectionClosed):
                async for frame in socket:
                    for message in json.loads(frame):
                        _check_order(message, next_round)
                        self.crowd.note(message)
                        if socket is self.socket:
                            await self.hear(message)
        finally:
            socket.transport.abort()


def _check_order(message, next_round):
    match message:
        case {"type": "fight_joined", "fight": fight}:
            assert len(message["history"]) + 1 >= next_round.get(fight, 0), "a round was taken back"
            next_round[fight] = len(message["history"]) + 1
        case {"type": "revealed", "fight": fight}:
            assert message["round"] == next_round[fight], "a round was skipped or doubled"
            next_round[fight] += 1


class Duellist(Roamer):
    async def seek(self):
        if not self.crowd.hurry:
            await self.send("challenge", rounds=_ROUNDS)


class BotFighter(Roamer):
    async def seek(self):
        if not self.crowd.hurry:
            bot = self.chance.choice(("watcher", "markov", "statue"))
            await self.send("challenge", bot=bot, rounds=_ROUNDS)


class Spectator(Roamer):
    async def seek(self):
        while not (fights := [each for each in self.crowd.live() if each != CONTESTS]):  # noqa: ASYNC110
            await asyncio.sleep(0.05)
        await self.send("watch", fight=self.chance.choice(fights))

    async def hear(self, message):
        if message["type"] == "fight_ended" and not self.crowd.hurry:
            await self.move_on()
        else:
            await super().hear(message)


class Entrant(Roamer):
    is_member = False

    async def seek(self):
        if not self.is_member:
            await until(lambda: self.crowd.party, "the party")
            await self.send("join_party", party=self.crowd.party)

    async def after_fight(self):
        pass

    async def hear(self, message):
        self.is_member |= message["type"] == "party_joined"
        await super().hear(message)


class Host(Entrant):
    """Starts a contest of the next kind whenever there is none."""

    def __init__(self, crowd):
        super().__init__(crowd)
        self._kinds = cycle(("league", "showdown", "knockout"))
        self._asked_after = ()

    async def seek(self):
        self._asked_after = ()
        if not self.is_member:
            await self.send("open_party")

    async def hear(self, message):
        await super().hear(message)
        if message["type"] == "party_state" and message["size"] == 5 and not self.crowd.hurry:
            last = message["contest"] or {"contest": None, "finished": True}
            # The state that greets a return may be older than a contest's announcement.
            is_idle = last["finished"] and all(self.crowd.contests.values())
            if is_idle and self._asked_after != last["contest"]:
                self._asked_after = last["contest"]
                terms = {"first_to": 1, "clock": self.crowd.clock, "pause": 0.1}
                await self.send(
                    "start_contest", party=self.crowd.party, kind=next(self._kinds), **terms
                )
        elif message["type"] == "party_joined":
            self.crowd.party = message["party"]
