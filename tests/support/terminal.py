"""The full-screen game at 80x24, with no terminal."""

import asyncio
import contextlib

from textual._xterm_parser import XTermParser

from throwdown.client import Client
from throwdown.client import messages as m
from throwdown.client.address import parse_address
from throwdown.client.fetch import Api
from throwdown.client.terminal.full_screen import FullScreenGame
from throwdown.client.terminal.roster import fetch_bots
from throwdown.client.terminal.state import GameState

TO_ONE = m.FirstTo(1)


class TerminalPlayer:
    def __init__(self, game, pilot):
        self.game = game
        self.press = pilot.press

    @property
    def strips(self):
        return self.game.screen._compositor.render_strips()

    @property
    def screen(self):
        return "\n".join(strip.text for strip in self.strips)

    @property
    def notices(self):
        return [notice.message for notice in self.game._notifications]

    async def is_told(self, text):
        async with asyncio.timeout(60):
            while not any(text in notice for notice in self.notices):  # noqa: ASYNC110
                await asyncio.sleep(0.02)

    async def quits(self):
        async with asyncio.timeout(60):
            while self.game.return_code is None:  # noqa: ASYNC110
                await asyncio.sleep(0.02)

    def type(self, text):
        """As a terminal sends it, with no pause between the keys."""
        for event in XTermParser().feed(text):
            self.game.post_message(event)

    async def sees(self, *texts):
        for _ in range(3000):
            if all(text in self.screen for text in texts):
                return
            await asyncio.sleep(0.02)
        raise AssertionError(f"{texts} never showed:\n{self.screen}")


@contextlib.asynccontextmanager
async def terminal(url, opening=None, bots=None):
    async with Client(url, name="Ann") as client:
        api = Api(parse_address(url), token=client.token)
        bots = await fetch_bots(api) if bots is None else bots
        game = FullScreenGame(GameState(client, api, url, bots, TO_ONE), opening)
        async with game.run_test(size=(80, 24), notifications=True) as pilot:
            yield TerminalPlayer(game, pilot)
