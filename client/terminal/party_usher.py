"""Takes the player of the full-screen game to a party's screen when it needs them, and away."""

from functools import partial

from textual.app import App

from ...game.protocol import messages
from .. import party_wording
from ..fight_view import FightView
from ..notices import Event, PartyGone
from ..party_view import PartyView
from .fight_screen import FightScreen
from .party_screen import PartyScreen
from .state import GameState


class PartyUsher:
    def __init__(self, game: App[None], state: GameState) -> None:
        self._game = game
        self._state = state
        self._client = state.client
        self._guessing = False

    async def join(self, code: str) -> None:
        """The lobby first names the parties that we were in already, so wait for that."""
        self._state.awaited_party = None
        ask = partial(self._game.call_next, self._state.open, "party", code)
        await self._state.errands.once_caught_up(ask)

    async def follow(self, event: Event) -> bool:
        """Returns whether it was an error that needs no more said."""
        state, client = self._state, self._client
        match event:
            case messages.Error(request="accept", code="not_found") if code := state.typed_code:
                state.typed_code, self._guessing = None, True
                await state.open("party", code)
                return True
            case (
                messages.Error(request="join_party", code="not_found")
                | messages.Error(request=None, code="bad_message")
            ) if self._guessing:
                self._guessing, state.awaited_party = False, None
                state.tell("No invite or party has that code. It may be mistyped, or over.")
                return True
            case messages.Error() | messages.Welcome():
                state.typed_code, self._guessing, state.awaited_party = None, False, None
            case messages.FightJoined():
                state.typed_code, self._guessing = None, False
            case messages.PartyJoined(party=state.awaited_party):
                self._guessing, state.awaited_party = False, None
                await self._show(client.parties[event.party])
            case messages.ContestStatus() if party := client.contesting:
                await self._summon(party)
            case messages.ShowdownRound() if party := client.contesting:
                await self._show(party)
                self._game.bell()
            case messages.PartyLeft() | PartyGone():
                state.tell(party_wording.parting(event))
                if (screen := self._party_screen) and screen.party.code == event.party:
                    await self._clear()
                    await client.watch_lobby()
            case _:
                pass
        return False

    @property
    def _party_screen(self) -> PartyScreen | None:
        return next((s for s in self._game.screen_stack if isinstance(s, PartyScreen)), None)

    @property
    def _fight_shown(self) -> FightView | None:
        return next((s.fight for s in self._game.screen_stack if isinstance(s, FightScreen)), None)

    async def _summon(self, party: PartyView) -> None:
        """The result of a contest's fight stays for its time."""
        fight = self._fight_shown
        if fight and fight.contest and fight is self._client.fight:
            return
        if not self._party_screen:
            self._game.bell()
        await self._show(party)

    async def _show(self, party: PartyView) -> None:
        fight, screen = self._client.fight, self._party_screen
        # A fight against a bot is about to be stopped for a contest, but any other goes on.
        if fight and not fight.result and (fight.contest or not party.still_in):
            return
        if not screen or screen.party is not party:
            await self._clear()
            await self._game.push_screen(PartyScreen(self._state, party))
            await self._client.watch_lobby(False)

    async def _clear(self) -> None:
        if (fight := self._fight_shown) and fight is not self._client.fight:
            await self._client.unwatch(fight.id)
        while len(self._game.screen_stack) > 1:
            await self._game.pop_screen()
