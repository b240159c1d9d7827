import hashlib

import pytest

from throwdown.game import Move
from throwdown.game.rules import round_winner
from throwdown.game.scoring import FirstTo, FixedRounds, Scoreboard
from throwdown.game.seals import seal_of

MOVES = {"R": Move.ROCK, "P": Move.PAPER, "S": Move.SCISSORS, "-": None}


def rounds(text):
    return [(MOVES[left], MOVES[right]) for left, right in text.split()]


@pytest.mark.parametrize(
    ("pairs", "winner"), [("RS SP PR R- P- S-", 0), ("SR PS RP -R -P -S", 1), ("RR PP SS --", None)]
)
def test_every_pair_of_moves_has_its_winner(pairs, winner):
    assert {round_winner(moves) for moves in rounds(pairs)} == {winner}


def test_a_move_is_read_whatever_its_case_and_outer_spaces():
    assert Move(" SCISSORS\n") is Move.SCISSORS


@pytest.mark.parametrize("junk", ["", "r", "lizard", "ro ck", 0, None])
def test_anything_else_is_no_move(junk):
    with pytest.raises(ValueError, match="not a valid Move"):
        Move(junk)


@pytest.mark.parametrize(
    ("format_", "played", "verdict"),
    [
        (FirstTo(2), "RS RR RP", None),
        (FirstTo(2), "RS RR RP RP", (1, "finished")),
        (FirstTo(2), "RS " + "RR " * 998, None),
        (FirstTo(2), "RS " + "RR " * 999, (0, "finished")),
        (FixedRounds(3), "RS RS", None),
        (FixedRounds(3), "RS RP RR", (None, "finished")),
        (FirstTo(9), "-R RR -R", None),
        (FirstTo(9), "RS RS RS -R -R", (1, "timeout")),
        (FirstTo(9), "R- --", (0, "timeout")),
        (FirstTo(9), "-- --", (None, "abandoned")),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_fight_ends_when_its_format_or_the_misses_say_so(format_, played, verdict):
    assert Scoreboard(format_, rounds(played)).verdict() == verdict


def test_a_seal_is_the_hash_of_the_published_text():
    text = b"throwdown/1|F|7|1|rock|00ff"
    assert seal_of("F", 7, 1, Move.ROCK, "00ff") == hashlib.sha256(text).hexdigest()
