"""Lists each weekday's rules from the grammar, sifts them, and writes bots/daily.json.

That table is fixed, since stored tries depend on it. This is how it was made, and gives it again.
"""

import json
from collections.abc import Iterable, Iterator, Sequence
from itertools import cycle, islice, product
from pathlib import Path
from random import Random

from throwdown.bots.base import MOVES, gain
from throwdown.bots.daily_rules import Rule, read_rule
from throwdown.game import Exchange, Move

TABLE = Path(__file__).parents[2] / "bots" / "daily.json"
ROUNDS = 30
MOST_FOR_A_CYCLE = 22
MOST_A_WEEKDAY = 159

CYCLES = [moves for length in (3, 4) for moves in product(MOVES, repeat=length)]
PROBES = [Random(seed).choices(MOVES, k=ROUNDS) for seed in range(12)]

FIXED = list("RPS")
OWN_LAST, YOUR_LAST, TWO_BACK, THREE_BACK = (
    [f"{source}:{twist}" for twist in range(3)]
    for source in ("own:1", "yours:1", "yours:2", "yours:3")
)
PLAIN = FIXED + OWN_LAST + YOUR_LAST
OUTCOMES = ["tie:0", "win:0", "loss:0"]
YOUR_MOVES = ["move:0", "move:1", "move:2"]


def runs() -> Iterator[str]:
    for order, lengths in product(("RPS", "RSP"), product(range(1, 6), repeat=3)):
        if 7 <= sum(lengths) <= 9 and lengths.count(1) <= 1:
            yield "".join(move * times for move, times in zip(order, lengths, strict=True))


def loops() -> Iterator[str]:
    for length in (5, 6):
        for letters in product("RPS", repeat=length):
            if letters == min(letters[n:] + letters[:n] for n in range(length)):
                yield "".join(letters)


def plans(firsts: list[str], cues: list[str], seconds: list[str]) -> list[str]:
    return [
        f"{first} {cue} {second}"
        for first, cue, second in product(firsts, cues, seconds)
        if first != second and {first, second} - {*FIXED}
    ]


def counted(kind: str, *counts: int) -> list[str]:
    return [f"{kind}:{count}" for count in counts]


def with_two_back(cues: list[str]) -> list[str]:
    return plans(TWO_BACK, cues, PLAIN) + plans(PLAIN, cues, TWO_BACK)


WEEK = [
    [*loops()],
    [*runs(), *plans(PLAIN, counted("spells", 10, 15), PLAIN)],
    plans(PLAIN, counted("spells", 8) + counted("every", 3, 5), PLAIN)
    + with_two_back(counted("spells", 10, 15)),
    with_two_back(counted("spells", 8) + counted("every", 4, 5) + OUTCOMES + YOUR_MOVES),
    plans(PLAIN, counted("spells", 3, 4), PLAIN)
    + with_two_back(counted("every", 2, 3))
    + plans(THREE_BACK, OUTCOMES, PLAIN),
    with_two_back(counted("spells", 2, 3, 5, 6)),
    with_two_back(counted("spells", 4))
    + plans(TWO_BACK, counted("spells", 2, 3, 4, 5, 6, 8) + counted("every", 2, 3), TWO_BACK)
    + plans(THREE_BACK, counted("every", 2) + YOUR_MOVES, PLAIN),
]


def play(rule: Rule, moves: Iterable[Move]) -> list[Exchange]:
    history: list[Exchange] = []
    for move in islice(moves, ROUNDS):
        history.append(Exchange(rule.move_after(history), move))
    return history


def yields_to_a_cycle(rule: Rule) -> bool:
    return any(
        sum(gain(*each) < 0 for each in play(rule, cycle(moves))) > MOST_FOR_A_CYCLE
        for moves in CYCLES
    )


def conduct(rule: Rule) -> Sequence[object]:
    return tuple(each.mine for probe in PROBES for each in play(rule, probe))


def with_each_start(body: str) -> list[str]:
    """A rule that differs only in how it starts is the same rule."""
    if " " in body:
        return [f"{opening} {body}" for opening in FIXED]
    return [body[n:] + body[:n] for n in range(len(body))]


def splits_a_run(code: str) -> bool:
    return " " not in code and code[0] == code[-1]


def main() -> None:
    dice, seen = Random(0), set[Sequence[object]]()
    table: list[list[str]] = []
    for bodies in WEEK:
        kept: list[str] = []
        for body in bodies:
            rules = {code: read_rule(code) for code in with_each_start(body)}
            conducts = {conduct(rule) for rule in rules.values()}
            sound = [
                code
                for code, rule in rules.items()
                if not (splits_a_run(code) or yields_to_a_cycle(rule))
            ]
            if sound and not conducts & seen:
                seen |= conducts
                kept.append(dice.choice(sound))
        table.append(sorted(dice.sample(kept, min(len(kept), MOST_A_WEEKDAY))))
    print("rules, from Monday:", *map(len, table))
    TABLE.write_text("[\n" + ",\n".join(map(json.dumps, table)) + "\n]\n")


if __name__ == "__main__":
    main()
