import gc

import pytest
from openskill.models import PlackettLuce

from throwdown.server.players.ratings import Skill, rate

SKILLS = Skill(31, 2.5), Skill(22, 7)


@pytest.mark.parametrize(("winner", "ranks"), [(0, [0, 1]), (1, [1, 0]), (None, [0, 0])])
def test_a_result_moves_skills_as_its_ranks_would(winner, ranks):
    model = PlackettLuce()
    expected = model.rate([[model.rating(*skill)] for skill in SKILLS], ranks=ranks)
    assert [*rate(SKILLS, winner)] == [(each.mu, each.sigma) for (each,) in expected]


@pytest.mark.parametrize("winner", [0, 1])
def test_rating_a_win_leaves_nothing_for_the_collector(winner):
    gc.collect()
    gc.disable()
    try:
        rate(SKILLS, winner)
        assert gc.collect(0) == 0
    finally:
        gc.enable()
