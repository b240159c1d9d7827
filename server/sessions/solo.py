"""Playing when nobody else is online: leaving a hand, the daily bot and the ladder."""

from ...game.protocol import solo_requests
from ...game.protocol.messages import HandLeft, PlayerInfo
from ..errors import RefusalError
from ..fights.fights import Fights
from ..lobby.hands import Hands
from ..lobby.matchmaker import Matchmaker
from ..lobby.roll import Roll
from ..players.accounts import Accounts
from ..players.online import OnlinePlayers
from ..sharing import Kind
from ..store.store import Store
from .challenging import spend_bot_fight
from .limits import RateLimits
from .session import Feature, Handlers, Pending, Session


class Solo(Feature):
    def __init__(
        self,
        store: Store,
        accounts: Accounts,
        online: OnlinePlayers,
        roll: Roll,
        hands: Hands,
        matchmaker: Matchmaker,
        fights: Fights,
        limits: RateLimits,
    ) -> None:
        self._store = store
        self._accounts = accounts
        self._online = online
        self._roll = roll
        self._hands = hands
        self._matchmaker = matchmaker
        self._fights = fights
        self._limits = limits

    def handlers(self) -> Handlers:
        return {
            solo_requests.LeaveHand: self._leave_hand,
            solo_requests.DismissHand: self._dismiss_hand,
            solo_requests.PlayDaily: self._play_daily,
            solo_requests.PlayRung: self._play_rung,
        }

    async def _leave_hand(self, session: Session, request: solo_requests.LeaveHand) -> None:
        self._limits.hands.check(session.address)
        to = None if request.back is None else await self._other_player(session, request.back)
        by = self._online[self._accounts.require_staying(session.player)].info
        leaving = self._hands.leave(by, request.moves, to)
        self._limits.hands.count(session.address, 1)
        hand = await leaving
        session.reply(HandLeft(hand.id, session.sharer.link(Kind.HAND, hand.id), hand.format, to))

    async def _other_player(self, session: Session, fight: str) -> PlayerInfo:
        player = session.player
        last = await self._store.fights.pairing(fight)
        if last is None or not last.hand or player not in last.players:
            raise RefusalError("not_seated.hand")
        other = last.opponent_of(player)
        row = (await self._store.players.by_ids([other])).get(other)
        if row is None or row.banned:
            raise RefusalError("not_found.player")
        return row.info

    def _dismiss_hand(self, session: Session, request: solo_requests.DismissHand) -> Pending:
        return self._hands.dismiss(session.player, request.fight)

    async def _play_daily(self, session: Session, _: solo_requests.PlayDaily) -> None:
        day = self._store.today().isoformat()
        tried = await self._store.progress.has_tried(session.player, day)
        player = self._accounts.require_staying(session.player)
        if (now := self._roll.fight_of(player)) and now.daily:
            await self._limits.come_back(player, session.address, self._fights.rounds_in(now.fight))
            self._fights.arrive(now.fight, session.require_player(), session)
        elif tried:
            raise RefusalError("busy.daily_over")
        else:
            spend_bot_fight(session, self._roll, self._limits)
            self._matchmaker.play_daily(player, day)

    def _play_rung(self, session: Session, request: solo_requests.PlayRung) -> None:
        spend_bot_fight(session, self._roll, self._limits)
        self._matchmaker.play_rung(session.player, request.bot)
