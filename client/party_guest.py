"""Joins a party and tells of its contests in lines of text, for a player with no party screen."""

import asyncio
from collections.abc import Callable

from ..game.protocol import messages
from ..game.protocol.codes import read_code
from . import party_wording
from .client import Client
from .connection import TRY_LATER
from .errors import RefusedError
from .notices import Event, PartyGone
from .opening import RETRY_SECONDS, Opening
from .party_view import PartyView


class PartyGuest:
    """Tells of the party that its opening names, and of any other once its contest enters us."""

    def __init__(self, client: Client, opening: Opening | None, say: Callable[[str], None]) -> None:
        self.contests_played = 0
        self.party_is_over = False
        self._client = client
        self._say = say
        self._to_join = opening if opening and opening.kind == "party" else None
        self._asked = False
        self._home: PartyView | None = None
        self._party: PartyView | None = None
        self._last_step = ""
        # The contest whose standings are yet to be told.
        self._untold: str | None = None

    @property
    def party(self) -> PartyView | None:
        return self._party

    @property
    def has_more_to_tell(self) -> bool:
        return self._untold is not None or self._client.contesting is not None

    async def follow(self, event: Event) -> None:
        """Raises RefusedError if the party won't have us."""
        if self._to_join:
            await self._join(self._to_join, event)
        if isinstance(event, messages.PartyLeft | PartyGone):
            self._part(event)
        elif (party := self._client.contesting) and party.status and party is not self._party:
            self._introduce(party)
        elif self._party:
            self._narrate(self._party, event)
        elif self._home and not self.party_is_over:
            self._introduce(self._home)

    async def _join(self, opening: Opening, event: Event) -> None:
        match event:
            case messages.Welcome():
                # Until the pong, the lobby is naming the parties that we were in already.
                self._asked = False
                await self._client.ping()
            case messages.Pong() if not self._asked:
                self._asked = await opening.send(self._client)
            case messages.PartyJoined() if self._asked and event.party == read_code(opening.target):
                self._home, self._to_join = self._client.parties[event.party], None
            case messages.Error(request="join_party") if event.code in TRY_LATER:
                await asyncio.sleep(RETRY_SECONDS)
                await opening.send(self._client)
            case messages.Error(request="join_party"):
                raise RefusedError(event.code, event.message)
            case messages.Error(code="bad_message", request=None) if self._asked:
                raise RefusedError(event.code, "This lobby is too old to have parties.")
            case _:
                pass

    def _part(self, event: messages.PartyLeft | PartyGone) -> None:
        home, party = self._home, self._party
        if event.party in (home and home.code, party and party.code):
            self._say(party_wording.parting(event))
        if party and party.code == event.party:
            self._party = self._untold = None
        self.party_is_over |= home is not None and home.code == event.party

    def _introduce(self, party: PartyView) -> None:
        self._party, self._untold = party, None
        self._say(f"You are in the party at {party.link}")
        if party.status:
            self._narrate(party, party.status)

    def _narrate(self, party: PartyView, event: Event) -> None:
        status = party.status
        if party.running and status and status.contest != self._untold:
            self._untold, self._last_step = status.contest, ""
            self._say(f"A {party.kind} has begun.")
        match event:
            case messages.ShowdownRevealed() if party.showdown and event.contest == self._untold:
                self._say(party_wording.reveal(party.showdown))
            case messages.ContestEnded() if status and event.contest == self._untold:
                self.contests_played += status.placing is not None
                if place := party_wording.your_place(party):
                    self._say(place)
                self._wrap_up(party)
            case messages.ContestStatus() if party.running and event.status != "fighting":
                self._say_next_step(party)
            case messages.PartyState() if not party.running:
                self._wrap_up(party)
            case _:
                pass

    def _wrap_up(self, party: PartyView) -> None:
        """The final standings come after a contest's end, or after a drop before it."""
        if self._untold and party.contest and party.contest.finished:
            self._untold = None
            self._say_standings(party.contest)
        shown = party.state.contest if party.state else None
        if (shown is None or shown.finished) and not self._untold and party is self._home:
            self._say_next_step(party)

    def _say_next_step(self, party: PartyView) -> None:
        if (step := party_wording.next_step(party, self._client.player)) != self._last_step:
            self._last_step = step
            self._say(step)

    def _say_standings(self, contest: messages.ShownContest) -> None:
        for placing in [] if contest.called_off else contest.standings:
            self._say(party_wording.standing(placing, contest, self._client.player))
        self._say(party_wording.outcome(contest))
