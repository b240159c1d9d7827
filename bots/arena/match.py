"""One match, through the real fight loop."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass

from ...game.events import Event, Revealed
from ...game.fight import Fight
from ...game.rules import SEATS, Exchange, Fighter, Move, Seat
from ...game.scoring import FixedRounds
from ..registry import make_bot
from .entrant import Assignment, BrokenBotError
from .processes.fighter import BotProcess
from .processes.launchers import Launcher

_PLOT_POINTS = 50


@dataclass(frozen=True, slots=True)
class Contender:
    """The first `lines` that it prints are passed on, each after `prefix`."""

    assignment: Assignment
    lines: int = 0
    prefix: str = ""


@dataclass(frozen=True, slots=True)
class Outcome:
    """The left bot's lead at even steps, from 0 to the end. With a fault, it counts for nothing."""

    leads: list[int]
    faults: dict[Seat, str]


async def play_match(
    contenders: Sequence[Contender], launchers: Sequence[Launcher], say: Callable[[str], None]
) -> Outcome:
    rounds = contenders[0].assignment.rounds
    leads = [0]
    faults: dict[Seat, str] = {}

    async def record(event: Event) -> None:
        if isinstance(event, Revealed):
            leads.append(event.score[0] - event.score[1])
            # Only now, so that two faults in one round both count, whichever came first.
            if faults:
                fight.resign(0)

    with ExitStack() as processes:
        fighters: list[Fighter] = []
        for seat in SEATS:
            assignment = contenders[seat].assignment
            if assignment.entrant.built_in:
                fighters.append(make_bot(assignment.entrant.source, seed=assignment.seed))
                continue
            process = BotProcess(launchers[seat], assignment, _limited(contenders[seat], say))
            try:
                fighters.append(_Watched(processes.enter_context(process), seat, faults))
            except BrokenBotError as error:
                return Outcome([], {seat: str(error)})
        fight = Fight("arena", (fighters[0], fighters[1]), FixedRounds(rounds), record)
        await fight.run()
    if faults:
        where = f"(round {len(leads) - 1:,} against {{}})"
        rivals = [contender.assignment.entrant.source for contender in reversed(contenders)]
        return Outcome([], {s: f"{cause} {where.format(rivals[s])}" for s, cause in faults.items()})
    steps = min(rounds, _PLOT_POINTS)
    return Outcome([leads[rounds * step // steps] for step in range(steps + 1)], {})


@dataclass(frozen=True, slots=True)
class _Watched:
    """Notes a fault, where the lobby would only count a miss."""

    fighter: Fighter
    seat: Seat
    faults: dict[Seat, str]

    async def choose_move(self, history: Sequence[Exchange]) -> Move:
        try:
            return await self.fighter.choose_move(history)
        except BrokenBotError as error:
            self.faults[self.seat] = str(error)
            return Move.ROCK


def _limited(contender: Contender, say: Callable[[str], None]) -> Callable[[str], None] | None:
    said = 0

    def say_some(line: str) -> None:
        nonlocal said
        said += 1
        if said <= contender.lines:
            say(contender.prefix + line)
        elif said == contender.lines + 1:
            say(f"{contender.prefix}(the rest of what it prints is left out)")

    return say_some if contender.lines else None
