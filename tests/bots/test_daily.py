"""The daily bot's rules, and how a day gets one."""

from dataclasses import replace
from datetime import date, timedelta
from hashlib import sha256
from itertools import cycle, pairwise, product
from random import Random
from statistics import mean

import pytest

from throwdown.bots.base import INDEX, MOVES, gain
from throwdown.bots.daily import DAILY, ROUNDS, RULES, DailyBot, difficulty_on, rule_for
from throwdown.bots.daily_rules import LoopRule, read_rule
from throwdown.bots.registry import ROSTER
from throwdown.game import Exchange, Move

MONDAY = date(2026, 12, 21)
EVERY_RULE = [read_rule(code) for weekday in RULES for code in weekday]
PROBES = [Random(seed).choices(MOVES, k=ROUNDS) for seed in range(100, 103)]


def days(count):
    return [MONDAY + timedelta(n) for n in range(count)]


def play(rule, moves):
    history = []
    for move in moves:
        history.append(Exchange(rule.move_after(history), move))
    return history


def conduct(rule):
    """What it throws, with no credit for another opening, or another place in one loop."""
    if isinstance(rule, LoopRule):
        starts = [LoopRule(rule.moves[n:] + rule.moves[:n]) for n in range(len(rule.moves))]
    else:
        starts = [replace(rule, opening=move) for move in MOVES]
    return {
        "".join(mine[0] for probe in PROBES for mine, _ in play(each, probe)) for each in starts
    }


def move_by_the_words(sentences, history):
    """A reader who has the English text, and nothing else."""
    text, played = " ".join(sentences), len(history)
    words = [[word.strip(",.:") for word in sentence.split()] for sentence in sentences]
    moves = [[Move(word) for word in each if word in MOVES] for each in words]
    numbers = [[int(word) for word in each if word.isdigit()] for each in words]
    if "loop" in text:
        lengths = numbers[0] or [1] * len(moves[0])
        loop = [move for move, times in zip(moves[0], lengths, strict=True) for _ in range(times)]
        return loop[played % len(loop)]
    if played < (numbers[3] or [1])[0]:
        return moves[3][0]
    mine, yours = history[-1]
    if "changes plan every" in text:
        second = played // numbers[2][1] % 2
    elif "and so on" in text:
        second = (played + 1) % numbers[2][1] == 0
    else:
        result = ("a tie", "it wins", "it loses")[gain(mine, yours)]
        second = f"after {result}" in text or f"after you throw {yours}" in text
    if moves[second]:
        return moves[second][0]
    plan = sentences[second]
    move = history[-(numbers[second][1:] or [1])[0]]["your" in plan]
    return move.counter if "beats" in plan else move.counter.counter if "loses" in plan else move


@pytest.mark.parametrize("secret", [b"", b"one", b"another"])
def test_no_rule_comes_twice_in_any_366_days(secret):
    last_seen = {}
    for day in days(3 * 366):
        rule = rule_for(day, secret)
        assert (day - last_seen.get(rule, date.min)).days > 366
        last_seen[rule] = day


def test_no_two_rules_play_alike():
    conducts = [each for rule in EVERY_RULE for each in conduct(rule)]
    assert len(set(conducts)) == len(conducts)


def test_whoever_has_read_the_rule_wins_every_round_and_is_never_surprised():
    for rule in EVERY_RULE:
        words, history = rule.in_words(), []
        for _ in range(ROUNDS):
            answer = move_by_the_words(words, history).counter
            history.append(Exchange(rule.move_after(history), answer))
        assert all(gain(*each) < 0 for each in history), words
        history = play(rule, PROBES[0])
        assert all(move_by_the_words(words, history[:n]) is history[n].mine for n in range(ROUNDS))


def test_no_constant_move_or_cycle_of_up_to_four_wins_more_than_22_of_30():
    def falls_short(rule, moves):
        history, missed = [], 0
        for move in cycle(moves):
            history.append(Exchange(thrown := rule.move_after(history), move))
            missed += move is not thrown.counter
            if missed == 8 or len(history) == ROUNDS:
                return missed == 8
        return None

    # Those of one and two moves are among those of four.
    cycles = [*product(MOVES, repeat=3), *product(MOVES, repeat=4)]
    year = [rule_for(day, b"secret") for day in days(366)]
    assert [r for r in year if not all(falls_short(r, moves) for moves in cycles)] == []


def test_a_player_who_knows_no_rule_wins_less_as_the_week_goes_on():
    def wins(rule):
        """It has hunches such as "it beats my move of two rounds ago", and follows the best."""
        trust, history = dict.fromkeys(product(range(1, 10), (0, 1), range(3)), 0.0), []
        for played in range(ROUNDS):
            guesses = {
                (back, side, twist): MOVES[(INDEX[history[-back][side]] + twist) % 3]
                for back, side, twist in trust
                if back <= played
            }
            guess = guesses[max(guesses, key=trust.get)] if guesses else Move.ROCK
            history.append(Exchange(thrown := rule.move_after(history), guess.counter))
            for hunch, guess in guesses.items():
                trust[hunch] = 0.8 * trust[hunch] + (1 if guess is thrown else -1)
        return sum(gain(*each) < 0 for each in history)

    week = [mean(wins(read_rule(code)) for code in codes) for codes in RULES]
    assert all(earlier > later for earlier, later in pairwise(week)), week
    assert [difficulty_on(day) for day in days(8)] == [1, 2, 3, 4, 5, 6, 7, 1]


def test_a_days_rule_is_drawn_from_its_weekdays_and_depends_on_the_secret():
    for day, codes in zip(days(7), RULES, strict=True):
        drawn = {rule_for(day, bytes([secret])) for secret in range(60)}
        assert len(drawn) > 25
        assert drawn <= set(map(read_rule, codes))


def test_stored_tries_keep_their_rules():
    rules = (rule_for(day, b"secret") for day in days(371))
    thrown = "".join(mine for rule in rules for mine, _ in play(rule, PROBES[0]))
    assert sha256(thrown.encode()).hexdigest()[:16] == "cdb06e2618726fb4"


async def test_the_bot_follows_its_rule_from_any_round_and_always_gives_one_reason():
    for day in days(7):
        rule = rule_for(day, b"secret")
        history, veteran = play(rule, PROBES[0]), DailyBot(rule)
        for n, bot in product([*range(ROUNDS), 3], [veteran, DailyBot(rule)]):
            assert await bot.choose_move(history[:n]) is history[n].mine
            assert (bot.reason.key, bot.reason.args) == ("reason.daily", {})
    assert DAILY not in ROSTER
