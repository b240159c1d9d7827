"""The full-screen game: it reads the client's events, and shows the screen that they call for."""

import os
from collections.abc import Sequence
from typing import ClassVar

from textual.app import App
from textual.binding import Binding, BindingType
from textual.notifications import SeverityLevel
from textual.theme import Theme

from ...game.protocol import messages
from ...game.text import printable
from .. import wording
from ..errors import ClientError
from ..fight_view import FightView
from ..notices import Event, SealMismatch
from ..opening import Opening
from .fight_screen import FightScreen
from .lobby_screen import LobbyScreen
from .state import GameState
from .widgets import GameScreen

_THEME = Theme(
    name="throwdown",
    primary="#ffb454",
    accent="#7cc4ff",
    success="#7fd88f",
    warning="#ffd866",
    error="#ff7a85",
    foreground="#e8e6e3",
    background="#14161c",
    surface="#14161c",
    panel="#232733",
    variables={"footer-background": "#232733", "footer-key-foreground": "#ffb454"},
)


class FullScreenGame(App[None]):
    """`failure` is why it ended, unless the player quit."""

    TITLE = "Throwdown"
    CSS_PATH = "game.tcss"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "quit", show=False, priority=True)]

    def __init__(
        self, state: GameState, opening: Opening | None, notes: Sequence[str] = ()
    ) -> None:
        # Left to itself, Textual answers NO_COLOR with shades of grey.
        super().__init__(ansi_color="NO_COLOR" in os.environ)
        self.state = state
        self.failure: ClientError | None = None
        self._opening = opening
        self._notes = notes
        self.register_theme(_THEME)
        self.theme = _THEME.name

    def get_default_screen(self) -> LobbyScreen:
        return LobbyScreen(self.state)

    def on_mount(self) -> None:
        for note in self._notes:
            self._tell(note, "warning")
        self.run_worker(self._listen())

    @property
    def _fight_screen(self) -> FightScreen | None:
        return next((shown for shown in self.screen_stack if isinstance(shown, FightScreen)), None)

    async def _listen(self) -> None:
        client = self.state.client
        try:
            if self.state.place:
                await client.watch_lobby()
            async for event in client:
                await self._react(event)
                self.state.follow(event)
                if screen := self._fight_screen:
                    screen.follow(event)
                for screen in self.screen_stack:
                    if isinstance(screen, GameScreen):
                        screen.redraw()
        except ClientError as error:
            self.failure = error
            self.exit()

    async def _react(self, event: Event) -> None:
        client = self.state.client
        match event:
            case messages.Welcome():
                opening, self._opening = self._opening, None
                if opening and event.fight:
                    self._tell(wording.ALREADY_FIGHTING)
                elif opening:
                    await opening.send(client)
            case messages.FightJoined() if event.fight in client.fights:
                await self._show(client.fights[event.fight])
            case messages.FightEnded() if fight := client.fights.get(event.fight):
                screen = self._fight_screen
                if not screen or screen.fight is not fight:
                    self._tell(f"{wording.matchup(fight)} {wording.result(fight, event)}.")
                elif self.screen is not screen:
                    await self.pop_screen()  # There is nothing left to resign.
            case messages.Challenged() | SealMismatch():
                self.bell()
            case messages.ChallengeClosed() if event.reason != "cancelled":
                if event.challenge in self.state.waits:
                    self._tell(wording.closed(event))
            # A throw that just missed the clock needs no more than the reveal.
            case messages.Error() if event.code != "wrong_round":
                self._tell(event.message, "warning")
            case _:
                pass

    async def _show(self, fight: FightView) -> None:
        client, old = self.state.client, self._fight_screen
        in_own_fight = old and old.fight is client.fight and not old.fight.result
        if old and (old.fight is fight or (in_own_fight and fight is not client.fight)):
            return
        while len(self.screen_stack) > 1:
            await self.pop_screen()
        await self.push_screen(FightScreen(self.state, fight))
        await client.watch_lobby(False)
        if old and old.fight.seat is None:
            await client.unwatch(old.fight.id)
        if fight.seat is not None and not any(fighter.bot for fighter in fight.fighters):
            self.bell()

    def _tell(self, text: str, severity: SeverityLevel = "information") -> None:
        self.notify(printable(text), severity=severity, markup=False, timeout=8)
