"""The grammar of the daily bot's rules. None has dice, and each can say what it is."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Literal, NamedTuple, cast

from ..game.rules import Exchange, Move
from ..game.sentences import Sentence, say
from .base import INDEX, MOVES, gain, name_run

LETTERS = dict(zip("RPS", MOVES, strict=True))
# By how many steps up from the move that it looks at.
TWISTS = ("same", "beats", "loses")


class Echo(NamedTuple):
    """A plan that follows from an earlier move: yours, or its own."""

    own: bool
    back: int
    twist: int


Plan = Move | Echo
CueKind = Literal["spells", "every", "tie", "win", "loss", "move"]


class Cue(NamedTuple):
    """When the second plan takes over. `number` counts rounds, or is a move's index."""

    kind: CueKind
    number: int

    def holds(self, history: Sequence[Exchange]) -> bool:
        match self.kind:
            case "spells":
                return len(history) // self.number % 2 == 1
            case "every":
                return (len(history) + 1) % self.number == 0
            case "move":
                return history[-1].theirs is MOVES[self.number]
            case outcome:
                return outcome == ("tie", "win", "loss")[gain(*history[-1])]

    def in_words(self) -> Sentence:
        key = f"daily.cue.{self.kind}"
        match self.kind:
            case "spells":
                return say(key, count=self.number)
            case "every":
                return say(key, first=self.number, second=2 * self.number, third=3 * self.number)
            case "move":
                return say(key, move=MOVES[self.number])
            case _:
                return say(key)


@dataclass(frozen=True, slots=True)
class LoopRule:
    """Goes round three runs, or five or six moves, whatever the opponent throws."""

    moves: tuple[Move, ...]

    def move_after(self, history: Sequence[Exchange]) -> Move:
        return self.moves[len(history) % len(self.moves)]

    def in_words(self) -> list[Sentence]:
        runs = [(move, len(list(run))) for move, run in groupby(self.moves)]
        if len(runs) != 3:
            return [say(f"daily.loop.{len(self.moves)}", **name_run(self.moves))]
        lengths = {f"times{place}": times for place, (_, times) in enumerate(runs, 1)}
        return [say("daily.loop.runs", **name_run([move for move, _ in runs]), **lengths)]


@dataclass(frozen=True, slots=True)
class PlansRule:
    """Follows `first`, or `second` on its cue. It throws `opening` until both can be followed."""

    opening: Move
    first: Plan
    cue: Cue
    second: Plan

    @property
    def opening_rounds(self) -> int:
        return max(plan.back if isinstance(plan, Echo) else 1 for plan in (self.first, self.second))

    def move_after(self, history: Sequence[Exchange]) -> Move:
        if len(history) < self.opening_rounds:
            return self.opening
        plan = self.second if self.cue.holds(history) else self.first
        if isinstance(plan, Move):
            return plan
        mine, theirs = history[-plan.back]
        return MOVES[(INDEX[mine if plan.own else theirs] + plan.twist) % 3]

    def in_words(self) -> list[Sentence]:
        count = self.opening_rounds
        return [
            _plan_in_words(1, self.first),
            _plan_in_words(2, self.second),
            self.cue.in_words(),
            say("daily.opening.once", move=self.opening)
            if count == 1
            else say("daily.opening", move=self.opening, count=count),
        ]


Rule = LoopRule | PlansRule


def _plan_in_words(number: int, plan: Plan) -> Sentence:
    if isinstance(plan, Move):
        return say("daily.plan.fixed", number=number, move=plan)
    key = f"daily.plan.{'own' if plan.own else 'yours'}.{TWISTS[plan.twist]}"
    if plan.back == 1:
        return say(key, number=number)
    return say(f"{key}.back", number=number, count=plan.back)


def read_rule(code: str) -> Rule:
    """`RRPPS` is a loop. `R yours:2:1 tie:0 S` is an opening, a plan, a cue and a plan."""
    if " " not in code:
        return LoopRule(tuple(LETTERS[letter] for letter in code))
    opening, first, cue, second = code.split()
    kind, count = cue.split(":")
    return PlansRule(
        LETTERS[opening],
        _read_plan(first),
        Cue(cast(CueKind, kind), int(count)),
        _read_plan(second),
    )


def _read_plan(code: str) -> Plan:
    if code in LETTERS:
        return LETTERS[code]
    whose, back, twist = code.split(":")
    return Echo(whose == "own", int(back), int(twist))
