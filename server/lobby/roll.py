"""Who is in which fight or contest, and so who is free."""

from collections.abc import Iterable

from ..errors import RefusalError
from ..fights.fights import FightOver
from ..players.online import OnlinePlayers
from ..signals import Signal
from ..store.fights import Pairing


class Roll:
    """`freed` hears of each player whose fight or contest has let them go."""

    def __init__(self, online: OnlinePlayers) -> None:
        self.freed = Signal[str]()
        self._online = online
        self._fighting: dict[str, Pairing] = {}
        self._last_fought: dict[str, Pairing] = {}
        self._in_contests: set[str] = set()

    def fight_of(self, player: str) -> Pairing | None:
        return self._fighting.get(player)

    def last_fight_of(self, player: str) -> Pairing | None:
        """The one that has just ended, while they stay online and begin no other."""
        return self._last_fought.get(player)

    def fighters(self) -> Iterable[str]:
        return self._fighting.keys()

    def is_free(self, player: str) -> bool:
        return player not in self._fighting and player not in self._in_contests

    def could_be_free(self, player: str) -> bool:
        """Whether nothing but a fight against a bot, which can be stopped, holds them."""
        now = self.fight_of(player)
        return player not in self._in_contests and (now is None or now.can_be_stopped)

    def require_free(self, player: str) -> None:
        self.require_not_fighting(player)
        if player in self._in_contests:
            raise RefusalError("busy.contest")

    def require_not_fighting(self, player: str) -> None:
        if player in self._fighting:
            raise RefusalError("busy")

    def note_entered(self, player: str) -> None:
        self._in_contests.add(player)

    def note_out(self, player: str) -> None:
        self._in_contests.remove(player)
        self.freed.publish(player)

    def note_begun(self, pairing: Pairing) -> None:
        for player in pairing.in_person:
            self._fighting[player] = pairing
            self._last_fought.pop(player, None)

    def note_over(self, over: FightOver) -> None:
        pairing = over.pairing
        # Someone who left a bot for a person is already in their next fight.
        freed = [player for player in pairing.in_person if self.fight_of(player) is pairing]
        for player in freed:
            del self._fighting[player]
            if player in self._online:
                self._last_fought[player] = pairing
        for player in freed:
            self.freed.publish(player)

    def note_gone(self, player: str) -> None:
        self._last_fought.pop(player, None)
