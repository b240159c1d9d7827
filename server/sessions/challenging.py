"""Asking for a fight, and answering those who ask."""

from ...game.protocol import requests
from ...game.scoring import Format, format_of
from ..errors import RefusalError
from ..ids import is_invite_code
from ..lobby.board import ChallengeBoard
from ..lobby.challenges import Challenge
from ..lobby.hands import Hand, Hands
from ..lobby.matchmaker import Matchmaker, no_such_challenge
from ..lobby.roll import Roll
from ..players.accounts import Accounts
from ..players.names import name_key
from ..players.online import OnlinePlayers
from ..store.fights import Pairing
from ..store.store import Store
from .limits import RateLimits
from .session import Feature, Handlers, Pending, Session


class Challenging(Feature):
    def __init__(
        self,
        accounts: Accounts,
        online: OnlinePlayers,
        roll: Roll,
        board: ChallengeBoard,
        hands: Hands,
        matchmaker: Matchmaker,
        store: Store,
        limits: RateLimits,
    ) -> None:
        self._accounts = accounts
        self._online = online
        self._roll = roll
        self._board = board
        self._hands = hands
        self._matchmaker = matchmaker
        self._store = store
        self._limits = limits

    def handlers(self) -> Handlers:
        return {
            requests.IssueChallenge: self._challenge,
            requests.Accept: self._accept,
            requests.Decline: self._decline,
            requests.Cancel: self._cancel,
            requests.SkipWait: self._skip_wait,
            requests.Rematch: self._rematch,
        }

    def find(self, typed: str, address: str) -> Challenge | Hand:
        """Invite codes are short enough to read aloud, so guesses at them are counted."""
        if challenge := self._board.find(typed) or self._hands.find(typed):
            if isinstance(challenge, Hand) or challenge.kind == "invite":
                self._limits.invite_codes.check(address)
            return challenge
        if is_invite_code(typed):
            self._limits.invite_codes.spend(address)
        raise no_such_challenge()

    def count_fight(self, pairing: Pairing) -> None:
        """A result is kept for good, so each address may start only so many fights."""
        for address in {*map(self._online.address_of, pairing.in_person)}:
            self._limits.fights.count(address, 1)

    def _challenge(self, session: Session, request: requests.IssueChallenge) -> Pending:
        self._limits.fights.check(session.address)
        player, format_ = session.player, format_of(request.first_to, request.rounds)
        casual = request.rated is False
        if request.invite:
            return self._matchmaker.invite(player, format_, casual=casual)
        if request.bot is not None:
            spend_bot_fight(session, self._roll, self._limits)
            self._matchmaker.challenge_bot(player, request.bot, format_)
        elif request.to is not None or request.player is not None:
            to = self._target(request)
            if self._must_have_met(player, to):
                return self._challenge_if_known(session, to, format_, casual)
            self._matchmaker.challenge_player(player, to, format_, casual=casual)
        else:
            self._matchmaker.challenge_anyone(player, format_, casual=casual)
        return None

    async def _challenge_if_known(
        self, session: Session, to: str, format_: Format, casual: bool
    ) -> None:
        await self._require_met(session.player, to)
        player = self._accounts.require_staying(session.player)
        if to not in self._online:
            raise RefusalError("not_found.player_offline")
        self._matchmaker.challenge_player(player, to, format_, casual=casual)

    def _must_have_met(self, player: str, to: str) -> bool:
        """Whether `to` refuses strangers, and has not asked for this fight."""
        row, theirs = self._online.get(to), self._board.challenge_of(to)
        asked = to == player or (theirs is not None and theirs.is_for(player))
        return row is not None and row.refuse_strangers and not asked

    async def _require_met(self, player: str, to: str) -> None:
        if not await self._store.pests.have_met(to, player) and (row := self._online.get(to)):
            raise RefusalError("busy.no_strangers", name=row.name.shown)

    def _accept(self, session: Session, request: requests.Accept) -> None:
        self._limits.fights.check(session.address)
        challenge = self.find(request.challenge, session.address)
        leave_bot = bool(request.leave_bot)
        if isinstance(challenge, Hand):
            self._matchmaker.accept_hand(session.player, challenge, leave_bot=leave_bot)
        else:
            self._matchmaker.accept(session.player, challenge, leave_bot=leave_bot)

    def _decline(self, session: Session, request: requests.Decline) -> None:
        challenge = self.find(request.challenge, session.address)
        if not isinstance(challenge, Hand):
            self._matchmaker.decline(session.player, challenge)
        elif challenge.is_for(session.player):
            self._hands.close(challenge, "declined")
        else:
            raise no_such_challenge()

    def _cancel(self, session: Session, request: requests.Cancel) -> None:
        challenge = self.find(request.challenge, session.address)
        if challenge.by.id != session.player:
            raise no_such_challenge()
        if isinstance(challenge, Hand):
            self._hands.close(challenge, "cancelled")
        else:
            self._board.close(challenge, "cancelled")

    def _skip_wait(self, session: Session, request: requests.SkipWait) -> None:
        spend_bot_fight(session, self._roll, self._limits)
        if isinstance(challenge := self.find(request.challenge, session.address), Hand):
            raise no_such_challenge()
        self._matchmaker.skip_wait(session.player, challenge)

    async def _rematch(self, session: Session, request: requests.Rematch) -> None:
        self._limits.fights.check(session.address)
        if (last := await self._store.fights.pairing(request.fight)) is None:
            raise RefusalError("not_found.fight")
        if not last.bot and (asker := session.player) in last.players:
            to = last.opponent_of(asker)
            if self._roll.is_free(asker) and self._must_have_met(asker, to):
                await self._require_met(asker, to)
        player = self._accounts.require_staying(session.player)
        if last.bot and not self._roll.fight_of(player):
            spend_bot_fight(session, self._roll, self._limits)
        self._matchmaker.rematch(player, last)

    def _target(self, request: requests.IssueChallenge) -> str:
        if request.player is not None:
            if request.player not in self._online:
                raise RefusalError("not_found.player_offline")
            return request.player
        if (named := self._online.named(name_key(request.to or "") or "")) is None:
            raise RefusalError("not_found.name_offline")
        return named.id


def spend_bot_fight(session: Session, roll: Roll, limits: RateLimits) -> None:
    """A second press finds the player busy, and costs them nothing."""
    roll.require_free(session.player)
    limits.fights.check(session.address)
    limits.bot_fights.spend(session.player)
    limits.bot_fights_here.spend(session.address)
