"""The copycat again, with a connection of its own: python copycat_client.py URL"""

import asyncio
import os
import random
import sys

from throwdown.client import Client, ClientError, messages
from throwdown.game import Move


async def main(url: str) -> None:
    async with Client(url, bot=True, password=os.environ.get("THROWDOWN_PASSWORD")) as client:
        await client.challenge(bot="cycler", rounds=10)
        async for event in client:
            match event:
                case messages.RoundStarted() if client.fight:
                    history = client.fight.exchanges
                    await client.throw(history[-1].theirs if history else random.choice([*Move]))
                case messages.FightEnded(score=(mine, theirs)):
                    print(f"{client.player.name} {mine}-{theirs} cycler")
                    return
                case messages.Error():
                    raise ClientError(event.message)
                case _:
                    pass


if __name__ == "__main__":
    try:
        asyncio.run(main(sys.argv[1] if len(sys.argv) > 1 else "localhost"))
    except ClientError as error:
        sys.exit(str(error))
