"""Watching fights, and the lobby."""

from ...game.protocol import requests
from ...game.protocol.messages import Rematched
from ..errors import RefusalError
from ..fights.fights import Fights
from ..fights.live_fight import view_of
from ..fights.running import result_of
from ..lobby.listing import Listing
from ..lobby.roll import Roll
from . import prices
from .limits import RateLimits
from .session import Feature, Handlers, Session

MAX_WATCHED = 20


class Watching(Feature):
    """A spectator stays noted after the fight's end, to hear of its rematch."""

    def __init__(self, roll: Roll, listing: Listing, fights: Fights, limits: RateLimits) -> None:
        self._roll = roll
        self._listing = listing
        self._fights = fights
        self._limits = limits
        self._watched: dict[Session, set[str]] = {}
        self._spectators: dict[str, dict[Session, None]] = {}
        fights.rematched.listen(self._tell_of_rematch)

    def handlers(self) -> Handlers:
        return {
            requests.Watch: self._watch,
            requests.Unwatch: self._unwatch,
            requests.WatchLobby: self._watch_lobby,
        }

    def on_end(self, session: Session) -> None:
        self._listing.unsubscribe(session)
        for fight in [*self._watched.get(session, ())]:
            self._stop_watching(session, fight)

    def carry_on(self, session: Session, fight: str) -> None:
        """Take on a spectator who already has the live fight's history, and has paid for it."""
        self._note_spectator(session, fight)
        self._fights.arrive(fight, session.player, session)

    def _watch_lobby(self, session: Session, request: requests.WatchLobby) -> None:
        (self._listing.subscribe if request.on else self._listing.unsubscribe)(session)

    def _unwatch(self, session: Session, request: requests.Unwatch) -> None:
        if request.fight in self._watched.get(session, ()):
            self._stop_watching(session, request.fight)

    async def _watch(self, session: Session, request: requests.Watch) -> None:
        fight, player = request.fight, session.player
        if (own := self._roll.fight_of(player)) and own.fight == fight:
            await self._limits.come_back(player, session.address, self._fights.rounds_in(fight))
            await self._show(session, fight)
            return
        self._limits.charge(player, session.address, prices.WATCH)
        async with self._limits.sending_history(session.address) as count:
            if self._fights.is_live(fight):
                self._make_room(session, fight)
                count(await self._show(session, fight))
                self._note_spectator(session, fight)
            else:
                count(await self._show(session, fight))

    async def _show(self, session: Session, fight: str) -> int:
        """A live fight or a finished one. Returns how many rounds were sent."""
        if self._fights.is_live(fight):
            self._fights.arrive(fight, session.require_viewer(), session)
            return self._fights.rounds_in(fight)
        kept = await self._fights.transcript(fight, session.player)
        session.reply(view_of(kept))
        session.reply(result_of(kept))
        return len(kept.history)

    def _make_room(self, session: Session, fight: str) -> None:
        session.require_viewer()
        for each in [*self._watched.get(session, ())]:
            if not self._fights.is_live(each):
                self._stop_watching(session, each)
        if len({*self._watched.get(session, ())} - {fight}) >= MAX_WATCHED:
            raise RefusalError("rate_limited.watched", count=MAX_WATCHED)

    def _note_spectator(self, session: Session, fight: str) -> None:
        self._watched.setdefault(session, set()).add(fight)
        self._spectators.setdefault(fight, {})[session] = None

    def _stop_watching(self, session: Session, fight: str) -> None:
        self._fights.leave(fight, session)
        self._watched[session].remove(fight)
        if not self._watched[session]:
            del self._watched[session]
        del self._spectators[fight][session]
        if not self._spectators[fight]:
            del self._spectators[fight]

    def _tell_of_rematch(self, news: Rematched) -> None:
        for session in self._spectators.get(news.fight, ()):
            session.reply(news)
