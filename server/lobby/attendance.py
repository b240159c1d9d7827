"""A player's coming, going, renaming or ban, passed on to their challenges and their fight."""

from collections.abc import Iterable

from ...game.protocol.messages import PlayerInfo
from ..fights.fights import Fights
from ..players.accounts import Accounts
from ..players.online import OnlinePlayers
from ..signals import Signal
from ..store.players import PlayerRow
from ..wire import Connection
from .board import ChallengeBoard
from .matchmaker import Matchmaker
from .roll import Roll


class Attendance:
    """`arrived` hears of each welcomed connection, and `gone` of each player who has none left."""

    def __init__(
        self,
        accounts: Accounts,
        online: OnlinePlayers,
        roll: Roll,
        board: ChallengeBoard,
        matchmaker: Matchmaker,
        fights: Fights,
    ) -> None:
        self.arrived = Signal[tuple[str, Connection]]()
        self.gone = Signal[str]()
        self._online = online
        self._roll = roll
        self._board = board
        self._matchmaker = matchmaker
        self._fights = fights
        accounts.renamed.listen(self._rename)
        accounts.expelled.listen(self._expel)

    def arrive(self, player: PlayerRow, connection: Connection) -> None:
        self._online.add(player, connection)
        if now := self._roll.fight_of(player.id):
            self._fights.arrive(now.fight, player.id, connection)
        self._matchmaker.seat_holder(player.id)
        self._board.arrive(player.id, connection)
        self.arrived.publish((player.id, connection))

    def leave(self, player: str, connection: Connection) -> None:
        self._online.remove(player, connection)
        if now := self._roll.fight_of(player):
            self._fights.leave(now.fight, connection)
        if player not in self._online:
            self._board.leave(player)
            self._roll.note_gone(player)
            self.gone.publish(player)

    def absent_but_involved(self) -> Iterable[str]:
        """Those who may be offline, and have a fight or an invite all the same."""
        return (*self._roll.fighters(), *self._board.inviters())

    def _rename(self, player: PlayerInfo) -> None:
        self._board.rename(player)
        if now := self._roll.fight_of(player.id):
            self._fights.rename(now.fight, player)

    def _expel(self, player: str) -> None:
        self._board.expel(player)
        if now := self._roll.fight_of(player):
            self._fights.forfeit(now.fight, player)
