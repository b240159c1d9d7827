"""One match, through the real fight loop."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass

from ...game.events import Event, Revealed
from ...game.fight import Fight
from ...game.rules import SEATS, Fighter, Move, Seat, other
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
    processes: dict[Seat, _WatchedProcess] = {}

    async def record(event: Event) -> None:
        if isinstance(event, Revealed):
            leads.append(event.score[0] - event.score[1])
            # Only now, so that two faults in one round both count, whichever came first.
            for seat, process in processes.items():
                if process.fault:
                    fight.resign(seat)

    with ExitStack() as stack:
        fighters: list[Fighter] = []
        for seat in SEATS:
            assignment = contenders[seat].assignment
            if assignment.entrant.built_in:
                fighters.append(make_bot(assignment.entrant.source, seed=assignment.seed))
                continue
            lines = _limited(contenders[seat], say)
            processes[seat] = _WatchedProcess(launchers[seat], assignment, lines)
            try:
                fighters.append(stack.enter_context(processes[seat]))
            except BrokenBotError as error:
                return Outcome([], {seat: str(error)})
        fight = Fight("arena", (fighters[0], fighters[1]), FixedRounds(rounds), record)
        await fight.run()
    faults: dict[Seat, str] = {}
    for seat, process in processes.items():
        if process.fault:
            rival = contenders[other(seat)].assignment.entrant.source
            faults[seat] = f"{process.fault} (round {len(leads) - 1:,} against {rival})"
    steps = min(rounds, _PLOT_POINTS)
    return Outcome([] if faults else [leads[rounds * n // steps] for n in range(steps + 1)], faults)


class _WatchedProcess(BotProcess):
    """Keeps its fault and lets the round end, where a fight would log a miss and go on."""

    fault: BrokenBotError | None = None

    def fail(self, answer: asyncio.Future[Move], fault: BrokenBotError) -> None:
        self.fault = fault
        answer.set_result(Move.ROCK)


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
