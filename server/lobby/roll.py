"""Who is in which fight, and so who is free."""

from collections.abc import Iterable

from ..errors import RefusalError
from ..fights.fights import FightOver
from ..players.online import OnlinePlayers
from ..signals import Signal
from ..store.fights import Pairing


class Roll:
    """`freed` hears of each player whose fight has let them go."""

    def __init__(self, online: OnlinePlayers) -> None:
        self.freed = Signal[str]()
        self._online = online
        self._fighting: dict[str, Pairing] = {}
        self._last_fought: dict[str, Pairing] = {}

    def fight_of(self, player: str) -> Pairing | None:
        return self._fighting.get(player)

    def last_fight_of(self, player: str) -> Pairing | None:
        """The one that has just ended, while they stay online and begin no other."""
        return self._last_fought.get(player)

    def fighters(self) -> Iterable[str]:
        return self._fighting.keys()

    def require_free(self, player: str) -> None:
        if player in self._fighting:
            raise RefusalError("busy")

    def note_begun(self, pairing: Pairing) -> None:
        for player in pairing.players:
            self._fighting[player] = pairing
            self._last_fought.pop(player, None)

    def note_over(self, over: FightOver) -> None:
        pairing = over.pairing
        # Someone who left a bot for a person is already in their next fight.
        freed = [player for player in pairing.players if self.fight_of(player) is pairing]
        for player in freed:
            del self._fighting[player]
            if player in self._online:
                self._last_fought[player] = pairing
        for player in freed:
            self.freed.publish(player)

    def note_gone(self, player: str) -> None:
        self._last_fought.pop(player, None)
