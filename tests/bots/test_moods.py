from itertools import product

import pytest

from throwdown.bots.moods import EXAMPLES, LOSS, MOODS, SCORES, TIE, WIN, mood_after


@pytest.mark.parametrize("mood", EXAMPLES, ids=lambda mood: mood.name)
def test_the_shipped_network_has_learnt_its_examples(mood):
    for rounds in EXAMPLES[mood].split():
        assert mood_after([SCORES[letter] for letter in rounds]) == mood


def test_a_short_fight_is_padded_with_ties():
    assert mood_after([]).name == "calm"
    assert mood_after([WIN]) == mood_after([TIE, TIE, TIE, WIN])


def test_only_the_last_four_rounds_count():
    assert mood_after([WIN] * 9 + [LOSS] * 4).name == "crushed"
    assert mood_after([LOSS] * 9 + [WIN] * 4).name == "smug"


def test_it_is_never_glad_to_lose_or_sad_to_win_even_beyond_its_examples():
    for earlier in product((WIN, TIE, LOSS), repeat=3):
        assert mood_after([*earlier, LOSS]).name not in {"relieved", "pleased", "gleeful", "smug"}
        assert mood_after([*earlier, WIN]).name not in {"crushed", "gloomy", "annoyed", "shocked"}


def test_each_mood_has_a_short_plain_face_of_its_own():
    assert len({mood.face for mood in MOODS}) == len(MOODS) >= 8
    assert all(mood.face.isascii() and len(mood.face) <= 4 for mood in MOODS)
