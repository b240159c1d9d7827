"""The fights that one connection watches."""

from ..game.protocol.messages import FightEnded, FightJoined
from .errors import RefusedError
from .fights import Fights
from .players import Player
from .wire import Client, encode

MAX_WATCHED = 20


class Spectating:
    """It keeps ids alone, so that it holds no finished fight in memory."""

    __slots__ = ("_fights", "_watched")

    def __init__(self, fights: Fights) -> None:
        self._fights = fights
        self._watched: tuple[str, ...] = ()

    async def watch(self, id_: str, client: Client, player: Player) -> int:
        """Show a live fight, or a finished one. Returns how many rounds were sent."""
        if (fight := self._fights.shown(id_)) is None:
            kept = await self._fights.transcript(id_)
            assert kept.reason, "a fight that is not live comes only from the store"
            view = (kept.fighters, kept.format, kept.score, kept.history)
            client.send(encode(FightJoined(id_, None, *view, move=None)))
            client.send(encode(FightEnded(id_, kept.winner, kept.score, kept.reason, kept.stopped)))
            return len(kept.history)
        if fight.seat_of(player) is None:
            others = tuple(
                each for each in self._watched if each != id_ and self._fights.shown(each)
            )
            if len(others) >= MAX_WATCHED:
                raise RefusedError("rate_limited", f"You can watch {MAX_WATCHED} fights at a time.")
            self._watched = (*others, id_)
        fight.greet(client, player)
        return len(fight.rounds.moves)

    def unwatch(self, id_: str, client: Client) -> None:
        if id_ in self._watched and (fight := self._fights.shown(id_)):
            fight.audience.remove(client)
        self._watched = tuple(each for each in self._watched if each != id_)

    def stop(self, client: Client) -> None:
        for id_ in self._watched:
            self.unwatch(id_, client)
