"""A party and its contest, as a member has seen them so far."""

import asyncio

from ..game.contests.record import ContestKind
from ..game.protocol.messages import ContestStatus, PartyState, ShowdownRevealed, ShownContest
from ..game.rules import Exchange, Move

_STILL_IN = ("next", "fighting", "bye", "waiting")


class ShowdownView:
    """Read-only. `id` is the contest's, and `revealed` is its latest reveal."""

    def __init__(self, contest: str) -> None:
        self.id = contest
        self.round = 1
        self.move: Move | None = None
        self.exchanges: tuple[Exchange, ...] = ()
        self.revealed: ShowdownRevealed | None = None
        # The player's move in that reveal, if the lobby had confirmed one.
        self.revealed_move: Move | None = None
        self._deadline: float | None = None

    @property
    def can_throw(self) -> bool:
        return self._deadline is not None and not self.move

    @property
    def seconds_left(self) -> float | None:
        """None between rounds."""
        return _until(self._deadline)


class PartyView:
    """Read-only. `kind`, `status` and `showdown` are of the running contest, or else the last."""

    def __init__(self, code: str, link: str) -> None:
        self.code = code
        self.link = link
        self.state: PartyState | None = None
        self.kind: ContestKind | None = None
        self.status: ContestStatus | None = None
        self.showdown: ShowdownView | None = None
        self.running = False
        self._contest: str | None = None
        self._starts_at: float | None = None

    @property
    def contest(self) -> ShownContest | None:
        """None until `state`, which may lag behind `status`, shows that contest."""
        shown = self.state.contest if self.state else None
        return shown if shown and shown.contest == self._contest else None

    @property
    def still_in(self) -> bool:
        """Also for the moment between a contest's start and the news of who is in it."""
        return self.running and (self.status is None or self.status.status in _STILL_IN)

    @property
    def starts_in(self) -> float | None:
        """What is left of the countdown to the next stage or round, if there is one."""
        return _until(self._starts_at)


def _until(deadline: float | None) -> float | None:
    return None if deadline is None else max(0.0, deadline - asyncio.get_running_loop().time())
