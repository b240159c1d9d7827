"""A player's changes to their own account."""

from ...game.protocol import requests
from ..fights.fights import Fights
from ..lobby.roll import Roll
from ..players.accounts import Accounts
from ..players.online import OnlinePlayers
from .session import Feature, Handlers, Pending, Session


class OwnAccount(Feature):
    def __init__(
        self, accounts: Accounts, online: OnlinePlayers, roll: Roll, fights: Fights
    ) -> None:
        self._accounts = accounts
        self._online = online
        self._roll = roll
        self._fights = fights

    def handlers(self) -> Handlers:
        return {
            requests.Rename: self._rename,
            requests.Remember: self._remember,
            requests.Forget: self._forget,
            requests.DeleteAccount: self._delete,
        }

    def _rename(self, session: Session, request: requests.Rename) -> Pending:
        return self._accounts.rename(self._online[session.player], request.name)

    def _remember(self, session: Session, request: requests.Remember) -> Pending:
        return self._accounts.set_remember(session.player, request.on)

    def _forget(self, session: Session, _: requests.Forget) -> Pending:
        if now := self._roll.fight_of(session.player):
            self._fights.forget(now.fight)
        return self._accounts.forget(session.player)

    def _delete(self, session: Session, _: requests.DeleteAccount) -> Pending:
        self._roll.require_not_fighting(session.player)
        self._accounts.begin_deleting(session.player)
        return self._accounts.delete(session.player)
