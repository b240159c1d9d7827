"""The full-screen game: it reads the client's events, and shows the screen that they call for."""

import os
import time
from collections.abc import Sequence
from typing import ClassVar

from textual import events
from textual.app import App
from textual.binding import Binding, BindingType
from textual.notifications import SeverityLevel
from textual.theme import Theme
from textual.widgets import Input

from ...game.protocol import messages
from ...game.text import printable
from .. import wording
from ..errors import ClientError
from ..fight_view import FightView
from ..notices import Event, SealMismatch
from ..opening import Opening
from .dialogs import ShowLink
from .fight_screen import FightScreen
from .keys import latin_key
from .lobby_screen import LobbyScreen
from .party_usher import PartyUsher
from .solo_fight_screen import SoloFightScreen
from .state import GameState
from .widgets import REACTION_SECONDS, GameScreen

NOTICE_SECONDS = 8
# A result that the next fight replaces sooner than this is said again.
READING_SECONDS = 2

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
        self._usher = PartyUsher(self, state)
        self._notes = notes
        self._told: dict[str, float] = {}
        self._typed_at = 0.0
        self._ended_at = 0.0
        self._lobby_knows_presence = state.place is not None
        state.tell = self._tell
        self.register_theme(_THEME)
        self.theme = _THEME.name

    def get_default_screen(self) -> LobbyScreen:
        return LobbyScreen(self.state)

    def on_mount(self) -> None:
        for note in self._notes:
            self._tell(note, "warning")
        self.run_worker(self._listen())
        self.run_worker(self.state.solo.keep_fresh(self._redraw))
        self.watch(self, "app_focus", self._say_whether_away, init=False)

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key) and not event.is_forwarded:
            if event.is_printable and isinstance(self.focused, Input):
                self._typed_at = event.time
            elif event.is_printable and event.time - self._typed_at < REACTION_SECONDS:
                # A fight has cut into their typing, and the rest of a name is no throw.
                self._typed_at = event.time
                return
            else:
                self._typed_at = 0
                event = self._on_a_latin_keyboard(event)
        await super().on_event(event)

    def _on_a_latin_keyboard(self, event: events.Key) -> events.Key:
        modifiers, plus, name = event.key.rpartition("+")
        letter = event.character if event.is_printable and event.character else name
        if len(letter) != 1:
            return event
        prefix = "" if modifiers == "shift" else modifiers + plus
        key = prefix + latin_key(letter)
        return events.Key(key, None) if key != event.key and key in self.active_bindings else event

    @property
    def _fight_screen(self) -> FightScreen | None:
        return next((shown for shown in self.screen_stack if isinstance(shown, FightScreen)), None)

    async def _say_whether_away(self, focused: bool) -> None:
        """Sending an invite means going to another window, where a round clock can't be seen."""
        if self._lobby_knows_presence:
            await self.state.client.set_away(not focused)

    def _redraw(self) -> None:
        for screen in self.screen_stack:
            if isinstance(screen, GameScreen):
                screen.redraw()

    async def _listen(self) -> None:
        client = self.state.client
        try:
            if self.state.place:
                await client.watch_lobby()
            async for event in client:
                if not await self._usher.follow(event):
                    await self._react(event)
                await self.state.follow(event)
                for screen in self.screen_stack:
                    if isinstance(screen, GameScreen):
                        screen.follow(event)
                self._redraw()
        except ClientError as error:
            self.failure = error
            self.exit()

    async def _react(self, event: Event) -> None:
        client = self.state.client
        match event:
            case messages.Welcome():
                opening, self._opening = self._opening, None
                if opening and opening.kind == "party":
                    await self._usher.join(opening.target)
                # Asking for a daily try that is live only shows it again.
                elif opening and event.fight and opening.kind != "daily":
                    self._tell(wording.ALREADY_FIGHTING)
                elif opening:
                    await self.state.errands.run(opening.wish, opening.send(client))
            case messages.FightJoined() if event.fight in client.fights:
                await self._show(client.fights[event.fight])
            case messages.FightEnded() if fight := client.fights.get(event.fight):
                screen, self._ended_at = self._fight_screen, time.monotonic()
                if not screen or screen.fight is not fight:
                    self._tell_result(fight)
                elif self.screen is not screen:
                    await self.pop_screen()  # There is nothing left to resign.
            case messages.HandLeft():
                self._show_hand(event)
            case messages.Challenged() | messages.ChallengeHeld() | SealMismatch():
                self.bell()
            # These two come from a lobby of version 1.0.0, which has no presence and no leave_bot.
            case messages.Error(code="bad_message", request=None):
                self._lobby_knows_presence = False
            case messages.Error(code="own_challenge") if client.fight and not client.fight.result:
                self._tell("In this lobby you must finish or resign first.", "warning")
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
        if old and time.monotonic() - self._ended_at < READING_SECONDS:
            self._tell_result(old.fight)
        while len(self.screen_stack) > 1:
            await self.pop_screen()
        kind = SoloFightScreen if fight.hand or fight.daily or fight.rung else FightScreen
        await self.push_screen(kind(self.state, fight))
        await client.watch_lobby(False)
        if old and old.fight.seat is None:
            await client.unwatch(old.fight.id)
        if fight.seat is not None and not any(fighter.bot for fighter in fight.fighters):
            self.bell()

    def _show_hand(self, hand: messages.HandLeft) -> None:
        screen, fight = self.screen, self.state.client.fight
        if hand.to:
            self._tell(f"Your hand waits for {hand.to.name}.")
        elif isinstance(screen, LobbyScreen) and not (fight and not fight.result):

            async def copy(_yes: bool) -> None:
                screen.copy(printable(hand.link))

            about = f"Your hand is ready, {hand.format}. Give a friend this link."
            caveat = f" {wording.LOCAL_ONLY}" * self.state.local_only
            screen.ask(ShowLink(about + caveat, hand.link), copy)

    def _tell_result(self, fight: FightView) -> None:
        if fight.result:
            self._tell(f"{wording.matchup(fight)} {wording.full_result(fight, fight.result)}")

    def _tell(self, text: str, severity: SeverityLevel = "information") -> None:
        """Says nothing that is on screen already."""
        now = time.monotonic()
        self._told = {told: until for told, until in self._told.items() if until > now}
        if text not in self._told:
            self._told[text] = now + NOTICE_SECONDS
            self.notify(printable(text), severity=severity, markup=False, timeout=NOTICE_SECONDS)
