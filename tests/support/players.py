"""Players who speak the protocol as raw JSON, so that tests see just what is on the wire."""

import asyncio
import json

from websockets.asyncio.client import connect


class Conversation:
    """`seen` is all that arrived. `expect` takes the first unread message that matches."""

    patience = 30

    def __init__(self):
        self.seen = []
        self.unread = []
        self.id = self.name = self.token = None

    async def send(self, type_, **fields):
        await self.send_frame(json.dumps({"type": type_, **fields}))

    async def hello(self, name=None, **fields):
        await self.send("hello", name=name, **fields)
        self.welcome = await self.expect("welcome")
        self.id, self.name = self.welcome["player"]["id"], self.welcome["player"]["name"]
        self.token = self.welcome["token"]
        return self

    async def expect(self, type_, **fields):
        wanted = {"type": type_, **fields}
        try:
            async with asyncio.timeout(self.patience):
                while True:
                    for index, message in enumerate(self.unread):
                        if all(message.get(key, ...) == value for key, value in wanted.items()):
                            return self.unread.pop(index)
                    await self._read()
        except TimeoutError:
            raise AssertionError(f"no {wanted}; the last seen were {self.seen[-4:]}") from None

    async def next(self):
        async with asyncio.timeout(self.patience):
            while not self.unread:
                await self._read()
        return self.unread.pop(0)

    async def refused(self, type_, **fields):
        """Send a request, and return the code of its error."""
        await self.send(type_, **fields)
        return (await self.expect("error"))["code"]

    def count(self, type_):
        return sum(message["type"] == type_ for message in self.seen)

    def take_in(self, messages):
        self.seen += messages
        self.unread += messages


class Player(Conversation):
    """On a real WebSocket."""

    def __init__(self, socket):
        super().__init__()
        self.socket = socket

    @classmethod
    async def connect(cls, url, **options):
        return cls(await connect(url, **{"proxy": None, "max_queue": None, **options}))

    @classmethod
    async def join(cls, url, name=None, **fields):
        return await (await cls.connect(url)).hello(name, **fields)

    async def send_frame(self, frame):
        await self.socket.send(frame)

    async def close(self):
        await self.socket.close()

    async def _read(self):
        self.take_in(json.loads(await self.socket.recv()))


async def invite(player, **format_):
    await player.send("challenge", invite=True, **format_)
    return (await player.expect("challenge_opened", kind="invite"))["challenge"]


async def start_fight(ann, bob, **format_):
    """Seat both by an invite, and return the fight's id once its first round has started."""
    code = await invite(ann, **format_)
    await bob.send("accept", challenge=code)
    fight = (await ann.expect("fight_joined", challenge=code))["fight"]
    await bob.expect("fight_joined", fight=fight)
    await ann.expect("round_started", fight=fight, round=1)
    return fight


async def challenge_bot(player, bot, **format_):
    """Returns once the bot is seated, leaving its first `round_started` unread."""
    await player.send("challenge", bot=bot, **format_)
    fight = (await player.expect("fight_joined"))["fight"]
    player.unread.insert(0, await player.expect("round_started", fight=fight))
    return fight


async def throw_rocks(player, fight, rounds):
    """The first so many rounds of a fight against a bot."""
    for number in range(1, rounds + 1):
        await player.expect("round_started", fight=fight, round=number)
        await player.send("throw", fight=fight, round=number, move="rock")
        await player.expect("revealed", fight=fight, round=number)
        player.unread[:] = [each for each in player.unread if each.get("round") != number]


async def play_round(ann, bob, fight, number, left, right):
    """Returns the reveal, once both have had the same one."""
    await ann.send("throw", fight=fight, round=number, move=left)
    await bob.send("throw", fight=fight, round=number, move=right)
    revealed = await ann.expect("revealed", fight=fight, round=number)
    assert await bob.expect("revealed", fight=fight, round=number) == revealed
    return revealed


async def leave_hand(player, *moves):
    await player.send("leave_hand", moves=moves)
    return (await player.expect("hand_left"))["challenge"]


async def play_hand(player, code, *moves):
    """Returns its result."""
    await player.send("accept", challenge=code)
    fight = (await player.expect("fight_joined", challenge=code))["fight"]
    for number, move in enumerate(moves, 1):
        await player.expect("round_started", fight=fight, round=number)
        await player.send("throw", fight=fight, round=number, move=move)
    return await player.expect("fight_ended", fight=fight)
