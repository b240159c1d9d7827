"""Plays at argv[1] until it is killed, with whichever release's Python client it can import.

It prints a line for each reveal, restarted round and seal alarm.
"""

import asyncio
import random
import sys

from throwdown.client import Client, RoundRestarted, SealMismatch, messages

ROUNDS = 19  # which nobody else asks for
TOLD = (messages.Revealed, RoundRestarted, SealMismatch)
OVER = (messages.FightEnded, messages.ChallengeClosed)


async def keep_throwing(client):
    while True:
        await asyncio.sleep(random.uniform(0.05, 0.3))
        await client.throw(random.choice(("rock", "paper", "scissors")))


async def play(spectator, **opponent):
    async with Client(sys.argv[1]) as client, asyncio.TaskGroup() as group:
        group.create_task(keep_throwing(client))
        async for event in client:
            tell(event)
            is_welcome = isinstance(event, messages.Welcome)
            if isinstance(event, OVER) or (is_welcome and event.fight is None):
                await client.challenge(rounds=ROUNDS, **opponent)
            elif isinstance(event, messages.FightJoined) and event.seat == 0:
                await spectator.watch(event.fight)


def tell(event):
    if isinstance(event, TOLD):
        print(type(event).__name__, event.fight, event.round, flush=True)


async def main():
    async with Client(sys.argv[1]) as spectator, asyncio.TaskGroup() as group:
        for opponent in ({}, {}, {"bot": "markov"}):
            group.create_task(play(spectator, **opponent))
        async for event in spectator:
            tell(event)


asyncio.run(main())
