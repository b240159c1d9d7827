"""Properties of every kind of contest, for 2 to 70 entrants and any pattern of withdrawals."""

from collections import Counter
from itertools import combinations
from math import ceil, log2
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from throwdown.game import Move
from throwdown.game.contests import league, showdown, standings
from throwdown.game.contests.record import Bout, ContestRecord, ContestRules
from throwdown.game.contests.swiss import pair_swiss

ROCK, PAPER, SCISSORS = Move
crowds = given(st.integers(2, 70), st.sampled_from([0, 0, 0.03, 0.3]), st.integers(0, 2**32))
many = settings(max_examples=150)


def record_of(kind, size, goal="winner"):
    return ContestRecord(ContestRules(kind, goal), [f"p{n}" for n in range(size)], size)


def stages_of(record, leaving, dice):
    """Yields each stage before it is played, and then plays it. Some fights have no winner."""
    while stage := standings.next_stage(record):
        yield stage
        record.stages.append(stage)
        for bout in stage:
            if not bout.done:
                bout.done = True
                bout.winner = None if dice.random() < leaving else dice.choice(bout.players)
        record.withdrawn.update(each for each in record.entrants if dice.random() < leaving)
    record.finished = True


def check_places(record):
    places = standings.ranks(record)
    assert sorted(places) == sorted(record.entrants)
    for place in places.values():
        assert place == 1 + sum(other < place for other in places.values())
    return places


def fewest_repeats(players, met):
    if not players:
        return 0
    first, *rest = players
    return min(
        ({first, each} in met) + fewest_repeats([other for other in rest if other != each], met)
        for each in rest
    )


@many
@crowds
def test_a_knockout_seats_those_still_in_once_and_ranks_by_the_stage_they_went_out(
    size, leaving, seed
):
    record = record_of("knockout", size)
    for stage in stages_of(record, leaving, Random(seed)):
        seated = [player for bout in stage for player in record.present(bout.players)]
        assert sorted(seated) == sorted(standings.still_in(record))
        assert all(bout.winner not in record.withdrawn for bout in stage)
        if not leaving and record.stages:
            assert {len(bout.players) for bout in stage} == {2}
    places = check_places(record)
    assert len(standings.still_in(record)) <= 1
    assert standings.chosen(record) == standings.still_in(record)
    for stage in record.stages:
        fought = [bout for bout in stage if len(bout.players) == 2]
        losers = {places[each] for bout in fought for each in bout.players if each != bout.winner}
        assert len(losers) <= 1
        assert all(places[bout.winner] < min(losers) for bout in fought if bout.winner)
    if not leaving:
        assert len(record.stages) == ceil(log2(size))
        assert sum(len(bout.players) == 2 for bout in record.bouts()) == size - 1


@many
@crowds
def test_a_league_seats_everyone_each_stage_with_fair_byes_and_no_needless_repeat(
    size, leaving, seed
):
    record, met, byes = record_of("league", size), [], Counter()
    for stage in stages_of(record, leaving, Random(seed)):
        present = standings.still_in(record)
        seated = [player for bout in stage for player in record.present(bout.players)]
        assert sorted(seated) == sorted(present)
        assert all(bout.winner not in record.withdrawn for bout in stage)
        pairs = [{*bout.players} for bout in stage if len(bout.players) == 2]
        if repeats := sum(pair in met for pair in pairs):
            assert size > 8
            assert repeats == fewest_repeats([each for pair in pairs for each in pair], met)
        for (rested,) in (bout.players for bout in stage if len(bout.players) == 1):
            assert byes[rested] <= min(byes[each] for each in present)
            if not leaving and size not in range(9, 16):  # there, a repeat may be in the way
                assert rested == [each for each in standings.ranks(record) if not byes[each]][-1]
            byes[rested] += 1
        met += pairs
    places, points = check_places(record), league.points(record)
    assert all(places[a] < places[b] for a in places for b in places if points[a] > points[b])
    if not leaving and size <= 8:
        assert sorted(map(sorted, met)) == [*map(list, combinations(record.entrants, 2))]
    elif not leaving:
        assert len(record.stages) == ceil(log2(size)) + 2


def test_league_ties_go_by_opponents_points_then_by_their_own_fight_then_are_shared():
    def places(size, *wins):
        record = record_of("league", size)
        record.stages = [[Bout((f"p{a}", f"p{b}"), True, f"p{a}")] for a, b in wins]
        return [standings.ranks(record)[each] for each in record.entrants]

    assert places(5, (0, 1), (1, 2), (3, 4)) == [1, 2, 4, 3, 4]
    assert places(4, (1, 0), (0, 2), (0, 3), (1, 2), (3, 1), (2, 3)) == [2, 1, 3, 4]
    assert places(3, (0, 1), (1, 2), (2, 0)) == [1, 1, 1]


def test_swiss_takes_back_an_early_choice_to_spare_the_last_pair_a_repeat():
    met = {"a": [], "b": [], "c": ["d"], "d": ["c"]}
    assert pair_swiss([*"abcd"], met, Counter()) == [("a", "c"), ("b", "d")]


def test_swiss_passes_the_bye_up_the_table_only_to_spare_a_repeat():
    met = {"a": ["b"], "b": ["a"], "c": []}
    assert pair_swiss([*"abc"], met, Counter()) == [("a", "c"), ("b",)]


@pytest.mark.parametrize(
    ("moves", "for_winner", "for_loser"),
    [
        ([ROCK, PAPER, SCISSORS], [ROCK, PAPER, SCISSORS], [ROCK, PAPER, SCISSORS]),
        ([ROCK, ROCK, SCISSORS], [ROCK], [SCISSORS]),
        ([ROCK, ROCK, ROCK], [ROCK], [ROCK]),
        ([ROCK, ROCK, PAPER, SCISSORS], [PAPER], [SCISSORS]),
        ([ROCK, PAPER, None], [PAPER], [None]),
        ([None, None], [None], [None]),
    ],
)
def test_a_showdown_keeps_the_best_moves_or_the_worst(moves, for_winner, for_loser):
    throws = dict(enumerate(moves))
    assert showdown.moves_that_stay(throws, "winner") == for_winner
    assert showdown.moves_that_stay(throws, "loser") == for_loser


@pytest.mark.parametrize("goal", ["winner", "loser"])
@crowds
def test_a_showdown_ends_with_the_last_one_left_first_or_last(goal, size, leaving, seed):
    record, dice = record_of("showdown", size, goal), Random(seed)
    while not showdown.is_over(record):
        before = standings.still_in(record)
        moves = dice.choices([*Move, None], [1, 1, 1, leaving], k=len(before))
        record.rounds.append(dict(zip(before, moves, strict=True)))
        assert {*before} >= {*standings.still_in(record)} != set()
        record.withdrawn.update(each for each in before if dice.random() < leaving / 5)
    record.finished, places = True, check_places(record)
    assert leaving or standings.chosen(record)
    for player in standings.chosen(record):
        assert places[player] == (1 if goal == "winner" else size)
        assert [*places.values()].count(places[player]) == 1


@pytest.mark.parametrize(("move", "rounds"), [(None, 2), (ROCK, showdown.MAX_ROUNDS)])
def test_a_showdown_that_goes_nowhere_ends_with_nobody_chosen(move, rounds):
    record = record_of("showdown", 3)
    while not showdown.is_over(record):
        record.rounds.append(dict.fromkeys(record.entrants, move))
    record.finished = True
    assert (len(record.rounds), standings.chosen(record)) == (rounds, [])
