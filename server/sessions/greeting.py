"""Saying hello, and showing that you are still there."""

from ...game.protocol import requests
from ...game.protocol.messages import PROTOCOL, Pong, Welcome
from ..community import Community
from ..errors import RefusalError
from ..fights.fights import Fights
from ..lobby.attendance import Attendance
from ..lobby.matchmaker import Matchmaker
from ..lobby.roll import Roll
from ..players.accounts import Accounts
from ..players.online import OnlinePlayers
from ..sharing import Sharing
from ..store.players import PlayerRow
from . import prices
from .limits import RateLimits
from .session import Feature, Handlers, Pending, Session

MAX_CONNECTIONS_A_PLAYER = 20


class Greeting(Feature):
    def __init__(
        self,
        accounts: Accounts,
        online: OnlinePlayers,
        roll: Roll,
        attendance: Attendance,
        matchmaker: Matchmaker,
        fights: Fights,
        limits: RateLimits,
        sharing: Sharing,
        community: Community,
    ) -> None:
        self._accounts = accounts
        self._online = online
        self._roll = roll
        self._attendance = attendance
        self._matchmaker = matchmaker
        self._fights = fights
        self._limits = limits
        self._sharing = sharing
        self._community = community

    def handlers(self) -> Handlers:
        return {
            requests.Hello: self._hello,
            requests.Ping: self._ping,
            requests.Presence: self._presence,
        }

    def on_end(self, session: Session) -> None:
        if session.player:
            self._attendance.leave(session.player, session)

    def _ping(self, session: Session, _: requests.Ping) -> None:
        session.reply(Pong())

    def _presence(self, session: Session, request: requests.Presence) -> None:
        session.away = request.away
        self._matchmaker.seat_holder(session.player)

    def _hello(self, session: Session, hello: requests.Hello) -> Pending:
        if session.player:
            raise RefusalError("bad_message.second_hello")
        if hello.token is None:
            return self._sign_up(session, hello)
        return self._sign_in(session, hello, hello.token)

    async def _sign_up(self, session: Session, hello: requests.Hello) -> None:
        if not session.peer.admit(fighting=False):
            return
        self._limits.check_password(hello.password, session.address)
        self._limits.new_players.check(session.address)
        try:
            name = None if hello.name is None else self._accounts.allowed_name(hello.name)
        except RefusalError:
            self._limits.message_pace.count(session.address, prices.REFUSED_NAME)
            raise
        self._limits.new_players.spend(session.address)
        language = self._community.languages.find(hello.language)
        player, token = await self._accounts.sign_up(
            name, language, bot=hello.bot, still_wanted=lambda: not session.ended
        )
        self._welcome(session, hello, player, token)

    async def _sign_in(self, session: Session, hello: requests.Hello, token: str) -> None:
        """Someone who is in a fight answers to their own limits, and not to their address's."""
        row = await self._accounts.by_token(token)
        fighter = row.id if row and self._roll.fight_of(row.id) else None
        if not session.peer.admit(fighting=fighter is not None):
            return
        self._limits.check_password(hello.password, fighter or session.address)
        if fighter and await self._wait_for_own_fight(fighter, session.address):
            row = await self._accounts.by_token(token)  # they may have been banned meanwhile
        self._welcome(session, hello, self._accounts.sign_in(row), token)

    async def _wait_for_own_fight(self, player: str, address: str) -> bool:
        """Until it can be shown. Returns whether that took any time."""
        waited = False
        while (now := self._roll.fight_of(player)) and (start := self._fights.starting(now.fight)):
            waited = await start.wait()
        rounds = self._fights.rounds_in(now.fight) if now else 0
        return await self._limits.come_back(player, address, rounds) or waited

    def _welcome(
        self, session: Session, hello: requests.Hello, player: PlayerRow, token: str
    ) -> None:
        if session.ended:
            return
        if len(self._online.connections(player.id)) >= MAX_CONNECTIONS_A_PLAYER:
            raise RefusalError("too_many_connections.player", count=MAX_CONNECTIONS_A_PLAYER)
        session.reached_at = hello.url or session.reached_at
        language = hello.language and self._community.languages.find(hello.language).tag
        session.sharer = sharer = self._sharing.sharer(session.reached_at, language)
        now = self._roll.fight_of(player.id)
        fight = now.fight if now and self._fights.is_live(now.fight) else None
        account = (player.info, token, fight, player.remember)
        title, about = self._community.title, self._community.about
        session.reply(
            Welcome(PROTOCOL, *account, sharer.page, sharer.local_only, title=title, about=about)
        )
        session.player, session.away = player.id, bool(hello.away)
        self._attendance.arrive(player, session)
